// Faults in the equipment, folded away because play goes on around them.

import { button, el, refill, setText, whenChanged } from "./dom.js";
import { tr } from "./language.js";
import { attempt } from "./service.js";

const REMEDIES = {
  flaky_reed: { sensor: "reed", aside: true },
  flaky_hall: { sensor: "hall", aside: true },
  reed_aside: { sensor: "reed", aside: false },
  hall_aside: { sensor: "hall", aside: false },
};

/** Returns `draw(state)`. */
export function mountFaults(root) {
  const summary = el("summary");
  const list = el("ul.paper");
  root.classList.add("equipment");
  root.append(el("details", summary, list));

  const draw = whenChanged((faults, host) => {
    root.hidden = faults.length === 0;
    root.parentElement.classList.toggle("with-faults", !root.hidden);
    setText(summary, tr.plural("{n} fault", "{n} faults", faults.length));
    const anyAside = faults.some(({ code }) => REMEDIES[code]?.aside === false);
    const takeAllBack = () => attempt("DELETE", "/api/sensors");
    refill(
      list,
      faults.map((fault) => el("li", el("p", fault.text), host && remedies(fault))),
      host && anyAside && el("li", button(tr("Take every sensor back"), takeAllBack)),
    );
  });

  return ({ board, you }) => draw(board.faults, you.host);
}

function remedies({ code, squares }) {
  const remedy = REMEDIES[code];
  if (!remedy) return null;
  const label = (square) =>
    remedy.aside ? tr("Set {square} aside", { square }) : tr("Take {square} back", { square });
  const offer = (square) =>
    button(label(square), () => attempt("POST", "/api/sensors", { square, ...remedy }));
  return el("div.buttons", squares.map(offer));
}
