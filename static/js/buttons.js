// Small behaviours that any page asks for with a data attribute.

import { gettext } from "./words.js";

const SECOND_PRESS_MS = 2000;
const pressedAt = new WeakMap();

document.addEventListener("submit", (event) => {
  const form = event.target;
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  const doubled = performance.now() - (pressedAt.get(form) ?? -Infinity) < SECOND_PRESS_MS;
  if (doubled || (question && !confirm(question))) event.preventDefault();
  else pressedAt.set(form, performance.now());
});

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const box = document.getElementById(button.dataset.copy);
  box.select();
  // Pages served over plain HTTP get no clipboard object.
  if (navigator.clipboard) await navigator.clipboard.writeText(box.value);
  else document.execCommand("copy");
  button.textContent = gettext("Copied");
});
