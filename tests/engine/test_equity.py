import pytest

from engine.cards import parse_cards
from engine.equity import SAMPLE_SIZE, chances, possible_boards


def chances_of(hands, board=""):
    hands = [parse_cards(each) for each in hands.split()]
    return chances(hands, possible_boards(hands, parse_cards(board)))


@pytest.mark.parametrize(
    ("hands", "board", "outs", "boards"),
    [
        pytest.param("KcKd AcAd", "2h7s9c3d", [2, 42], 44, id="two kings are left"),
        pytest.param("AhKh QsQd", "2h7h9c3d", [15, 29], 44, id="nine hearts and six overcards"),
        # One king and one of the 41 cards that are neither king nor ace, or both kings.
        pytest.param("KcKd AcAd", "2h7s9c", [2 * 41 + 1, 907], 990, id="from the flop"),
        pytest.param("AcKd AdKc", "2h7s9c3d", [22, 22], 44, id="a tie is shared"),
        pytest.param("AsKs 2c2d", "QsJsTs", [990, 0], 990, id="drawing dead"),
        pytest.param("AcAd KcKd QcQd", "2h7s9c3d", [38, 2, 2], 42, id="three ways"),
    ],
)
def test_chances_are_exact_from_the_flop_on(hands, board, outs, boards):
    assert chances_of(hands, board) == pytest.approx([each / boards for each in outs])


@pytest.mark.parametrize(
    ("hands", "expected"), [("AcAd KhKs", 0.8126), ("AhKh QsQd", 0.4621), ("AcKd AhKs", 0.5)]
)
def test_the_sample_before_the_flop_is_near_the_truth_and_never_varies(hands, expected):
    assert chances_of(hands) == pytest.approx([expected, 1 - expected], abs=0.02)
    assert chances_of(hands) == chances_of(hands)


def test_the_sample_draws_on_every_card_that_is_not_shown():
    hands = [parse_cards("AcAd"), parse_cards("KhKs")]
    boards = {frozenset(board) for board in possible_boards(hands, ())}
    assert (len(boards), {len(board) for board in boards}) == (SAMPLE_SIZE, {5})
    assert len(frozenset().union(*boards) - {*hands[0], *hands[1]}) == 48
    assert not any(board & {*hands[0], *hands[1]} for board in boards)
