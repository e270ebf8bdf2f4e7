// What this browser saw of each hand as it was played, kept to check the deal by afterwards.

const PREFIX = "kareta.deal.";
const HANDS_KEPT = 3000;
// Long after its end, a hand's id can come again only from a site that was restored or reset.
const ID_REUSED_AFTER_MS = 10 * 60_000;

export function witnessed(id) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + id));
  } catch {
    return null;
  }
}

function keep(id, notes) {
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify(notes));
  } catch {
    // Without storage, the hand's page says that this browser kept nothing.
  }
}

function forgetOldest() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    keys.sort((a, b) => b.slice(PREFIX.length) - a.slice(PREFIX.length));
    for (const key of keys.slice(HANDS_KEPT)) localStorage.removeItem(key);
  } catch {
    // As above.
  }
}

/** The first word on anything stands: no later message can replace a digest or a card. */
export class Witness {
  #deal = null;
  #notes = null;

  constructor() {
    forgetOldest();
  }

  hear(message) {
    if (message.type === "deal") this.#begin(message);
    else if (message.number !== this.#deal?.number) return;
    else if (message.type === "cards") this.#notes.hole_cards[message.seat] ??= message.cards;
    else if (message.type === "hand") this.#watch(message);
  }

  #begin(deal) {
    if (deal.id === this.#deal?.id) return;
    const earlier = witnessed(deal.id);
    const isStale =
      earlier?.digest !== deal.digest && Date.now() - earlier?.at > ID_REUSED_AFTER_MS;
    const { digest, seats } = deal;
    this.#deal = deal;
    this.#notes = earlier && !isStale ? earlier : { digest, seats, hole_cards: {}, board: [] };
  }

  #watch(hand) {
    const notes = this.#notes;
    // A digest that is first heard after the end proves nothing.
    if (!notes.at && hand.result && hand.sequence > 0) return;
    notes.late ??= hand.sequence > 0;
    notes.at = Date.now();
    notes.board.push(...hand.board.slice(notes.board.length));
    for (const { seat, cards } of hand.players) if (cards) notes.hole_cards[seat] ??= cards;
    keep(this.#deal.id, notes);
  }
}
