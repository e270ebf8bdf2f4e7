"""Where every shuffle and every draw comes from."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random, SystemRandom

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from engine.cards import DECK, Cards

_sources: list[Random] = [SystemRandom()]


def source() -> Random:
    return _sources[-1]


def shuffled_deck() -> Cards:
    return tuple(source().sample(DECK, len(DECK)))


def deck_secret() -> bytes:
    """Never seeded: it decides nothing in the play."""
    return secrets.token_bytes(32)


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    if not settings.THROWAWAY:
        raise ImproperlyConfigured("Only play on a throw-away database can be seeded.")
    _sources.append(Random(seed))
    try:
        yield
    finally:
        _sources.pop()
