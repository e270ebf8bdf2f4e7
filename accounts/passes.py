"""Tokens and links that let their holder in as a member, and so end with the membership."""

from typing import TypeVar

from django.db.models import Model

from accounts.models import Member, Player

M = TypeVar("M", bound=Model)

_kinds: list[type[Model]] = []
_as_good_as_a_password: list[type[Model]] = []


def ends_with_membership(model: type[M]) -> type[M]:
    """For a model with a ``member`` field."""
    _kinds.append(model)
    return model


def ends_with_password(model: type[M]) -> type[M]:
    """For a model with a ``member`` field, whose holder goes on seeing the player's cards."""
    _as_good_as_a_password.append(model)
    return model


def end_all(member: Member) -> None:
    """Someone who comes back keeps their row, and must not get their old passes back with it."""
    for model in _kinds:
        model._base_manager.filter(member=member).delete()


def end_with_old_password(player: Player) -> None:
    """Whoever knew it may have made these."""
    for model in _as_good_as_a_password:
        model._base_manager.filter(member__player=player).delete()
