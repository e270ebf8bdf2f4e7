import pytest

from accounts import audit
from cash.services import running, sitting
from tests.helpers.games import people


@pytest.fixture(autouse=True)
def _books_stay_right(real_db, time):
    yield
    assert audit.find_problems() == []


@pytest.fixture
def game(owner):
    return running.open_game(owner, name="Kitchen", table_size=4)


@pytest.fixture
def players(game, club):
    """With 200 each, in seats 1 to 3."""
    seated = people(club, 3)
    for number, player in enumerate(seated, start=1):
        sitting.sit_down(game, player, number, 200)
    return seated
