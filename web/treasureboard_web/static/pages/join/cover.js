// One device, several seats: the cover that goes between them, and the way back under it.

import { headingOf } from "../../parts/call.js";
import { button, byId, el, refill, setText, whenChanged } from "../../parts/dom.js";
import { dueOf } from "../../parts/games.js";
import { tr } from "../../parts/language.js";
import { withShortNames } from "../../parts/names.js";
import { pawn } from "../../parts/pieces.js";
import { nameOf } from "../../parts/words.js";
import { pocket } from "./pocket.js";

const heldSeats = () => pocket.held.map(({ seat }) => seat);
const peopleDue = (match) => dueOf(match).filter((seat) => !match.players[seat].bot);

/** Returns `draw(match)`. It is given only what a spectator may know. */
export function mountCover(onLift) {
  const draw = whenChanged((seats, due, players, heading) => {
    const next = seats.find((seat) => due.includes(seat));
    const offer = (seat) =>
      el(
        `button.seat.${due.includes(seat) ? "gold" : "plain"}`,
        { type: "button", onclick: () => onLift(seat) },
        pawn(seat, players[seat].colour),
        tr("I am {name}", { name: nameOf(players[seat]) }),
      );
    const passing = next !== undefined && tr("Pass to {name}", { name: nameOf(players[next]) });
    setText(byId("cover-title"), passing || heading);
    refill(byId("holders"), seats.map(offer));
  });

  return (match) => draw(heldSeats(), peopleDue(match), match.players, headingOf(match));
}

/**
 * Returns `draw(match, seat)`. The cover never falls by itself when a turn ends, because
 * the last move may have shown its player something that they still have to read.
 */
export function mountPassing(root, onCover) {
  const draw = whenChanged((next) => {
    root.classList.toggle("due", Boolean(next));
    const label = next
      ? tr("Hide, and pass to {name}", { name: nameOf(next) })
      : tr("Hide my screen");
    refill(root, button(label, onCover, next ? "gold.large" : "plain"));
  });

  return (match, seat) => {
    const { players, over } = match;
    const due = peopleDue(match);
    const next = due.includes(seat) ? undefined : heldSeats().find((other) => due.includes(other));
    root.hidden = !pocket.shared || over;
    draw(withShortNames(players)[next]);
  };
}
