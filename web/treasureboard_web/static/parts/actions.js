// The row of buttons in a game's controls.

import { button, el, refill, whenChanged } from "./dom.js";
import { tr } from "./language.js";

export const actionRow = () =>
  el("div.buttons.controls", { role: "group", "aria-label": tr("Your actions") });

/** A row whose buttons play at once. `draw` takes a list of `{ label, action, isUsual }`. */
export function createActions(play) {
  const element = actionRow();
  const offer = ({ label, action, isUsual }) =>
    button(label, () => play(action), isUsual ? "gold" : "plain");
  return { element, draw: whenChanged((offers) => refill(element, offers.map(offer))) };
}
