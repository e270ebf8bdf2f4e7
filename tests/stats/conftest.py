import pytest

from tests.stats.playing import Dealer


@pytest.fixture
def dealer(owner):
    return Dealer(owner)


@pytest.fixture
def trio(member, director, owner):
    """Marta, Darek and Olga: the small blind, the big blind and the button."""
    return member, director, owner
