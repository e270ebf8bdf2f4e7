import pytest

from accounts import audit


@pytest.fixture(autouse=True)
def _books_stay_right(real_db, time):
    yield
    assert audit.find_problems() == []
