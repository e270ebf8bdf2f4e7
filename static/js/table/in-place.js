// Sends a form without leaving the table, since the player may be in the middle of a hand.

import { closeSide, notify } from "./frame.js";

async function noticesAfter(form) {
  const answer = await fetch(form.action, { method: "POST", body: new FormData(form) });
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  return page.getElementById("notices");
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (event.defaultPrevented || !form.matches("[data-in-place]")) return;
  event.preventDefault();
  // A refresh meanwhile replaces the form, and carries what was typed over to the new one.
  const fields = [...form.elements];
  const notices = await noticesAfter(form).catch(() => null);
  if (!notices) {
    // The browser shows what went wrong. Each of these forms is harmless to send twice.
    form.submit();
    return;
  }
  for (const field of fields) field.form.reset();
  closeSide();
  for (const notice of notices.querySelectorAll(":scope > :not([id])")) {
    notify(notice.textContent, notice.classList[1]);
  }
  document.body.dispatchEvent(new Event("changed"));
});
