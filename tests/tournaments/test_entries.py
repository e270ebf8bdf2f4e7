import pytest
from django.core.exceptions import PermissionDenied

from accounts.refusals import Refused
from accounts.services import members, wallets
from engine.tournament.levels import Level, Structure
from tests.helpers.games import (
    balance,
    deal,
    fresh,
    pass_time,
    people,
    play_out,
    players_at,
    results,
    scheduled,
    set_stacks,
    showdown,
    started,
    table_of,
)
from tournaments.models.terms import stored_levels
from tournaments.services import directing, registration

LEVELS = stored_levels(Structure((Level(600, 25, 50), Level(300), Level(600, 50, 100))))
LATE = {"levels": LEVELS, "late_levels": 1}


def refused(code):
    return pytest.raises(Refused, check=lambda refusal: refusal.code == code)


def test_registering_twice_pays_once_and_unregistering_refunds(owner, member):
    tournament = scheduled(owner, [member, member], bounty=20)
    assert (balance(member), tournament.prize_pool, tournament.entry_count) == (9880, 100, 1)
    for _ in range(2):
        registration.unregister(tournament, member)
    assert (balance(member), fresh(tournament).entry_count) == (10_000, 0)
    registration.register(tournament, member)
    assert balance(member) == 9880


def test_a_member_who_cannot_pay_is_told_and_not_entered(owner, member):
    tournament = scheduled(owner, buy_in=10_001)
    with pytest.raises(Refused, match="takes 10,001 chips, and the wallet of Marta holds 10,000"):
        registration.register(tournament, member)
    assert not tournament.entries.exists()


def test_a_member_of_another_club_cannot_enter(owner, outsider):
    with pytest.raises(PermissionDenied):
        registration.register(scheduled(owner), outsider)


def test_the_last_seat_starts_a_tournament_that_starts_when_full(owner, club, member):
    tournament = scheduled(owner, people(club, 3), start="full", max_players=3, **LATE)
    assert tournament.is_running
    with refused("full"):
        registration.register(tournament, member)


def test_a_member_removed_before_the_start_is_refunded_and_not_seated(owner, club, member):
    tournament = scheduled(owner, [member, *people(club, 2)])
    members.remove_member(owner, member)
    directing.start_now(owner, tournament)
    assert (balance(member), tournament.seats.count()) == (10_000, 2)


def test_a_late_entry_gets_a_full_stack_at_a_shortest_table(owner, club, member):
    tournament = started(owner, people(club, 5), table_size=3, **LATE)
    registration.register(tournament, member)
    assert tournament.seats.get(member=member).stack == 10_000
    assert [table.seats.count() for table in tournament.open_tables] == [3, 3]


def test_a_late_entry_to_full_tables_opens_another(owner, club, member):
    tournament = started(owner, people(club, 6), table_size=6, **LATE)
    registration.register(tournament, member)
    assert sorted(table.seats.count() for table in tournament.open_tables) == [3, 4]


def test_registration_closes_by_the_clock_even_if_no_task_has_run(
    owner, club, member, director, time
):
    tournament = started(owner, people(club, 2), **LATE)
    time.now += 800  # in the break after level 1
    registration.register(tournament, member)
    time.now += 200
    with refused("registration_closed"):
        registration.register(tournament, director)


def test_a_re_entry_is_a_new_entry_with_its_own_place_and_has_a_limit(owner, club, time):
    ania, bob, _ = players = people(club, 3)
    tournament = showdown(time, started(owner, players, **LATE), ania, bob)
    registration.register(tournament, bob)
    assert (balance(bob), fresh(tournament).entry_count) == (9800, 4)
    while tournament.entries.still_in().filter(member=bob).exists():
        showdown(time, tournament, ania, bob)
    with refused("no_second_chance"):
        registration.register(tournament, bob)
    assert set(tournament.entries.values_list("place", flat=True)) == {None}
    pass_time(time, tournament, 1000)
    assert [entry.place for entry in tournament.entries.filter(member=bob).order_by("pk")] == [4, 3]


def test_a_rebuy_keeps_the_seat_while_play_goes_on(owner, club, time):
    ania, bob, _ = players = people(club, 3)
    tournament = started(owner, players, second_chance="rebuy", **LATE)
    seat = tournament.seats.get(member=bob)
    showdown(time, tournament, ania, bob)
    state = deal(time, seat.table)
    assert state.hand.position_of(bob.pk) is None
    for _ in range(2):
        registration.register(tournament, bob)
    play_out(state)
    seat.refresh_from_db()
    assert (seat.stack, balance(bob), fresh(tournament).prize_pool) == (10_000, 9800, 400)


def test_the_last_player_wins_only_once_the_rebuy_offer_has_run_out(owner, club, time):
    ania, bob = players = people(club, 2)
    tournament = showdown(time, started(owner, players, second_chance="rebuy", **LATE), ania, bob)
    assert pass_time(time, tournament, 59).is_running
    assert pass_time(time, tournament, 1).status == "finished"
    assert results(tournament) == {ania: (1, 200), bob: (2, 0)}
    with refused("registration_closed"):
        registration.register(tournament, bob)


def test_a_heads_up_rebuy_wakes_the_table(owner, club, time):
    ania, bob = players = people(club, 2)
    tournament = showdown(time, started(owner, players, second_chance="rebuy", **LATE), ania, bob)
    table = table_of(tournament, bob)
    assert deal(time, table).table.status == "waiting"
    registration.register(tournament, bob)
    assert deal(time, table).hand.number == 2


def test_declining_the_offer_ends_it_at_once(owner, club, time):
    ania, bob = players = people(club, 2)
    tournament = showdown(time, started(owner, players, **LATE), ania, bob)
    registration.decline_offer(tournament, bob)
    assert fresh(tournament).status == "finished"


def test_the_add_on_is_sold_once_in_its_break_and_never_in_mid_hand(owner, club, time):
    ania, bob = players = people(club, 2)
    tournament = started(owner, players, add_on_chips=5000, add_on_price=50, **LATE)
    with refused("no_add_on"):
        registration.take_add_on(tournament, ania)
    state = deal(time, table_of(tournament, ania))
    pass_time(time, tournament, 610)
    for _ in range(2):
        registration.take_add_on(tournament, ania)
    assert tournament.seats.get(member=ania).stack == 10_000
    state = play_out(state)
    won = state.hand.play.stacks[state.hand.position_of(ania.pk)]
    assert (tournament.seats.get(member=ania).stack, balance(ania)) == (won + 5000, 9850)
    assert pass_time(time, tournament, 300).prizes == [250]
    with refused("no_add_on"):
        registration.take_add_on(tournament, bob)


def test_a_bounty_is_shared_when_the_pot_is(owner, club, time):
    ania, bob, cela = players = people(club, 3)
    tournament = showdown(time, started(owner, players, bounty=25), (ania, bob), cela)
    assert sorted([balance(ania), balance(bob)]) == [9875 + 12, 9875 + 13]
    assert tournament.entries.get(member=ania).knockouts == 1


def test_a_bounty_goes_to_the_winner_of_the_pot_with_the_last_chips(owner, club, time):
    short, big, middle = players = people(club, 3)
    tournament = started(owner, players, bounty=25)
    set_stacks(tournament, {short: 1000, big: 20_000, middle: 9000})
    showdown(time, tournament, short, big, middle)
    assert (balance(short), balance(big)) == (9875, 9900)
    showdown(time, tournament, big, short)
    assert balance(big) == 9875 + 300 + 3 * 25


def test_a_player_who_resigns_in_mid_hand_takes_the_lowest_place_and_their_chips_go(
    owner, club, time
):
    ania, *others = players = people(club, 3)
    tournament = started(owner, players)
    state = deal(time, table_of(tournament, ania))
    registration.resign(tournament, ania)
    assert results(tournament)[ania] == (3, 0)
    state = play_out(state)
    left_with = state.hand.play.stacks[state.hand.position_of(ania.pk)]
    assert fresh(tournament).chips_in_play == 30_000 - left_with
    assert {seat.member for seat in tournament.seats} == set(others)


def test_a_player_who_resigned_cannot_re_enter(owner, club):
    players = people(club, 3)
    tournament = started(owner, players, **LATE)
    registration.resign(tournament, players[0])
    with refused("no_second_chance"):
        registration.register(tournament, players[0])


def test_a_no_show_is_refunded_when_late_registration_ends(owner, club, member, time):
    tournament = started(owner, [member, *people(club, 2)], bounty=10, **LATE)
    tournament.seats.filter(member=member).update(shown_up=False)
    tournament = pass_time(time, tournament, 1000)
    assert member not in results(tournament)
    assert (balance(member), tournament.prizes, tournament.chips_in_play) == (10_000, [200], 20_000)


def test_a_director_registers_a_member_and_the_club_grants_what_is_lacking(owner, member):
    wallets.take_back(owner, member, 9970, "test", key="k")
    tournament = scheduled(owner)
    directing.register_member(owner, tournament, member)
    assert (balance(member), fresh(tournament).prize_pool) == (0, 100)
    assert owner.club.log.get(kind="granted").details["amount"] == 70


@pytest.mark.parametrize("closing", ["last hands", "one player left"])
def test_a_no_show_is_refunded_however_registration_ends(owner, club, member, time, closing):
    ania, bob = people(club, 2)
    tournament = started(owner, [member, ania, bob], **LATE)
    tournament.seats.filter(member=member).update(shown_up=False)
    if closing == "last hands":
        directing.call_last_hands(owner, tournament)
    for player in (bob, ania)[: 1 if closing == "last hands" else 2]:
        registration.resign(tournament, player)
    assert (results(tournament), balance(member)) == ({ania: (1, 200), bob: (2, 0)}, 10_000)


def test_a_no_show_who_busts_and_then_re_enters_has_shown_up(owner, club, member, time):
    ania, _ = players = people(club, 2)
    tournament = started(owner, [member, *players], **LATE)
    tournament.seats.filter(member=member).update(shown_up=False)
    showdown(time, tournament, ania, member)
    registration.register(tournament, member)
    assert pass_time(time, tournament, 1000).prizes == [400]


def test_a_rebuy_offer_stands_still_in_a_pause(owner, club, time):
    ania, bob = players = people(club, 2)
    tournament = showdown(time, started(owner, players, second_chance="rebuy", **LATE), ania, bob)
    time.now += 20
    directing.pause(owner, tournament)
    time.now += 500
    directing.resume(owner, tournament)
    assert pass_time(time, tournament, 39).is_running
    assert not pass_time(time, tournament, 1).is_running


def test_a_removed_member_does_not_count_towards_a_full_table(owner, club, member):
    tournament = scheduled(owner, [member], start="full", min_players=2, max_players=2)
    members.remove_member(owner, member)
    for player in people(club, 2):
        assert fresh(tournament).status == "registering"
        registration.register(tournament, player)
    assert fresh(tournament).is_running


def test_the_final_table_is_drawn_once_and_only_when_entries_have_closed(owner, club, time):
    tournament = started(owner, people(club, 4), table_size=3, **LATE)
    showdown(time, tournament, *players_at(tournament.open_tables.first()))
    assert tournament.open_tables.get().number <= 2
    for _ in range(2):
        pass_time(time, tournament, 1000)
    assert tournament.open_tables.get().number == 3
    assert {seat.arrival for seat in tournament.seats} == {"final_table"}
