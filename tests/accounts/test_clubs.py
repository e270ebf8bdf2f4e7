import pytest
from django.urls import reverse

from accounts.models import Club
from accounts.refusals import Refused
from accounts.services.clubs import found_club
from tests.accounts.visitors import url
from tests.helpers.games import scheduled


def test_a_strangers_club_looks_like_no_club(as_, outsider, club):
    client = as_(outsider)
    real, imagined = client.get(club.get_absolute_url()), client.get("/clubs/no-such-club/")
    assert (real.status_code, real.text) == (404, imagined.text)


@pytest.mark.parametrize("name", ["club", "members", "log", "move-chips", "statement"])
def test_a_clubs_pages_name_nobody_from_another(as_, outsider, member, name):
    page = as_(outsider).get(url(name, outsider.club)).text
    assert "Other Club" in page
    assert not any(word in page for word in ("Friday", "Olga", "Marta"))


@pytest.mark.parametrize("name", ["Friday Club", "♠♥♦♣", "扑克", "-_-", "㎯" * 60])
def test_any_name_gets_an_address_of_its_own(as_, member, name):
    client, form = as_(member), {"name": name, "time_zone": "UTC"}
    for _ in range(2):
        assert name in client.post(reverse("new-club"), form, follow=True).text
    assert Club.objects.count() == 3


def test_a_player_owns_at_most_twenty_clubs(owner):
    for number in range(19):
        found_club(owner.player, f"Club {number}")
    with pytest.raises(Refused, match="20 clubs"):
        found_club(owner.player, "One more")


@pytest.mark.parametrize("referer", ["", "nonsense", "https://elsewhere.example/", "http://["])
def test_a_refusal_never_goes_back_to_a_page_that_is_not_ours(as_, owner, club, referer):
    answer = as_(owner).post(url("leave-club", club), headers={"Referer": referer})
    assert answer.url == club.get_absolute_url()


def test_a_refusal_goes_back_to_the_page_with_the_button(as_, owner, club):
    roster = f"http://testserver{url('members', club)}"
    assert as_(owner).post(url("leave-club", club), headers={"Referer": roster}).url == roster


def test_an_owner_lets_members_see_each_others_style(as_, owner, club):
    form = {
        "name": club.name,
        "time_zone": club.time_zone,
        "starting_chips": 1,
        "shows_style": "on",
    }
    as_(owner).post(url("club-settings", club), form)
    club.refresh_from_db()
    assert club.shows_style


def test_a_page_that_refuses_to_open_does_not_go_back_to_itself(as_, owner, club, time):
    page = url("propose-deal", club, scheduled(owner).pk)
    answer = as_(owner).get(page, headers={"Referer": f"http://testserver{page}"})
    assert answer.url == club.get_absolute_url()
