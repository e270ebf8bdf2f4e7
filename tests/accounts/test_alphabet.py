import re
from datetime import date

import pytest
from django.urls import reverse

from accounts.models import Player
from accounts.nicknames import alphabetical
from accounts.services import guests
from benchmarks.harness.people import make_member
from leagues.services import seasons
from tests.accounts.visitors import url
from tests.helpers.games import scheduled
from tournaments.services import structures

NAMES = ["Ania", "Łucja", "Maja", "Żubr", "Zygmunt"]


def test_accented_letters_are_listed_beside_their_plain_ones():
    names = ["ania", "Łucja", "Marta", "Świt", "Tomek", "Żubr", "Zygmunt"]
    assert sorted(names, key=alphabetical) == names


@pytest.fixture
def routes(club, owner, time):
    tournament = scheduled(owner)
    for name in reversed(NAMES):
        make_member(club, name)
        structures.save_structure(owner, f"{name}’s blinds", tournament.structure)
    season = seasons.start_season(
        owner, name="Spring", starts_on=date(2020, 1, 1), ends_on=date(2020, 6, 1)
    )
    guest = guests.find_or_add_guest(club, "Gosia")
    Player.objects.filter(pk=owner.player_id).update(is_operator=True)
    plain = ["members", "move-chips", "public-names", "export-roster", "sheets", "schedule"]
    return [
        *(url(name, club) for name in plain),
        url("manage-member", club, guest.pk),
        url("console", club, tournament.pk),
        url("tournament", club, tournament.pk),
        url("adjust-points", club, season.pk),
        reverse("site-players"),
    ]


def test_every_list_of_names_is_in_that_order(as_, owner, routes):
    browser = as_(owner)
    for route in routes:
        found = re.findall(rf"\b(?:{'|'.join(NAMES)})\b", browser.get(route).text)
        assert list(dict.fromkeys(found)) == NAMES, route
