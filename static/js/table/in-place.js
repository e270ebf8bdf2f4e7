// Sends a form without leaving the table, since the player may be in the middle of a hand.

import { closeSide, notify } from "./frame.js";

// By address, since a refresh replaces a form with one that has a new key.
const unanswered = new Set();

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
  if (unanswered.has(action)) return;
  unanswered.add(action);
  // A refresh meanwhile replaces the form, and carries what was typed over to the new one.
  const fields = [...form.elements];
  const body = new FormData(form);
  const notices = await noticesAfter(action, body).catch(() => null);
  unanswered.delete(action);
  if (!notices) {
    // The browser shows what went wrong. The same fields are harmless to send twice.
    sendAsPage(action, body);
    return;
  }
  for (const field of fields) field.form.reset();
  closeSide();
  for (const notice of notices.querySelectorAll(":scope > :not([id])")) {
    notify(notice.textContent, notice.classList[1]);
  }
  document.body.dispatchEvent(new Event("changed"));
});
