"""Giving places and paying prizes, as soon as nothing can change them."""

from accounts.models import Reason
from engine.tournament import places
from tournaments.floor import money
from tournaments.floor.floor import Floor
from tournaments.models import Entry
from tournaments.prizes import prize_table, shortfall


def fix_prizes_if_final(floor: Floor) -> None:
    tournament = floor.tournament
    if tournament.prizes is not None or not tournament.entries_closed:
        return
    add_on_stage = tournament.add_on_stage
    add_on_to_come = add_on_stage is not None and tournament.stage <= add_on_stage
    if not add_on_to_come and not tournament.entries.exclude(offer_ends_at=None).exists():
        fix_prizes(floor)


def fix_prizes(floor: Floor) -> None:
    tournament = floor.tournament
    if tournament.prizes is not None:
        return
    tournament.prizes, added = prize_table(tournament), shortfall(tournament)
    if added:
        tournament.added_by_club = added
        tournament.prize_pool += added
        floor.pay(
            tournament.club.bank_id, tournament.prize_account_id, added, Reason.GRANT, "added"
        )


def place_those_out(floor: Floor) -> None:
    tournament = floor.tournament
    if tournament.prizes is None or tournament.plays_in_rounds:
        return
    unplaced = tournament.entries.filter(status=Entry.Status.OUT, place=None)
    entries = {entry.pk: entry for entry in unplaced.select_related("member")}
    standings = {pk: (entry.out_round, entry.out_stack) for pk, entry in entries.items()}
    for pk, place, prize in places.place(standings, tournament.players_left + 1, tournament.prizes):
        money.award_place(floor, entries[pk], place, prize)
        entries[pk].save(update_fields=["place", "prize"])
