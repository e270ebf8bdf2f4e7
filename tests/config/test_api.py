from base64 import b64encode

import pytest

from accounts.services import members
from tests.helpers.games import people, scheduled, showdown, started
from tournaments.services import scheduling

SITE = "http://testserver"
CLUB = "/api/v1/clubs/friday-club/"
TOURNAMENTS = f"{CLUB}tournaments/"

pytestmark = pytest.mark.usefixtures("time")


def test_the_root_leads_to_the_players_own_clubs(as_, member, outsider):
    client = as_(member)
    club = {
        "url": SITE + CLUB,
        "slug": "friday-club",
        "name": "Friday Club",
        "time_zone": "Europe/Warsaw",
        "tournaments": SITE + TOURNAMENTS,
    }
    clubs = client.get(client.get("/api/v1/").json()["clubs"]).json()
    assert clubs == {"next": None, "previous": None, "results": [club]}
    assert client.get(CLUB).json() == club


def test_a_removed_member_has_no_club(as_, owner, member):
    members.remove_member(owner, member)
    assert as_(member).get("/api/v1/clubs/").json()["results"] == []
    assert as_(member).get(TOURNAMENTS).status_code == 404


def test_a_finished_tournament_has_its_results(as_, time, owner, member):
    showdown(time, started(owner, [owner, member]), member, owner)
    (listed,) = as_(owner).get(TOURNAMENTS).json()["results"]
    assert as_(owner).get(listed["url"]).json() == listed
    assert (listed["status"], listed["entries"], listed["prize_pool"]) == ("finished", 2, 200)
    results = [(each["place"], each["player"], each["prize"]) for each in listed["results"]]
    assert results == [(1, "Marta", 200), (2, "Olga", 0)]


def test_practice_games_are_left_out(as_, member):
    practice = scheduling.start_practice(member)
    assert as_(member).get(TOURNAMENTS).json()["results"] == []
    assert as_(member).get(f"{TOURNAMENTS}{practice.pk}/").status_code == 404


def test_a_list_comes_in_pages_newest_first(as_, owner, monkeypatch):
    ids = [scheduled(owner).pk for _ in range(3)]
    monkeypatch.setattr("accounts.api.conventions.Pagination.page_size", 2)
    first = as_(owner).get(TOURNAMENTS).json()
    second = as_(owner).get(first["next"]).json()
    assert [each["id"] for each in first["results"] + second["results"]] == ids[::-1]
    assert second["next"] is None


@pytest.mark.parametrize("games", [1, 4])
def test_a_list_takes_five_queries(as_, time, owner, club, games, django_assert_num_queries):
    for _ in range(games):
        players = people(club, 2)
        showdown(time, started(owner, players), *players)
    client = as_(owner)
    with django_assert_num_queries(5):
        assert len(client.get(TOURNAMENTS).json()["results"]) == games


def error_of(response):
    ((name, error),) = response.json().items()
    assert (name, list(error)) == ("error", ["code", "message"])
    return response.status_code, error["code"]


def test_errors_have_one_shape(as_, client, member):
    assert error_of(client.get(CLUB)) == (403, "not_authenticated")
    assert error_of(as_(member).delete(CLUB)) == (405, "method_not_allowed")
    assert error_of(as_(member).get(CLUB, headers={"Accept": "text/csv"})) == (
        406,
        "not_acceptable",
    )


@pytest.mark.parametrize("path", [CLUB, TOURNAMENTS, "/api/v1/clubs/no-such-club/"])
def test_whatever_is_hidden_or_missing_gets_the_same_answer(as_, club, outsider, path):
    assert as_(outsider).get(path).json() == {
        "error": {"code": "not_found", "message": "Not found."}
    }


@pytest.mark.parametrize("cursor", [b"p=x", b"p=%00", b"o=x", b"\xff"])
def test_a_mangled_cursor_is_not_found(as_, member, cursor):
    answer = as_(member).get(TOURNAMENTS, {"cursor": b64encode(cursor).decode()})
    assert error_of(answer) == (404, "not_found")
