"""The figures of playing style, and who may see them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts.models import Member


@dataclass(frozen=True)
class Figure:
    value: float | None
    """None when there is nothing to divide by."""
    count: int
    """How often the player did it."""
    sample: int

    @property
    def passed_up(self) -> int:
        return self.sample - self.count

    @classmethod
    def percentage(cls, count: int, sample: int) -> "Figure":
        return cls(round(100 * count / sample, 1) if sample else None, count, sample)


class Trait(NamedTuple):
    label: Promise
    meaning: Promise
    deed: str
    chances: tuple[str, ...]
    """The counters that add up to the sample."""
    is_factor: bool = False
    """Deeds for each chance passed up, and not a percentage."""

    def figure(self, sums: Mapping[str, int]) -> Figure:
        count, sample = sums[self.deed], sum(sums[name] for name in self.chances)
        if not self.is_factor:
            return Figure.percentage(count, sample)
        return Figure(round(count / (sample - count), 2) if sample > count else None, count, sample)


TRAITS = {
    "vpip": Trait(
        _("VPIP"),
        _("How often they call or raise before the flop, when they get to act."),
        "entered_pot",
        ("had_preflop_turn",),
    ),
    "preflop_raise": Trait(
        _("Pre-flop raise"),
        _("How often they raise before the flop, when they get to act."),
        "raised_preflop",
        ("had_preflop_turn",),
    ),
    "three_bet": Trait(
        _("3-bet"),
        _("How often they re-raise the first raise before the flop, given the chance."),
        "three_bet",
        ("could_three_bet",),
    ),
    "continuation_bet": Trait(
        _("Continuation bet"),
        _("How often they bet the flop first as the last raiser, given the chance."),
        "continued",
        ("could_continue",),
    ),
    "aggression_factor": Trait(
        _("Aggression factor"),
        _("Bets and raises for each call, from the flop on."),
        "bets",
        ("bets", "calls"),
        is_factor=True,
    ),
    "aggression_frequency": Trait(
        _("Aggression frequency"),
        _("The share of bets and raises in their moves from the flop on, checks aside."),
        "bets",
        ("bets", "calls", "folds"),
    ),
    "went_to_showdown": Trait(
        _("Went to showdown"),
        _("How often they reach the showdown after seeing the flop."),
        "saw_showdown",
        ("saw_flop",),
    ),
    "won_at_showdown": Trait(
        _("Won at showdown"),
        _("How often they win or share a pot at the showdown."),
        "won_showdown",
        ("saw_showdown",),
    ),
}


def may_see_style(viewer: Member, member: Member | None = None) -> bool:
    """Of one member, or else of everyone. No role makes a difference."""
    return viewer.club.shows_style or viewer == member
