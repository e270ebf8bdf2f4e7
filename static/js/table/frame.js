// What is round the table: the menu, passing notices, and the voice for screen readers.

const NOTICE_MS = 7000;

function fadeLater(notice, afterMs) {
  notice.addEventListener("click", () => notice.remove());
  setTimeout(() => notice.remove(), afterMs);
}

export function notify(text, kind = "warning", forMs = NOTICE_MS) {
  const notice = Object.assign(document.createElement("p"), {
    className: `note ${kind}`,
    textContent: text,
    role: "status",
  });
  document.getElementById("notices").append(notice);
  fadeLater(notice, forMs);
}

export function speak(text) {
  const region = document.getElementById("spoken");
  region.append(Object.assign(document.createElement("p"), { textContent: text }));
  while (region.children.length > 8) region.firstChild.remove();
}

export function setUpFrame() {
  const side = document.getElementById("side");
  document.addEventListener("click", ({ target }) => {
    if (target.id === "open-menu") {
      side.classList.add("open");
      document.getElementById("close-menu").focus();
    } else if (!side.contains(target) || target.matches("#close-menu, #sit-out")) {
      side.classList.remove("open");
    }
    if (target.matches("[data-dismiss], #reopen")) {
      document.querySelector("#host-panel .sheet").hidden = target.id !== "reopen";
      document.getElementById("reopen").hidden = target.id === "reopen";
    }
  });
  document.addEventListener(
    "keydown",
    ({ key }) => key === "Escape" && side.classList.remove("open"),
  );
  for (const notice of document.querySelectorAll("#notices > :not([id])")) {
    fadeLater(notice, NOTICE_MS);
  }
}
