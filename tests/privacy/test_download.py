import io
import json
import re
from zipfile import ZipFile

import httpx
from django.urls import reverse

from accounts.services import members
from benchmarks.harness.people import session_cookie
from benchmarks.harness.waiting import PATIENCE_SECONDS
from hands.exports import streaming
from tests.helpers.archive import hands_of
from tests.helpers.games import balance


def test_a_download_has_all_of_a_players_own_and_nothing_of_anyone_elses(cast, web, outsider):
    her = cast.zaneta
    members.leave_club(members.add_member(outsider.club, her.nickname, player=her.player))
    answer = httpx.get(
        web + reverse("download-data"),
        headers={"Cookie": session_cookie(her)},
        timeout=PATIENCE_SECONDS,
        trust_env=False,
    )
    assert answer.headers["Transfer-Encoding"] == "chunked"
    assert "no-store" in answer.headers["Cache-Control"]
    archive = ZipFile(io.BytesIO(answer.content))
    files = {name: archive.read(name).decode() for name in archive.namelist()}

    clubs = ["clubs/friday-club.json", "clubs/other-club.json"]
    assert list(files) == ["hands.txt", "account.json", *clubs]
    assert json.loads(files["account.json"])["email"] == "j@example.com"
    club = json.loads(files[clubs[0]])
    assert (club["full_name"], club["former_nicknames"]) == ("Janina Wrona", ["Zanet4", "Zanetka"])
    assert sum(line["change"] for line in club["statement"]) == club["chips"] == balance(her)
    assert [each["place"] for each in club["tournaments"]] == [1, 1, 2]
    assert [each["bought"] for each in club["cash_games"]] == [200]
    assert [line["text"] for line in club["chat"]] == ["My cat is called Filemon"]

    own_cards = [" ".join(hand.history.hole_cards[hand.viewer]) for hand in hands_of(her)]
    dealt = re.findall(r"Dealt to (\S+) \[(.*)\]", files["hands.txt"])
    assert dealt == [("Żaneta", cards) for cards in own_cards]
    assert len(dealt) == 3
    for secret in (her.player.password, cast.share.token, cast.calendar.secret, "nice hand"):
        assert secret not in "".join(files.values())


def test_a_busy_site_says_to_try_again(member, as_, monkeypatch):
    monkeypatch.setattr(streaming, "MOST_AT_ONCE", 0)
    assert "Try again in a minute." in as_(member).get(reverse("download-data"), follow=True).text
