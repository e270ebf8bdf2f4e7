"""A game against bots is its player's alone while it is played, as its hands are afterwards."""

import pytest

from tournaments.services import scheduling

FORBIDDEN = 4403


@pytest.fixture
def table(member, time):
    return scheduling.start_practice(member).open_tables.get()


def test_only_its_player_finds_the_page(as_, member, owner, table):
    statuses = [as_(each).get(table.get_absolute_url()).status_code for each in (member, owner)]
    assert statuses == [200, 404]


@pytest.mark.parametrize(
    ("path", "subject"),
    [("/ws/tables/{0.pk}/", "seats"), ("/ws/tournaments/{0.host_id}/", "tournament")],
)
def test_only_its_player_can_follow_it(web, sockets, member, owner, table, path, subject):
    assert sockets.open(web, path.format(table), member).view(subject)
    other = sockets.open(web, path.format(table), owner)
    assert other.close_code() == FORBIDDEN
    assert set(other.latest) <= {"time", "seated"}
