"""Which card of a shuffled deck goes where."""

from engine.cards import Cards
from engine.hand import Hand
from engine.stakes import Setup

# Where the cards that bring the board to each size lie after the hole cards, past their burn.
_BOARD_POSITIONS = {0: slice(1, 4), 3: slice(5, 6), 4: slice(7, 8)}


def start_hand(setup: Setup, deck: Cards) -> Hand:
    """Deal two cards each, one at a time from the button's left."""
    count = len(setup.stacks)
    hand = Hand(setup, [(deck[index], deck[count + index]) for index in range(count)])
    run_board(hand, deck)
    return hand


def run_board(hand: Hand, deck: Cards) -> None:
    """Deal whatever board cards are due, until it is someone's turn or the hand is over."""
    while hand.board_cards_due:
        stub = deck[2 * len(hand.players) :]
        hand.deal_board(stub[_BOARD_POSITIONS[len(hand.board)]])
