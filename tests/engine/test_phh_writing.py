import tomllib

import pytest

from engine.phh.writing import format_hand
from engine.stakes import Betting, Stakes
from tests.engine.playing import arranged, play

CARDS = ("AhAd", "Kc7d", "3c8d")


def written(hand):
    return tomllib.loads(format_hand(hand, "1"))["1"]


def test_a_hand_is_one_table_that_ends_in_a_blank_line():
    hand = play(arranged("AhAd", "Kc7d"), "300 f")
    assert format_hand(hand, "7", hand=12, seats=(4, 2)) == (
        "[7]\n"
        'variant = "NT"\n'
        "ante_trimming_status = true\n"
        "antes = [0, 0]\n"
        "blinds_or_straddles = [50, 100]\n"
        "min_bet = 100\n"
        "starting_stacks = [10000, 10000]\n"
        'actions = ["d dh p1 AhAd", "d dh p2 Kc7d", "p2 cbr 300", "p1 f"]\n'
        "hand = 12\n"
        "seats = [4, 2]\n"
        "finishing_stacks = [9900, 10100]\n\n"
    )


@pytest.mark.parametrize(
    "text", ['"Ace"', "back\\slash", "🂡😀", "a\n\r\t\0\x1b\x7f\x85", "a.b", ""]
)
def test_any_text_survives_as_a_name_or_a_value(text):
    table = format_hand(arranged(*CARDS), text, players=[text])
    assert tomllib.loads(table)[text]["players"] == [text]


def test_all_in_hands_are_shown_before_the_board():
    hand = play(arranged(*CARDS), "f 10000 c KsQd5h 6s Jc")
    assert written(hand)["actions"][-5:-2] == ["p1 sm AhAd", "p2 sm Kc7d", "d db KsQd5h"]


def test_a_beaten_hand_is_mucked_unless_its_owner_shows_it():
    hand = play(arranged(*CARDS), "f c c KsQd5h c c 6s c c Jc c c")
    assert written(hand)["actions"][-2:] == ["p1 sm AhAd", "p2 sm"]
    hand.show(1)
    assert written(hand)["actions"][-2:] == ["p1 sm AhAd", "p2 sm Kc7d"]


def test_heads_up_the_big_blind_ante_is_listed_second():
    hand = arranged("AhAd", "Kc7d", stakes=Stakes(50, 100, 100, big_blind_ante=True))
    assert written(hand)["antes"] == [0, 100]


def test_a_dead_small_blind_a_post_and_a_cap_use_our_extensions():
    stakes = Stakes(25, 100, betting=Betting.LIMIT, raise_cap=4)
    fields = written(arranged(*CARDS, stakes=stakes, dead_small_blind=True, posts=(2,)))
    assert fields["blinds_or_straddles"] == [100, 0, -100]
    assert (fields["variant"], fields["_small_blind"], fields["_raise_cap"]) == ("FT", 25, 4)
