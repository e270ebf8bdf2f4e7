import pytest
from django.core.cache import cache

from tests.leagues.nights import season_of


@pytest.fixture(autouse=True)
def _nothing_kept_from_another_test():
    cache.clear()


@pytest.fixture
def season(club):
    return season_of(club)
