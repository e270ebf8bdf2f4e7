import pytest

from engine import refusals
from engine.actions import CALL, CHECK, FOLD, Action, Move
from engine.cards import parse_cards
from engine.stakes import Betting, Setup, Stakes
from tests.engine.playing import BLINDS, arranged, play, random_hand, snapshot

CARDS = ("AhAd", "Kc7d", "3c8d")


@pytest.mark.parametrize(
    ("script", "player", "action", "code", "message"),
    [
        ("", 0, CALL, "out_of_turn", "p3 is to fold, call 100 or raise to 200-10000"),
        ("", 2, CHECK, "move_not_allowed", "may fold, call 100 or raise to 200-10000"),
        ("", 2, Action(Move.BET, 300), "move_not_allowed", "raise to 200-10000"),
        ("", 2, Action(Move.RAISE, 199), "raise_too_small", "must raise to at least 200"),
        ("", 2, Action(Move.RAISE, -5), "raise_too_small", "must raise to at least 200"),
        ("", 2, Action(Move.RAISE, 10_001), "raise_too_large", "at most 10000"),
        ("c c c", 0, CHECK, "out_of_turn", "a board card is due"),
        ("c c c KsQd5h", 0, CALL, "move_not_allowed", "may fold, check or bet 100-9900"),
        ("c c c KsQd5h", 0, Action(Move.BET, 99), "raise_too_small", "must bet at least 100"),
        ("f f", 1, FOLD, "hand_over", "the hand is over"),
    ],
)
def test_a_refused_action_changes_nothing_and_says_what_is_legal(
    script, player, action, code, message
):
    hand = play(arranged(*CARDS), script)
    before = snapshot(hand)
    with pytest.raises(refusals.Refusal, match=message) as refusal:
        hand.act(player, action)
    assert refusal.value.code == code
    assert snapshot(hand) == before


@pytest.mark.parametrize(
    ("script", "cards", "message"),
    [
        ("c c", "KsQd5h", "no card is due: p2 is to"),
        ("c c c", "KsQd", "the flop is 3"),
        ("c c c", "KsQdAh", "Ah is dealt twice"),
        ("c c c KsQd5h c c c", "5h", "5h is dealt twice"),
        ("f f", "KsQd5h", "the hand is over"),
    ],
)
def test_a_refused_board_changes_nothing(script, cards, message):
    hand = play(arranged(*CARDS), script)
    before = snapshot(hand)
    with pytest.raises(refusals.Refusal, match=message):
        hand.deal_board(parse_cards(cards))
    assert snapshot(hand) == before


@pytest.mark.parametrize("betting", Betting)
def test_exactly_the_offered_actions_are_accepted(betting):
    def try_everything(hand, _):
        before, options = snapshot(hand), hand.options()
        least, most = options.raise_range or (1, 0)
        for move in Move:
            sized = move in (Move.BET, Move.RAISE)
            for amount in (least - 1, least, most, most + 1) if sized else (0,):
                action = Action(move, amount)
                if move in options.moves and (not sized or least <= amount <= most):
                    hand.copy().act(options.player, action)
                else:
                    with pytest.raises(refusals.Refusal):
                        hand.act(options.player, action)
        assert snapshot(hand) == before

    for seed in range(60):
        random_hand(seed, betting, try_everything)


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Stakes(0, 0), "big blind must be at least 1"),
        (lambda: Stakes(101, 100), "small blind must be between"),
        (lambda: Stakes(50, 100, ante=-1), "ante cannot be negative"),
        (lambda: Stakes(50, 100, raise_cap=0), "cap must be at least 1"),
        (lambda: Setup(BLINDS, (100,)), "2 to 10 players, not 1"),
        (lambda: Setup(BLINDS, (100,) * 11), "2 to 10 players, not 11"),
        (lambda: Setup(BLINDS, (100, 0)), "at least one chip"),
        (lambda: Setup(BLINDS, (100,) * 3, posts=(1,)), "outside the blinds"),
    ],
)
def test_an_impossible_game_is_refused(build, message):
    with pytest.raises(ValueError, match=message):
        build()
