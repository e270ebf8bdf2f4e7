from hypothesis import given, settings
from hypothesis import strategies as st

from engine.tournament.balancing import Layout, Move, plan_moves, table_counts


def test_the_draw_uses_as_few_tables_as_will_hold_the_field():
    assert table_counts(19, 9) == [7, 6, 6]
    assert table_counts(5, 2) == [2, 2, 1]


def test_the_player_due_the_big_blind_moves_to_the_seat_that_gets_it_soonest():
    long = Layout(1, {1, 2, 3, 5, 6}, last_big_blind=3)
    short = Layout(2, {2, 4, 6}, last_big_blind=4)
    assert plan_moves([long, short], 6).moves == [Move(1, 5, 2, 5)]


def test_nobody_moves_in_the_middle_of_their_hand():
    plan = plan_moves([Layout(1, {1, 2, 3, 5, 6}, in_hand=True), Layout(2, {2, 4, 6})], 6)
    assert (plan.moves, plan.complete) == ([], False)


def test_a_table_breaks_as_soon_as_the_rest_can_seat_its_players():
    playing = [Layout(number, {1, 2, 3, 4}, in_hand=True) for number in (1, 2)]
    plan = plan_moves([*playing, Layout(3, {1, 2, 3, 4})], 6)
    assert plan.broken == [3]
    assert sorted(move.to_table for move in plan.moves) == [1, 1, 2, 2]
    assert plan_moves([*playing, Layout(3, {1, 2, 3, 4, 5})], 6).broken == []


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.data(), st.integers(2, 10))
def test_idle_tables_always_end_level_and_as_few_as_possible(data, size):
    seats = st.sets(st.integers(1, size))
    tables = dict(enumerate(data.draw(st.lists(seats, min_size=1, max_size=8).filter(any))))
    players = sum(map(len, tables.values()))
    plan = plan_moves([Layout(number, taken) for number, taken in tables.items()], size)
    for move in plan.moves:
        tables[move.from_table].remove(move.from_seat)
        assert move.to_seat not in tables[move.to_table]
        tables[move.to_table].add(move.to_seat)
    counts = [len(taken) for number, taken in tables.items() if number not in plan.broken]
    assert sorted(counts, reverse=True) == table_counts(players, size)
