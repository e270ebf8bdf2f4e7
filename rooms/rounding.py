"""Prizes in amounts that can be paid in notes."""

from copy import copy

from tournaments.models import Tournament
from tournaments.prizes import prize_table, shortfall

MULTIPLES = (5, 10)


def rounded(prizes: list[int], multiple: int) -> list[int]:
    """With the same total. What a pool has over a whole multiple goes to the winner."""
    spare, odd = divmod(sum(prize % multiple for prize in prizes), multiple)
    raised = sorted(range(len(prizes)), key=lambda at: -(prizes[at] % multiple))[:spare]
    return [
        (prize // multiple + (at in raised)) * multiple + (odd if at == 0 else 0)
        for at, prize in enumerate(prizes)
    ]


def roundings(tournament: Tournament) -> dict[int, list[int]]:
    """By multiple, those that change something and still pay every place."""
    unrounded = copy(tournament)
    unrounded.prizes = None
    # Where the club makes up the pool, the prizes are the director's own amounts.
    if not tournament.is_running or shortfall(unrounded):
        return {}
    exact, now = prize_table(unrounded), prize_table(tournament)
    tables = {multiple: rounded(exact, multiple) for multiple in MULTIPLES}
    return {multiple: table for multiple, table in tables.items() if all(table) and table != now}
