// The written account of the hands seen at this table.

import { fill, gettext } from "../words.js";
import { cardsAsText } from "./cards.js";
import { speak } from "./frame.js";
import { cardName, eventText } from "./phrases.js";

const LINES_KEPT = 300;

export class HandLog {
  #list = document.getElementById("log");
  /** The viewer's cards, which arrive just before the hand that they belong to. */
  holeCards = null;
  /** So does this, which has the hand's id. */
  deal = null;
  #linked = null;

  begin(hand) {
    this.#write(fill(gettext("Hand %(number)s"), hand), "heading");
    if (!this.holeCards) return;
    const words = gettext("You are dealt %(cards)s");
    this.#write(fill(words, { cards: cardsAsText(this.holeCards) }), "board");
    speak(fill(words, { cards: this.holeCards.map(cardName).join(", ") }));
    this.holeCards = null;
  }

  add(hand, events) {
    for (const event of events) {
      this.#write(eventText(hand, event, cardsAsText), event.kind);
      speak(eventText(hand, event, (cards) => cards.map(cardName).join(", ")));
    }
    if (events.some((event) => event.kind === "win")) this.#linkToReplay(hand);
  }

  /** In a new tab, so that the player keeps their table. */
  #linkToReplay(hand) {
    if (this.deal?.number !== hand.number) return;
    const href = `${document.body.dataset.hands}${this.deal.id}/`;
    if (this.#linked?.getAttribute("href") === href) this.#linked.parentNode.remove();
    const textContent = gettext("Replay, and check the deal");
    this.#linked = Object.assign(document.createElement("a"), {
      href,
      target: "_blank",
      textContent,
    });
    this.#write(this.#linked);
  }

  #write(content, className) {
    const list = this.#list;
    const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
    const line = document.createElement("li");
    line.append(content);
    if (["heading", "board", "win"].includes(className)) line.className = className;
    list.append(line);
    if (list.children.length > LINES_KEPT) list.firstChild.remove();
    if (atEnd) list.scrollTop = list.scrollHeight;
  }
}
