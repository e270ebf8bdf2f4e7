from engine.cards import DECK
from engine.dealing import run_board, start_hand
from engine.events import Happening
from engine.stakes import Setup
from tests.engine.playing import BLINDS, arranged, play


def test_cards_go_one_at_a_time_from_the_buttons_left():
    hand = start_hand(Setup(BLINDS, (1_000,) * 3), DECK)
    assert [player.cards for player in hand.players] == [
        (DECK[0], DECK[3]),
        (DECK[1], DECK[4]),
        (DECK[2], DECK[5]),
    ]
    assert hand.board == ()


def test_one_card_is_burned_before_each_street():
    hand = start_hand(Setup(BLINDS, (1_000,) * 3), DECK)
    for board in (DECK[7:10], (*DECK[7:10], DECK[11]), (*DECK[7:10], DECK[11], DECK[13])):
        run_board(play(hand, "c c c"), DECK)
        assert hand.board == board


def test_blinds_that_leave_nothing_to_bet_run_the_board_at_once():
    hand = start_hand(Setup(BLINDS, (1_000, 30)), DECK)
    assert hand.finished
    assert hand.board == (*DECK[5:8], DECK[9], DECK[11])


def test_a_walk_with_a_dead_small_blind_ends_with_an_empty_pot():
    hand = play(arranged("AhAd", "Kc7d", "3c8d", dead_small_blind=True), "f f")
    assert hand.finished
    assert not hand.board_cards_due
    assert hand.stacks == [10_000] * 3


def test_a_post_keeps_the_option_and_the_order_of_play():
    hand = arranged("AhAd", "Kc7d", "3c8d", "4c9d", posts=(3,))
    assert hand.log[-1] == (Happening.POST, 3, 100, 100)
    assert hand.options().player == 2
    assert play(hand, "c").options()[:3] == (3, 0, (200, 10_000))


def test_running_out_of_time_checks_if_that_is_free_and_folds_if_not():
    hand = arranged("AhAd", "Kc7d")
    assert hand.options().check_or_fold().move == "fold"
    assert play(hand, "c").options().check_or_fold().move == "check"
