import pytest

from tests.helpers.history import club_with_a_past


@pytest.fixture
def cast(real_db, owner, time):
    return club_with_a_past(owner, time)
