import pytest

from tests.helpers.games import people, started, table_of


@pytest.fixture
def players(club, member):
    return [member, *people(club, 2)]


@pytest.fixture
def table(director, players, time):
    return table_of(started(director, players), players[0])
