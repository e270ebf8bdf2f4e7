from contextlib import suppress
from decimal import Decimal
from itertools import product

import pytest
from django.db import transaction
from django.urls import reverse

from accounts import audit
from accounts.logbook import describe
from accounts.models import Transfer
from accounts.refusals import Refused
from leagues.services import amending
from tests.helpers.games import started
from tests.leagues.nights import night, rows, season_of
from tournaments.services import registration
from tournaments.standings import standings


def correct(owner, tournament, name, **figures):
    player = owner.club.members.get(nickname=name)
    figures = {"knockouts": 0, "reason": "Misheard"} | figures
    return amending.correct_result(owner, tournament, player, **figures)


def places(tournament):
    return " ".join(f"{row.rank}{row.entry.member}" for row in standings(tournament))


def test_an_adjustment_is_on_top_of_the_best_results_and_members_see_why(club, owner, member, as_):
    season = season_of(club, best_results=1)
    night(club, 1, "Marta", "B")
    form = {"member": member.pk, "points": "\N{MINUS SIGN}1,5", "reason": "<b>Late</b>"}
    as_(owner).post(reverse("adjust-points", args=[club.slug, season.pk]), form)
    assert rows(season, "nickname", "points", "adjustment") == [("B", 1, 0), ("Marta", 0.5, -1.5)]
    assert describe(club.log.latest("pk")) == "Olga gave Marta -1.5 points in 2025: <b>Late</b>"
    for route, more in [("season-changes", []), ("season-player", [member.pk])]:
        page = as_(member).get(reverse(route, args=[club.slug, season.pk, *more]))
        assert "&lt;b&gt;Late&lt;/b&gt;" in page.text


def test_an_adjustment_alone_puts_a_player_in_the_table(season, owner, member):
    amending.adjust(owner, season, member, Decimal(10), "Carried over")
    assert rows(season, "nickname", "points", "games") == [("Marta", 10, 0)]


@pytest.mark.parametrize(
    "bad",
    [{"points": "0"}, {"points": "NaN"}, {"points": "1e9"}, {"points": "1,000"}, {"reason": " "}],
)
def test_a_bad_adjustment_is_refused(club, season, owner, as_, bad):
    form = {"member": owner.pk, "points": "1", "reason": "Hosting"} | bad
    page = as_(owner).post(reverse("adjust-points", args=[club.slug, season.pk]), form)
    assert page.context["form"].errors
    assert not season.adjustments.exists()


def test_a_correction_is_true_everywhere_and_moves_no_chips(club, owner, member, time, as_):
    season = season_of(club, ends_on="2199-01-01")
    season.refresh_from_db()
    tournament = started(owner, [owner, member])
    registration.resign(tournament, member)
    tournament.refresh_from_db()
    assert places(tournament) == "1Olga 2Marta"
    prizes, transfers = set(tournament.entries.values_list("pk", "prize")), Transfer.objects.count()

    path = reverse("correct-result", args=[club.slug, tournament.pk, member.pk])
    as_(owner).post(path, {"place": 1, "knockouts": 1, "move_others": "on", "reason": "A slip"})

    assert rows(season, "nickname", "wins", "knockouts") == [("Marta", 1, 1), ("Olga", 0, 0)]
    lobby = as_(member).get(tournament.get_absolute_url())
    assert [row.entry.member for row in lobby.context["standings"]] == [member, owner]
    assert "These results have 1 correction" in lobby.text
    assert "A slip" in as_(member).get(reverse("corrections", args=[club.slug, tournament.pk])).text
    assert [describe(each) for each in club.log.order_by("pk")][-2:] == [
        f"Olga corrected the place of Marta in {tournament} from 2 to 1: A slip",
        f"Olga corrected the knockouts of Marta in {tournament} from 0 to 1: A slip",
    ]
    assert set(tournament.entries.values_list("pk", "prize")) == prizes
    assert Transfer.objects.count() == transfers
    assert audit.find_problems() == []


@pytest.mark.parametrize(
    ("before", "name", "place", "move_others", "after"),
    [
        ((1, 2, 3, 4), "D", 2, True, "1A 2D 3B 4C"),
        ((1, 2, 3, 4), "A", 3, True, "1B 2C 3A 4D"),
        ((1, 2, 3, 4), "C", 2, False, "1A 2C 2B 4D"),
        ((1, 2, 2, 4), "B", 3, True, "1A 2C 3B 4D"),
        ((1, 2, 3, 3), "D", 1, True, "1D 2A 3B 4C"),
        ((1, 2, 2, 4), "D", 2, True, "1A 2D 3C 3B"),
        ((1, 2, 3, 4), "D", 2, False, "1A 2D 2B 4C"),
        ((1, 2, 3, 4), "A", 3, False, "1B 2C 2A 4D"),
        ((1, 2, 2, 4), "D", 3, False, "1A 2D 2C 2B"),
        ((1, 2, 2, 4), "B", 1, False, "1B 1A 3C 4D"),
        ((1, 2, 3, 3), "A", 3, False, "1B 2D 2C 2A"),
    ],
)
def test_the_players_in_between_move_by_one(club, owner, before, name, place, move_others, after):
    finishers = [(each, {"place": at}) for each, at in zip("ABCD", before, strict=True)]
    tournament = night(club, 1, *finishers)
    correct(owner, tournament, name, place=place, move_others=move_others)
    assert places(tournament) == after


@pytest.mark.parametrize("before", [(1, 2, 3, 4), (1, 1, 3, 3), (1, 2, 2, 4), (1, 2, 2, 2)])
def test_after_any_correction_a_place_is_one_more_than_the_players_above(club, owner, before):
    finishers = [(each, {"place": at}) for each, at in zip("ABCD", before, strict=True)]
    tournament = night(club, 1, *finishers)
    for name, place, move_others in product("ABCD", range(1, 5), (True, False)):
        with transaction.atomic(), suppress(Refused):
            correct(owner, tournament, name, place=place, move_others=move_others)
            after = sorted(tournament.entries.values_list("place", flat=True))
            assert after == [after.index(each) + 1 for each in after], (name, place, move_others)
            transaction.set_rollback(True)


def test_nobody_stands_alone_in_the_middle_of_a_tie(club, owner):
    tournament = night(club, 1, "A", "B", ("C", {"place": 2}), "D")
    with pytest.raises(Refused, match="Give place 2 or 4, or make it a tie"):
        correct(owner, tournament, "D", place=3)


def test_a_tie_with_the_players_below_is_on_record_though_the_place_stays(club, owner, as_):
    tournament = night(club, 1, "A", "B", "C", ("D", {"place": 3}))
    correct(owner, tournament, "B", place=3, move_others=False)
    assert places(tournament) == "1A 2D 2C 2B"
    assert describe(club.log.latest("pk")) == "Olga put B in a tie for place 2 in Night 1: Misheard"
    page = as_(owner).get(reverse("corrections", args=[club.slug, tournament.pk]))
    assert "2 others moved by one" in page.text


def test_a_place_that_a_sheet_left_free_can_be_taken_without_moving_anyone(club, owner):
    tournament = night(club, 1, "A", ("B", {"place": 6}), ("C", {"place": 7}), entry_count=9)
    correct(owner, tournament, "C", place=5, move_others=False)
    assert places(tournament) == "1A 5C 6B"


@pytest.mark.parametrize("knockouts", [0, 1, 7])
def test_knockouts_are_corrected_over_all_of_a_players_entries(club, season, owner, knockouts):
    tournament = night(club, 1, ("A", {"knockouts": 1}), "B", ("A", {"knockouts": 2}))
    correction = correct(owner, tournament, "A", place=1, knockouts=knockouts)
    assert correction.old_knockouts == 3
    assert ("A", knockouts) in rows(season, "nickname", "knockouts")


def test_a_re_entry_cannot_finish_below_the_entry_before_it(club, owner):
    tournament = night(club, 1, "A", "B", "A", "C")
    with pytest.raises(Refused, match="re-entered after taking place 3"):
        correct(owner, tournament, "A", place=3)
    correct(owner, tournament, "A", place=2)
    assert places(tournament) == "1B 2A 3A 4C"


def test_a_sheets_points_can_be_corrected(club, season, owner, as_):
    tournament = night(club, 1, ("A", {"points": 5}), venue="sheet", entry_count=12)
    path = reverse(
        "correct-result", args=[club.slug, tournament.pk, tournament.entries.get().member_id]
    )
    page = as_(owner).post(
        path, {"place": 12, "knockouts": 0, "points": "0,5", "reason": "Typo"}, follow=True
    )
    assert rows(season) == [(1, "A", 0.5)]
    assert "Points: 5 → 0.50" in page.text


@pytest.mark.parametrize(
    ("status", "name", "figures", "message"),
    [
        ("finished", "A", {"place": 3}, "from 1 to 2"),
        ("finished", "A", {"place": 1}, "as it stands"),
        ("finished", "A", {"place": 2, "reason": ""}, "Give a reason"),
        ("finished", "Olga", {"place": 2}, "did not play"),
        ("running", "A", {"place": 2}, "Only a finished"),
    ],
)
def test_a_bad_correction_changes_nothing(club, owner, status, name, figures, message):
    tournament = night(club, 1, "A", "B", status=status)
    with pytest.raises(Refused, match=message):
        correct(owner, tournament, name, **figures)
    assert places(tournament) == "1A 2B"
    assert not tournament.corrections.exists()
