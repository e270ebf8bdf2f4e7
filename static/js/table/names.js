// The names of cards and of hands.

import { fill, gettext } from "../words.js";

const RANKS = {
  2: [gettext("two"), gettext("twos")],
  3: [gettext("three"), gettext("threes")],
  4: [gettext("four"), gettext("fours")],
  5: [gettext("five"), gettext("fives")],
  6: [gettext("six"), gettext("sixes")],
  7: [gettext("seven"), gettext("sevens")],
  8: [gettext("eight"), gettext("eights")],
  9: [gettext("nine"), gettext("nines")],
  T: [gettext("ten"), gettext("tens")],
  J: [gettext("jack"), gettext("jacks")],
  Q: [gettext("queen"), gettext("queens")],
  K: [gettext("king"), gettext("kings")],
  A: [gettext("ace"), gettext("aces")],
};
const SUITS = {
  c: gettext("%(rank)s of clubs"),
  d: gettext("%(rank)s of diamonds"),
  h: gettext("%(rank)s of hearts"),
  s: gettext("%(rank)s of spades"),
};
const HANDS = {
  high_card: gettext("High card, %(top)s"),
  one_pair: gettext("A pair of %(tops)s"),
  two_pair: gettext("Two pair, %(tops)s and %(lows)s"),
  three_of_a_kind: gettext("Three of a kind, %(tops)s"),
  straight: gettext("Straight, %(top)s high"),
  flush: gettext("Flush, %(top)s high"),
  full_house: gettext("Full house, %(tops)s full of %(lows)s"),
  four_of_a_kind: gettext("Four of a kind, %(tops)s"),
  straight_flush: gettext("Straight flush, %(top)s high"),
  royal_flush: gettext("Royal flush"),
};

export const cardName = (card) => fill(SUITS[card[1]], { rank: RANKS[card[0]][0] });

/** The cards come most telling first, so the fourth is always of the lower pair. */
export function handName({ category, cards }) {
  const [top, tops] = RANKS[cards[0][0]];
  return fill(HANDS[category], { top, tops, lows: RANKS[cards[3][0]][1] });
}
