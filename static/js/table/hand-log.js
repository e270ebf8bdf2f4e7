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
  }

  #write(textContent, className) {
    const list = this.#list;
    const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
    const line = Object.assign(document.createElement("li"), { textContent });
    if (["heading", "board", "win"].includes(className)) line.className = className;
    list.append(line);
    if (list.children.length > LINES_KEPT) list.firstChild.remove();
    if (atEnd) list.scrollTop = list.scrollHeight;
  }
}
