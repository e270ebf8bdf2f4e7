// Sends a form without leaving the table, since the player may be in the middle of a hand.

import { closeSide, notify } from "./frame.js";

// What was sent, by address. A refresh gives a form a new key, so a second press must send these
// fields again: the server acts on them once.
const unanswered = new Map();
addEventListener("pageshow", () => unanswered.clear());

async function noticesAfter(action, body) {
  const answer = await fetch(action, { method: "POST", body });
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  return page.getElementById("notices");
}

function sendAsPage(action, body) {
  const form = Object.assign(document.createElement("form"), { action, method: "post" });
  for (const [name, value] of body) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  document.body.append(form);
  form.submit();
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (event.defaultPrevented || !form.matches("[data-in-place]")) return;
  event.preventDefault();
  const { action } = form;
  // A refresh meanwhile replaces the form, and carries what was typed over to the new one.
  const fields = [...form.elements];
  const body = unanswered.get(action) ?? new FormData(form);
  unanswered.set(action, body);
  const notices = await noticesAfter(action, body).catch(() => null);
  if (unanswered.get(action) !== body) return; // another press got its answer first
  if (!notices) {
    sendAsPage(action, body); // for the browser to show what went wrong
    return;
  }
  unanswered.delete(action);
  for (const field of fields) field.form.reset();
  closeSide();
  for (const notice of notices.querySelectorAll(":scope > :not([id])")) {
    notify(notice.textContent, notice.classList[1]);
  }
  document.body.dispatchEvent(new Event("changed"));
});
