import pytest
from django.utils import translation

from accounts.services import players


@pytest.fixture(autouse=True)
def _back_to_english():
    """The test client leaves its last request's language active in the thread."""
    yield
    translation.deactivate()


@pytest.fixture
def polish(as_, owner):
    """The owner's browser, once she has chosen Polish."""
    players.set_language(owner.player, "pl")
    return as_(owner)
