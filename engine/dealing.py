"""Which card of a shuffled deck goes where."""

from engine.cards import Cards
from engine.hand import Hand
from engine.stakes import Setup

# Counted from the first card after the hole cards. The gaps are the three burns.
_BOARD_OFFSETS = (1, 2, 3, 5, 7)


def hole_positions(player: int, players: int) -> tuple[int, int]:
    """Two cards each, one at a time from the button's left."""
    return player, players + player


def board_positions(players: int) -> list[int]:
    return [2 * players + offset for offset in _BOARD_OFFSETS]


def start_hand(setup: Setup, deck: Cards) -> Hand:
    players = len(setup.stacks)
    places = (hole_positions(player, players) for player in range(players))
    hand = Hand(setup, [(deck[first], deck[second]) for first, second in places])
    run_board(hand, deck)
    return hand


def run_board(hand: Hand, deck: Cards) -> None:
    """Deal whatever board cards are due, until it is someone's turn or the hand is over."""
    while due := hand.board_cards_due:
        coming = board_positions(len(hand.players))[len(hand.board) :]
        hand.deal_board(tuple(deck[position] for position in coming[:due]))
