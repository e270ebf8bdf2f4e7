// Every page but the table.

import "./buttons.js";
import "./forms.js";
import { Connection } from "./connection.js";
import { showCountdowns } from "./play-time.js";
import { guideToSeat } from "./seat-guide.js";

// In a large field something changes all the time, and each refresh is a page for the server.
const REFRESH_AT_MOST_EVERY_MS = 1500;
let refreshedAt = -Infinity;
let pending = false;

function refreshSoon() {
  const wait = refreshedAt + REFRESH_AT_MOST_EVERY_MS - performance.now();
  if (pending) return;
  pending = true;
  setTimeout(() => {
    pending = false;
    refreshedAt = performance.now();
    document.body.dispatchEvent(new Event("changed"));
  }, wait);
}

function hear(message) {
  if (message.type === "seated") {
    guideToSeat(message.seats);
    return;
  }
  const page = document.querySelector("[data-version]");
  if (!page || message.version === Number(page.dataset.version)) return;
  // Parts of the page outside the live ones depend on the status.
  if (message.status && message.status !== page.dataset.status) setTimeout(reload, 500);
  else refreshSoon();
}

let leaving = false;
addEventListener("beforeunload", () => {
  leaving = true;
});

function reload() {
  if (!leaving) location.replace(location.pathname);
}

document.addEventListener("htmx:afterSwap", showCountdowns);
if (document.body.dataset.socket) new Connection(document.body.dataset.socket, hear);
