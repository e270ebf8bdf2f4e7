import pytest

from engine.refusals import CannotShow
from engine.stakes import Betting
from engine.visibility import visible_cards
from tests.engine.playing import arranged, play, random_hand

CARDS = ("AhAd", "Kc7d", "3c8d")
CHECKED_DOWN = "c c c KsQd5h c c c 6s c c c Jc c c c"


@pytest.mark.parametrize("betting", Betting)
def test_while_anyone_can_bet_players_see_only_their_own_cards(betting):
    def check(hand, _):
        assert visible_cards(hand, None) == {}
        for index, player in enumerate(hand.players):
            assert visible_cards(hand, index) == {index: player.cards}

    for seed in range(200):
        random_hand(seed, betting, check)


def test_a_mucked_hand_stays_hidden_from_everyone_else():
    hand = play(arranged(*CARDS), CHECKED_DOWN)
    assert visible_cards(hand, None) == {0: ("Ah", "Ad")}
    assert set(visible_cards(hand, 1)) == {0, 1}


def test_all_in_hands_turn_up_before_the_board_and_folded_ones_never():
    hand = play(arranged(*CARDS), "10000 f c")
    assert hand.board == ()
    assert set(visible_cards(hand, None)) == {1, 2}


def test_an_all_in_hand_stays_down_while_the_others_can_bet():
    hand = play(arranged(*CARDS, stacks=(1_000, 1_000, 300)), "300 c c")
    assert visible_cards(hand, None) == {}


@pytest.mark.parametrize("script", ["f f", CHECKED_DOWN])
def test_an_unseen_live_hand_may_be_shown_afterwards_without_moving_a_chip(script):
    hand = play(arranged(*CARDS), script)
    stacks = hand.stacks
    assert 1 not in visible_cards(hand, None)
    hand.show(1)
    assert visible_cards(hand, None)[1] == ("Kc", "7d")
    assert hand.stacks == stacks


@pytest.mark.parametrize(
    "script", ["c", "f f", CHECKED_DOWN], ids=["in play", "folded", "shown already"]
)
def test_no_other_hand_may_be_shown(script):
    with pytest.raises(CannotShow):
        play(arranged(*CARDS), script).show(0)
