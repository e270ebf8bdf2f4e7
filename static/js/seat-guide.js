// Takes a player to a seat that is new to them, once. After that they may wander.

const KEY = "kareta.seats-visited";
const keyOf = (seat) => `${seat.id}@${seat.table}`;

function visited() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? [];
  } catch {
    return [];
  }
}

function remember(keys) {
  try {
    localStorage.setItem(KEY, JSON.stringify(keys));
  } catch {
    // Storage is switched off: the player is then taken to their seat from every page.
  }
}

/** Returns the seat at this table if the player has only just come to it. */
export function guideToSeat(seats, thisTable = null) {
  const before = visited();
  const here = seats.find((seat) => seat.table === thisTable);
  const known = seats.filter((seat) => seat === here || before.includes(keyOf(seat)));
  remember(known.map(keyOf));

  const unvisited = seats.find((seat) => !known.includes(seat));
  if (unvisited) location.assign(unvisited.url);

  const elsewhere = seats.find((seat) => seat !== here);
  const banner = document.getElementById("seat-banner");
  banner.hidden = !elsewhere;
  if (elsewhere) banner.href = elsewhere.url;
  return here && !before.includes(keyOf(here)) ? here : null;
}
