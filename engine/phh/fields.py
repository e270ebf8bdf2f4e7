"""Typed values out of a hand's fields, or a message that names the field and its fault."""

import reprlib

from engine.phh.reading import Fields

MAX_CHIPS = 10**15
"""Below this, a float still holds every whole and half chip exactly."""


class BadRecord(Exception):
    """The record describes no hand that we can play."""


def required(fields: Fields, key: str) -> object:
    if key not in fields:
        raise BadRecord(f"{key} is missing")
    return fields[key]


def listed(fields: Fields, key: str, length: int | None = None) -> list[object]:
    values = required(fields, key)
    if not isinstance(values, list):
        raise BadRecord(f"{key} must be a list, not {quote(values)}")
    if length is not None and len(values) != length:
        raise BadRecord(f"{key} has {len(values)} entries for {length} players")
    return values


def texts(fields: Fields, key: str, length: int | None = None) -> tuple[str, ...]:
    return tuple(_text(value, key) for value in listed(fields, key, length))


def chip_list(fields: Fields, key: str, length: int | None = None) -> tuple[int, ...]:
    return tuple(whole(value, key) for value in listed(fields, key, length))


def number(value: object, key: str) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise BadRecord(f"{key}: {quote(value)} is not a number")
    if not -MAX_CHIPS <= value <= MAX_CHIPS:
        raise BadRecord(f"{key}: a number must be known and at most {MAX_CHIPS:,}")
    return value


def whole(value: object, key: str) -> int:
    amount = number(value, key)
    if amount != int(amount):
        raise BadRecord(f"{key}: {amount} is not a whole number, and chips cannot be split")
    return int(amount)


def quote(value: object) -> str:
    """A value from the file, cut short enough for a message."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"


def _text(value: object, key: str) -> str:
    if not isinstance(value, str):
        raise BadRecord(f"{key}: {quote(value)} must be text in quotes")
    return value
