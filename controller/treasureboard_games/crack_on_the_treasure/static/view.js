// Crack on the Treasure in the browser. `parts/game-types.js` describes what a game exports.

import { el, whenChanged } from "../../parts/dom.js";
import { translator } from "../../parts/language.js";
import { createChart } from "./chart.js";
import { createHelm } from "./helm.js";
import { muster, picture } from "./pieces.js";

const tr = translator(import.meta.url);

export { describe, describeWait } from "./words.js";

export const throws = ["flipper"];

export function createView(play) {
  let scene;
  /** What has been picked and not yet played: something from the pool, or a hex to sail to. */
  let picked = { element: null, hex: null };
  const chart = createChart(tap);
  const helm = createHelm(play, (element) => pick({ element }));

  function pick(change) {
    picked = { ...picked, ...change };
    draw(scene);
  }

  /** A first tap on a hex shows the route, and a second sails it. */
  function tap(hex) {
    const action = tapsOf(scene, picked.element).get(hex);
    if (action && (action.type !== "sail" || hex === picked.hex)) play(action);
    else pick({ hex: action ? hex : null });
  }

  const beginChoice = whenChanged((actions, proposed) => {
    const elements = actions.flatMap(({ element }) => element ?? []);
    const element = elements.includes(picked.element) ? picked.element : elements[0];
    picked = { element, hex: proposed };
  });

  function draw(latest) {
    scene = latest;
    beginChoice(scene.actions, scene.proposed);
    chart.draw(scene, tapsOf(scene, picked.element), picked.hex);
    helm.draw(scene, picked);
  }

  return { board: chart.element, controls: helm.element, draw };
}

function tapsOf({ actions }, element) {
  const open = actions.filter((action) => action.type !== "place" || action.element === element);
  return new Map(open.map((action) => [action.at ?? action.toward ?? action.to, action]));
}

export function standing({ view, secrets }, seat) {
  const ship = view.ships[seat] ?? secrets?.builds[seat];
  if (ship?.at === null) return el("p.muster", el("small", tr("Lost at sea")));
  if (ship) return muster(ship, view.carrier === seat && picture("treasure"));
  const building = view.built[seat] ? tr("Ship built") : tr("Building");
  return el("p.muster", el("small", view.phase === "build" ? building : tr("Charting")));
}
