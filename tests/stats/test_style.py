"""Each figure on hands small enough to work out. Players are in order from the small blind."""

import pytest

from engine import rivalry
from engine.actions import Move
from engine.history import History
from engine.stakes import Betting, Stakes
from engine.style import Conduct, conduct_in
from tests.engine.playing import arranged, play, random_hand

CARDS = ("AcAd", "KcKd", "QcQd", "JcJd")
FLOP, TURN, RIVER = "2c2d7h", "3s", "8s"
BOARD = f"{FLOP} {TURN} {RIVER}"


def history(script, players=3, cards=CARDS, **setup):
    return History.of(play(arranged(*cards[:players], **setup), script))


def did(script, **setup):
    """For each player, the counters that are not zero."""
    return [
        {name: count for name, count in vars(each).items() if count}
        for each in conduct_in(history(script, **setup))
    ]


def column(name, script, **setup):
    return [each.get(name, 0) for each in did(script, **setup)]


def test_a_walk_is_no_chance_to_play_for_the_big_blind():
    assert did("f f") == [{"had_preflop_turn": 1}, {}, {"had_preflop_turn": 1}]


def test_an_all_in_blind_has_no_turn_but_sees_the_flop_and_the_showdown():
    small, big, button = did(f"c f {BOARD}", stacks=(1000, 60, 1000))
    assert big == {"saw_flop": 1, "saw_showdown": 1, "won_showdown": 1}
    assert button == {"had_preflop_turn": 1, "entered_pot": 1, "saw_flop": 1, "saw_showdown": 1}
    assert small == {"had_preflop_turn": 1}


def test_completing_the_small_blind_is_voluntary_and_checking_the_big_one_is_not():
    script = f"f c c {FLOP} 100 f"
    assert column("had_preflop_turn", script) == [1, 1, 1]
    assert column("entered_pot", script) == [1, 0, 0]
    assert column("raised_preflop", script) == [0, 0, 0]
    assert column("could_continue", script) == [0, 0, 0]


def test_a_posted_blind_is_not_voluntary():
    assert column("entered_pot", f"c f c {FLOP} 100 f", posts=(2,)) == [0, 0, 0]


def test_only_those_who_face_exactly_one_raise_could_three_bet():
    script, four = "300 c 900 f 2000 f f", {"players": 4}
    assert column("could_three_bet", script, **four) == [1, 0, 0, 1]
    assert column("three_bet", script, **four) == [1, 0, 0, 0]
    assert column("raised_preflop", script, **four) == [1, 0, 1, 0]
    assert column("entered_pot", script, **four) == [1, 0, 1, 1]


def test_a_limper_who_reraises_has_three_bet():
    assert column("three_bet", "c 400 f 1200 f") == [0, 0, 1]


def test_nobody_could_three_bet_without_chips_or_someone_to_bet_them_against():
    assert column("could_three_bet", "500 f f", stacks=(500, 900, 900)) == [0, 1, 0]
    assert column("could_three_bet", "500 f f", stacks=(900, 900, 500)) == [1, 0, 0]


@pytest.mark.parametrize(
    ("flop", "chance", "made"),
    [("c 200 f", 1, 1), (f"c c {TURN} c 200 f", 1, 0), ("200 600 f", 0, 0)],
    ids=["bets", "checks, and bets the turn", "is bet into"],
)
def test_the_last_raiser_continues_by_opening_the_flop(flop, chance, made):
    script = f"300 f c {FLOP} {flop}"
    assert column("could_continue", script) == [0, 0, chance]
    assert column("continued", script) == [0, 0, made]


def test_a_three_bet_takes_over_the_chance_to_continue():
    assert column("could_continue", f"300 f 900 c {FLOP} c 500 f") == [0, 1, 0]


def test_aggression_counts_every_move_from_the_flop_on_but_checks():
    script = f"300 c c {FLOP} c 200 600 f c {TURN} c 900 c {RIVER} 1000 c"
    assert column("bets", script) == [0, 2, 2]
    assert column("calls", script) == [0, 2, 1]
    assert column("folds", script) == [1, 0, 0]
    assert column("saw_flop", script) == [1, 1, 1]
    assert column("saw_showdown", script) == [0, 1, 1]
    assert column("won_showdown", script) == [0, 1, 0]


def test_a_split_pot_is_won_by_both_and_against_neither():
    split = history(f"10000 c {BOARD}", players=2, cards=("AcKd", "AdKc"))
    assert [each.won_showdown for each in conduct_in(split)] == [1, 1]
    assert rivalry.showdown_wins(split) == set()
    assert not any(rivalry.takings(split).values())


def test_a_side_pot_that_nobody_else_played_for_is_not_won_at_showdown():
    script = f"1000 c c {FLOP} 500 f {TURN} {RIVER}"
    assert column("won_showdown", script, stacks=(400, 5000, 5000)) == [1, 0, 0]


def test_chips_pass_between_players_pot_by_pot():
    hand = history(f"1000 c c {BOARD}", stacks=(400, 5000, 1000))
    gains = {pair: chips for pair, chips in rivalry.takings(hand).items() if chips > 0}
    assert gains == {(0, 1): 400, (0, 2): 400, (1, 2): 600}
    assert rivalry.showdown_wins(hand) == {(0, 1), (0, 2), (1, 2)}
    assert rivalry.knockouts(hand) == {(1, 2)}


def test_a_big_blinds_ante_goes_to_the_main_pot():
    stakes = Stakes(50, 100, 100, big_blind_ante=True)
    hand = history(f"1000 c c {BOARD}", stacks=(400, 5000, 1000), stakes=stakes)
    assert (rivalry.takings(hand)[0, 1], rivalry.takings(hand)[1, 2]) == (500, 600)


@pytest.mark.parametrize("betting", Betting)
def test_random_hands_agree_with_what_the_engine_offered(betting):
    for seed in range(300):
        could = set()

        def note(hand, _action, could=could):
            raises = sum(event.kind is Move.RAISE for event in hand.log)
            if not hand.board and raises == 1 and hand.options().raise_range:
                could.add(hand.options().player)

        hand = History.of(random_hand(seed, betting, note))
        conduct, takings = conduct_in(hand), rivalry.takings(hand)
        assert {at for at, each in enumerate(conduct) if each.could_three_bet} == could, seed
        slack = len(hand.players) if any(len(each.shares) > 1 for each in hand.awards) else 0
        for player, net in enumerate(hand.nets):
            taken = sum(chips for (winner, _), chips in takings.items() if winner == player)
            assert abs(taken - net) <= slack, seed
        assert all(takings[b, a] == -chips for (a, b), chips in takings.items())
        # What a spectator saw gives the same figures, so none can depend on a hidden card.
        seen = hand.seen_by(None)
        assert (conduct_in(seen), rivalry.takings(seen)) == (conduct, takings)
        assert conduct != [Conduct()] * len(conduct)
