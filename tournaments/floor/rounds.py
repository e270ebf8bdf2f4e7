"""Hand-for-hand: every table deals one hand, then waits for the others.

It is played on the bubble, and for the last hands before an early finish.
"""

from django.db.models import Count

from engine.stakes import MIN_PLAYERS
from tables.models import Table
from tournaments.floor import seating
from tournaments.floor.floor import Floor
from tournaments.models import Tournament
from tournaments.prizes import prize_table


def end_round_if_played(floor: Floor) -> None:
    tournament = floor.tournament
    if tournament.round_tables is None:
        return
    able = _able_to_deal(tournament)
    tournament.round_tables = [table for table in tournament.round_tables if table in able]
    if not tournament.round_tables and not seating.any_hand_running(tournament):
        tournament.round_tables = None
        tournament.bust_round += 1


def begin_round_if_needed(floor: Floor) -> None:
    tournament = floor.tournament
    if tournament.plays_in_rounds or (tournament.rounds_left is None and not on_bubble(tournament)):
        return
    if seating.any_hand_running(tournament):
        # The hands that were running when it began make a round of their own.
        tournament.round_tables = []
    elif able := _able_to_deal(tournament):
        tournament.round_tables = able
        if tournament.rounds_left:
            tournament.rounds_left -= 1


def take_turn_to_deal(floor: Floor, table: Table) -> bool:
    tournament = floor.tournament
    if tournament.round_tables is None:
        return not tournament.final_table_due
    if table.pk not in tournament.round_tables:
        return False
    tournament.round_tables.remove(table.pk)
    tournament.save(update_fields=["round_tables"])
    return True


def on_bubble(tournament: Tournament) -> bool:
    return (
        tournament.entries_closed
        and tournament.players_left == len(prize_table(tournament)) + 1
        and tournament.open_tables.count() > 1
    )


def _able_to_deal(tournament: Tournament) -> list[int]:
    """A player alone at a table has a bye."""
    counts = tournament.seats.filter(stack__gt=0).values_list("table_id").annotate(Count("pk"))
    return sorted(table_id for table_id, players in counts if players >= MIN_PLAYERS)
