// Plays the server's messages in order, taking time over the end of a hand.

import { guideToSeat } from "../seat-guide.js";
import { markAllIns } from "./all-ins.js";
import { CashBar } from "./cash-bar.js";
import { Felt } from "./felt.js";
import { notify, speak } from "./frame.js";
import { HandLog } from "./hand-log.js";
import { arrivalText, holdingText } from "./phrases.js";
import { play } from "./sounds.js";
import { TournamentBar } from "./tournament-bar.js";

// tables/pace.py waits these same times before it deals again.
const RUN_OUT_MS_A_STREET = 1300;
const SIDE_POT_MS = 1000;
const SHOWDOWN_MS = 2500;
const WIN_MS = 1200;
// Other feeds may overtake the hand that caused their news, and give its ending away.
const OTHER_FEEDS = ["seated", "tournament", "rank", "cash"];
const OTHER_FEEDS_DELAY_MS = 300;

export class Stage {
  #table;
  #controls;
  #felt = new Felt();
  #log = new HandLog();
  #tournamentBar = new TournamentBar();
  #cashBar = new CashBar();
  #queue = [];
  #busy = false;
  #skipPause = null;
  /** Everything that is on the screen. `paid` counts the pots that have been pushed. */
  #view;

  constructor(table, member, controls) {
    this.#table = table;
    this.#controls = controls;
    this.#view = {
      member,
      seats: null,
      hand: null,
      mine: null,
      events: [],
      board: 0,
      paid: 0,
      disconnected: [],
    };
    document.addEventListener("preferences", () => this.#draw());
  }

  hear(message) {
    // The odds are for the run-out that is being played now, so they cannot queue behind it.
    if (message.type === "odds") {
      this.#view.odds = message;
      this.#draw();
      return;
    }
    const late = OTHER_FEEDS.includes(message.type) && this.#view.seats;
    if (late) setTimeout(() => this.#enqueue(message), OTHER_FEEDS_DELAY_MS);
    else this.#enqueue(message);
  }

  async #enqueue(message) {
    this.#queue.push(message);
    if (this.#nextHandWaits()) this.#skipPause?.();
    if (this.#busy) return;
    this.#busy = true;
    try {
      while (this.#queue.length) await this.#play(this.#queue.shift());
    } finally {
      this.#busy = false;
    }
  }

  async #play(message) {
    const view = this.#view;
    if (message.type === "hand") await this.#playHand(message);
    else if (message.type === "deal") this.#log.deal = message;
    else if (message.type === "cards") this.#takeCards(message);
    else if (message.type === "seated") this.#followSeat(message.seats);
    else if (message.type === "tournament") view.tournament = this.#tournamentBar.take(message);
    else if (message.type === "cash") view.cash = this.#cashBar.take(message);
    else if (message.type === "rank") view.rank = message.rank;
    else if (message.type === "presence") view.disconnected = message.disconnected;
    else if (message.type === "seats" && message.version >= (view.seats?.version ?? 0)) {
      view.seats = message;
      if (message.hand === null) view.hand = null;
    }
    if (!["deal", "cards"].includes(message.type)) this.#draw();
  }

  #takeCards(message) {
    const view = this.#view;
    if (view.mine?.number !== message.number) this.#log.holeCards = message.cards;
    view.mine = message;
  }

  async #playHand(hand) {
    const view = this.#view;
    const before = view.hand?.number === hand.number ? view.hand : null;
    if (hand.number < view.hand?.number || hand.sequence <= before?.sequence) return;
    const witnessed = hand.number - view.hand?.number <= 1 || hand.sequence === 0;
    const known = before ? view.events : [];
    const news = markAllIns(hand.events.slice(known.length - hand.events_from), hand.players);
    if (!before) this.#log.begin(hand);
    view.events = [...known, ...news];
    view.hand = hand;

    const gathers = hand.result || news.some((event) => event.kind === "board");
    if (gathers && before && !before.result) this.#felt.gatherBets(news);
    if (hand.result && !before?.result && witnessed) {
      await this.#playEnding(hand, news, before?.board.length ?? 0);
    } else {
      Object.assign(view, { board: hand.board.length, paid: hand.result?.pots.length ?? 0 });
      this.#log.add(hand, news);
      if (witnessed) play(news.at(-1)?.kind);
      if (gathers && !hand.result) this.#sayHolding();
    }
  }

  #sayHolding() {
    const { hand, mine } = this.#view;
    const me = hand.players.find((player) => player.seat === mine?.seat);
    if (mine?.number === hand.number && mine.best && !me.folded) speak(holdingText(mine.best));
  }

  async #playEnding(hand, news, board) {
    const view = this.#view;
    Object.assign(view, { board, paid: 0 });
    for (const event of news) {
      if (event.kind === "board") {
        await this.#drawAndPause(RUN_OUT_MS_A_STREET);
        view.board = event.cards;
      }
      if (event.kind !== "win") play(event.kind);
      this.#log.add(hand, [event]);
    }
    const showdown = hand.result.hands.length > 0;
    if (showdown) await this.#drawAndPause(600);
    for (const pot of hand.result.pots) {
      view.paid += 1;
      this.#felt.pushPot(pot);
      const me = hand.players.find((player) => player.member === view.member);
      if (pot.winners.some((winner) => winner.seat === me?.seat)) play("win");
      const last = view.paid === hand.result.pots.length;
      await this.#drawAndPause(last ? (showdown ? SHOWDOWN_MS : WIN_MS) : SIDE_POT_MS);
    }
  }

  async #drawAndPause(milliseconds) {
    this.#draw();
    if (document.hidden || this.#nextHandWaits()) return;
    await new Promise((resolve) => {
      this.#skipPause = resolve;
      setTimeout(resolve, milliseconds);
    });
  }

  #nextHandWaits() {
    return this.#queue.some(
      (each) => each.type === "hand" && each.number > this.#view.hand?.number,
    );
  }

  #followSeat(seats) {
    const arrived = guideToSeat(seats, this.#table);
    if (arrived && arrived.arrival !== "drawn") notify(arrivalText(arrived), "warning", 12_000);
  }

  #draw() {
    const view = this.#view;
    if (!view.seats) return;
    document.getElementById("halted").hidden = view.seats.status !== "halted";
    this.#felt.draw(view);
    this.#controls.draw(view);
    this.#tournamentBar.draw(view);
    this.#cashBar.draw(view);
  }
}
