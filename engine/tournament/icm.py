"""What each stack is worth in prizes, by the Independent Chip Model.

The model gives each next place to one of those left, in proportion to their stacks. That is the
same as a race in which each player finishes after an exponential time, with their stack as its
rate. Integrating over that time takes polynomial work, where listing every order takes n!.
"""

from collections.abc import Sequence
from math import ceil, exp, expm1, log

from engine.tournament.payouts import apportion, certain_prize

_MOST_TREATED_SINGLY = 100
_LOG_TIME_STEP = 0.2


def icm_shares(stacks: Sequence[int], prizes: Sequence[int]) -> list[int]:
    """Whole chips that add up to the prizes. Give the stacks largest first, for the odd chips."""
    return apportion(sum(prizes), [round(equity, 6) for equity in equities(stacks, prizes)])


def equities(stacks: Sequence[int], prizes: Sequence[int]) -> list[float]:
    certain = certain_prize(prizes, len(stacks))
    at_stake = [prize - certain for prize in prizes[: len(stacks)]]
    share = _in_teams if len(stacks) > _MOST_TREATED_SINGLY else _race
    return [certain + equity for equity in share(stacks, at_stake)]


def _in_teams(stacks: Sequence[int], prizes: Sequence[int]) -> list[float]:
    """For a large field: teams of similar stacks race for runs of places, and split by stack."""
    size = ceil(len(stacks) / _MOST_TREATED_SINGLY)
    order = sorted(range(len(stacks)), key=lambda player: -stacks[player])
    teams = [order[start : start + size] for start in range(0, len(order), size)]
    team_stacks = [sum(stacks[player] for player in team) for team in teams]
    runs = [sum(prizes[start : start + size]) for start in range(0, len(prizes), size)]
    by_stack: dict[int, list[float]] = {}
    for team, chips, won in zip(teams, team_stacks, _race(team_stacks, runs), strict=True):
        for player in team:
            by_stack.setdefault(stacks[player], []).append(won * stacks[player] / chips)
    # Equal stacks may have fallen into different teams, and must still be paid alike.
    means = {stack: sum(values) / len(values) for stack, values in by_stack.items()}
    return [means[stack] for stack in stacks]


def _race(stacks: Sequence[int], prizes: Sequence[int]) -> list[float]:
    total = sum(stacks)
    rates = [stack / total for stack in stacks]
    won = [0.0] * len(stacks)
    earliest, latest = log(1e-13), log(40 / min(rates))
    for step in range(ceil((latest - earliest) / _LOG_TIME_STEP)):
        time = exp(earliest + step * _LOG_TIME_STEP)
        done = [-expm1(-rate * time) for rate in rates]
        for player, prize in enumerate(_prizes_on_finishing(done, prizes)):
            won[player] += prize * rates[player] * time * (1 - done[player]) * _LOG_TIME_STEP
    return won


def _prizes_on_finishing(done: Sequence[float], prizes: Sequence[int]) -> list[float]:
    """Each player's expected prize for finishing now, if the others are done with these chances."""
    # worth[k]: the prize to expect with k players ahead, and the later players still to count.
    worth: list[float] = list(prizes)
    worth_before_later = []
    for chance in reversed(done):
        worth_before_later.append(worth)
        pairs = zip(worth, [*worth[1:], 0], strict=False)
        worth = [same + chance * (lower - same) for same, lower in pairs]
    # ahead[k]: the chance that k of the earlier players are done.
    ahead = [1.0]
    expected = []
    for chance, worth in zip(done, reversed(worth_before_later), strict=True):
        expected.append(sum(odds * prize for odds, prize in zip(ahead, worth, strict=False)))
        pairs = zip([*ahead, 0], [0, *ahead], strict=True)
        ahead = [same + chance * (fewer - same) for same, fewer in pairs][: len(prizes)]
    return expected
