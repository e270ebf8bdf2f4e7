import pytest

from tests.leagues.nights import season_of


@pytest.fixture
def season(club):
    return season_of(club)
