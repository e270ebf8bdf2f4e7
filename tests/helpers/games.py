"""Setting up tournaments, and playing their hands through the real services."""

from itertools import count
from unittest.mock import patch

from accounts.models import ChipAccount, Member
from benchmarks.harness.people import make_member
from engine.button import Lineup
from engine.cards import DECK, parse_cards
from tables import chance, loading
from tables.models import Table
from tables.services import playing
from tournaments.models import Tournament
from tournaments.services import directing, registration, scheduling, starting

_numbers = count(1)
# Against this board, each of these hands beats all that come after it.
_BOARD = parse_cards("2c2d7h3s8s")
_HANDS = [*((f"{rank}c", f"{rank}d") for rank in "AKQJT9654"), ("Ah", "Ks")]


def people(club, how_many):
    return [make_member(club, f"Player {next(_numbers)}") for _ in range(how_many)]


def scheduled(director, players=(), **terms):
    defaults = {"name": "Friday Night", "start": "hand", "buy_in": 100, "late_levels": 0}
    tournament = scheduling.schedule(director, **defaults | terms)
    for player in players:
        registration.register(tournament, player)
    return fresh(tournament)


def started(director, players, **terms):
    tournament = scheduled(director, players, **terms)
    directing.start_now(director, tournament)
    tournament.seats.update(shown_up=True)
    return fresh(tournament)


def fresh(tournament):
    return Tournament.objects.get(pk=tournament.pk)


def balance(member):
    return ChipAccount.objects.get(pk=member.wallet_id).balance


def results(tournament):
    entries = tournament.entries.counted().order_by("pk")
    return {entry.member: (entry.place, entry.prize) for entry in entries}


def table_of(tournament, member):
    return tournament.seats.get(member=member).table


def players_at(table):
    return [seat.member for seat in table.seats.order_by("number")]


def set_stacks(tournament, stacks):
    """Share the same chips out anew, between hands."""
    before = tournament.seats.filter(member__in=stacks).values_list("stack", flat=True)
    assert sum(before) == sum(stacks.values())
    for member, stack in stacks.items():
        tournament.seats.filter(member=member).update(stack=stack)


def pass_time(time, tournament, seconds):
    time.now += seconds
    starting.run_due(tournament.pk)
    return fresh(tournament)


def deal(time, table, best_first=()):
    """Deal the next hand, if the tournament lets it. The members named get the best cards."""
    state = loading.load(table.pk)

    def when_due():
        time.now = max(time.now, state.table.next_deal_at)
        return playing.advance(state)

    if not best_first:
        return when_due()
    real_setup = Lineup.setup
    order = []

    def note_order(lineup, *args):
        order.extend(state.seats[number].member for number in lineup.seats)
        return real_setup(lineup, *args)

    with (
        patch.object(Lineup, "setup", note_order),
        patch.object(chance, "shuffled_deck", lambda: _stacked_deck(order, best_first)),
    ):
        return when_due()  # only now, in case a web server's timer gets to deal first


def _stacked_deck(order, best_first):
    """A tuple among ``best_first`` holds two members who tie."""
    hands, cards = iter(_HANDS), {}
    ranked = [each if isinstance(each, tuple) else (each,) for each in best_first]
    ranked += [(member,) for member in order if not any(member in each for each in ranked)]
    for equals in ranked:
        hand = next(hands)
        cards |= dict(zip(equals, (hand, (hand[0][0] + "h", hand[0][0] + "s")), strict=False))
    holes = [cards[member][round_] for round_ in (0, 1) for member in order]
    rest = [card for card in DECK if card not in holes and card not in _BOARD]
    return (*holes, rest[0], *_BOARD[:3], rest[1], _BOARD[3], rest[2], _BOARD[4], *rest[3:])


def to_act(state):
    return Member.objects.get(pk=state.hand.start.seats[state.hand.play.options().player].member_id)


def request(state, move, amount=0, member=None):
    member_id = (member or to_act(state)).pk
    hand = state.hand
    return playing.Request(
        member_id, f"r{next(_numbers)}", hand.number, hand.sequence, move, amount
    )


def act(state, move, amount=0):
    state, refusal = playing.act(state, request(state, move, amount))
    assert refusal is None
    return state


def next_move(state, all_in):
    """These members go all-in, and everyone else folds."""
    options = state.hand.play.options()
    if to_act(state) not in all_in:
        return ("fold",)
    return (
        options.raise_to(options.raise_range[1]) if options.raise_range else options.check_or_call()
    )


def play_out(state, all_in=()):
    assert state.table.status == Table.Status.PLAYING or state.hand.play.finished
    while not state.hand.play.finished:
        if state.due_at() == state.hand.turn_began_at:  # away, so the site folds for them
            state = playing.advance(state)
        else:
            state = act(state, *next_move(state, all_in))
    return state


def showdown(time, tournament, *best_first):
    """One hand in which these members, who share a table, go all-in."""
    members = [one for each in best_first for one in (each if isinstance(each, tuple) else [each])]
    play_out(deal(time, table_of(tournament, members[0]), best_first), members)
    return fresh(tournament)
