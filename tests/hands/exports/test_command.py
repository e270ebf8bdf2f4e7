import subprocess
import tomllib
from datetime import UTC, datetime
from io import StringIO
from unittest.mock import patch

import pytest
from django.core.management import CommandError, call_command

from accounts.models import Member
from benchmarks.harness.site import BIN
from hands.services import archiving
from tables.models import LiveHand
from tests.helpers.games import deal, people, play_out, showdown, started, table_of


@pytest.fixture
def tournament(club, director, owner, member, time):
    return started(director, [owner, member, *people(club, 1)])


@pytest.fixture
def played(tournament, member, time):
    """The ids of three hands in which nobody showed."""
    return [play_out(deal(time, table_of(tournament, member))).hand.id for _ in range(3)]


def export(*options):
    out = StringIO()
    call_command("export", "--club=friday-club", *map(str, options), stdout=out)
    return out.getvalue()


def ids(*options):
    return list(map(int, tomllib.loads(export("--format=phhs", *options))))


def test_it_writes_text_with_nobodys_cards_and_the_same_once_archived(played):
    text = export()
    assert text.count("PokerStars Hand #") == 3
    assert "[" not in text
    archiving.archive_finished()
    assert export() == text


def test_it_chooses_a_hand_a_tournament_or_a_player(played, tournament, club, director, time):
    others = people(club, 2)
    showdown(time, started(director, others), *others)
    *_, last = ids()
    assert ids() == [*played, last]
    assert ids("--hand", played[1]) == [played[1]]
    assert ids("--tournament", tournament.pk) == ids("--player", " MARTA") == played
    assert ids("--member", others[0].pk) == [last]


def test_days_are_those_of_the_clubs_time_zone(played):
    # In Warsaw: the last minute of 1 July, the first of 2 July, and the first of 3 July.
    for hand_id, moment in zip(played, [(1, 21, 59), (1, 22, 0), (2, 22, 0)], strict=True):
        start = datetime(2026, 7, *moment, tzinfo=UTC)
        LiveHand.objects.filter(pk=hand_id).update(started_at=start)
    assert ids("--since=2026-07-02") == played[1:]
    assert ids("--until=2026-07-02") == played[:2]
    assert ids("--since=2026-07-02", "--until=2026-07-02") == played[1:2]


def test_a_files_ending_chooses_its_format(played, tmp_path):
    path = tmp_path / "night.OHH"
    assert export("--output", path) == f"Wrote 3 hands to {path}.\n"
    assert path.read_text() == export("--format=ohh")


def test_a_failure_leaves_the_earlier_file_as_it_was(played, tmp_path):
    (path := tmp_path / "night.txt").write_text("earlier")
    full = OSError(28, "No space left on device")
    with (
        patch("hands.exports.pokerstars.header", side_effect=[["first"], full]),
        pytest.raises(CommandError, match="No space left"),
    ):
        export("--output", path)
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [
        (path.name, "earlier")
    ]


def test_each_refusal_names_its_cause(played, tournament, outsider, tmp_path):
    Member.objects.filter(nickname="Darek").update(nickname="olga", status="left")
    elsewhere = f"--club={outsider.club.slug}"
    refusals = {
        "--club=nope": "This site has: friday-club, other-club.",
        f"{elsewhere} --hand={played[0]}": "has no finished hand",
        f"{elsewhere} --tournament={tournament.pk}": "has not played a tournament",
        f"--cash-game={tournament.pk}": "has not played a cash game",
        f"--member={outsider.pk}": "has no member",
        f"--hand={10**30}": "No hand has the number",
        "--tournament=0": "No tournament has the number 0",
        "--hand=1 --player=Marta": "takes no other filter",
        "--player=Oskar": "no player called 'Oskar'",
        "--player=Olga": r"--member \d+ \(active\) or --member \d+ \(left\)",
        "--since=01/02/2026": "not a date such as",
        "--until=9999-12-31": "not a date such as",
        "--since=2026-02-02 --until=2026-02-01": "is before --since",
        "--until=2001-01-01": "No hands match",
        f"--output={tmp_path}/a.csv": "does not end in .txt or .ohh or .phhs",
        f"--output={tmp_path}/a.txt --format=ohh": "--format is ohh, but",
        f"--output={tmp_path}/missing/a.txt": "No such file or directory",
    }
    for options, cause in refusals.items():
        with pytest.raises(CommandError, match=cause):
            export(*options.split())
    assert not list(tmp_path.iterdir())


@pytest.mark.embedded
def test_the_real_command_writes_utf8_in_any_locale_and_kareta_replays_it(
    environment, played, tournament, owner, member, time, tmp_path
):
    showdown(time, tournament, owner, member)
    Member.objects.filter(pk=member.pk).update(nickname="Żółć: 🂡")
    path, ascii_only = tmp_path / "night.phhs", environment | {"PYTHONIOENCODING": "ascii"}
    command = [BIN / "kareta", "export", "--club=friday-club", "--format=phhs"]
    path.write_bytes(subprocess.check_output(command, env=ascii_only))
    assert path.read_text().count("Żółć: 🂡") == 4
    call_command("replay", path, "--json", stdout=(out := StringIO()))
    assert out.getvalue().count('"finished"') == 4


def test_a_site_that_is_not_set_up_is_named_as_the_cause(db, monkeypatch):
    monkeypatch.setattr("accounts.management.site_command.is_out_of_date", lambda: True)
    with pytest.raises(CommandError, match="empty or out of date") as refusal:
        call_command("export", "--club=friday-club")
    assert refusal.value.returncode == 2
