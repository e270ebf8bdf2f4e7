// A cash game's blinds at the top, and when to fetch the player's own panel again.

import { fill, gettext, ngettext } from "../words.js";
import { call, stopCalling } from "./attention.js";
import { notify } from "./frame.js";
import { blindsText, handsLeftText } from "./phrases.js";

export class CashBar {
  #last = null;
  #panelShows = null;

  #seatIsKept = false;

  constructor() {
    document.addEventListener("htmx:afterSwap", () => this.#tellOfKeptSeat());
  }

  /** Says what has changed, and returns the newest view of the game. */
  take(game) {
    const last = this.#last;
    if (game.version < last?.version) return last;
    // Closing the table in mid-hand leaves one hand too, and nobody has called three.
    if (game.hands_left > 1 && !last?.hands_left) {
      notify(gettext("The last three hands have been called."));
    }
    this.#last = game;
    return game;
  }

  draw(view) {
    const game = this.#last;
    if (!game) return;
    const blinds = fill(gettext("Blinds %(blinds)s"), { blinds: blindsText(game) });
    document.getElementById("level").textContent = blinds;
    document.getElementById("field").textContent = game.open ? this.#outlook(game) : "";
    this.#refreshPanel(view, game);
  }

  // Someone on the waiting list is probably looking at something else.
  #tellOfKeptSeat() {
    const kept = Boolean(document.querySelector("[data-seat-is-kept]"));
    if (kept && !this.#seatIsKept) call(gettext("A seat is kept for you"));
    else if (!kept && this.#seatIsKept) stopCalling();
    this.#seatIsKept = kept;
  }

  #outlook(game) {
    if (game.hands_left) return handsLeftText(game);
    const words = ngettext("%(waiting)s waiting", "%(waiting)s waiting", game.waiting);
    return game.waiting ? fill(words, game) : "";
  }

  #refreshPanel(view, game) {
    const seat = view.seats.seats.find((each) => each.member === view.member);
    const mine = seat && [seat.absent, seat.leaving, seat.owes_blind, seat.stack === 0];
    const shows = JSON.stringify([game.version, mine]);
    if (shows !== this.#panelShows) document.body.dispatchEvent(new Event("changed"));
    this.#panelShows = shows;
  }
}
