"""What each place pays."""

from engine.tournament.payouts import apportion, default_weights
from tournaments.models import Tournament


def prize_table(tournament: Tournament) -> list[int]:
    """The final prizes by place, or those that the entries so far would give."""
    if tournament.prizes is not None:
        return list(tournament.prizes)
    if tournament.payout == Tournament.Payout.DEFAULT:
        weights = default_weights(tournament.entry_count)
    else:
        weights = _own_figures(tournament)
    return apportion(tournament.prize_pool + shortfall(tournament), weights)


def shortfall(tournament: Tournament) -> int:
    """What the club's bank must add for the director's own amounts to be paid in full."""
    if tournament.payout != Tournament.Payout.AMOUNTS:
        return 0
    return max(0, int(sum(_own_figures(tournament))) - tournament.prize_pool)


def prizes_to_play_for(tournament: Tournament) -> list[int]:
    return prize_table(tournament)[: tournament.players_left]


def _own_figures(tournament: Tournament) -> list[float]:
    figures = list(tournament.payout_figures)
    # Places that nobody can finish in are dropped, once it is known how many there are.
    return figures if tournament.started_at is None else figures[: tournament.entry_count]
