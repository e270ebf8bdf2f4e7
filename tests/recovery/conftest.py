import pytest

from accounts import audit


@pytest.fixture(autouse=True)
def _books_stay_right(real_db):
    yield
    assert audit.find_problems() == []
