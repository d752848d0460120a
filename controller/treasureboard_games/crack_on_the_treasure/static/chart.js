// The sea: its hexes, what lies on them, and the ships. Its nodes last, so that ships can glide.

import { el, refill, setClasses, setVariables, whenChanged } from "../../parts/dom.js";
import { createGrid } from "../../parts/grid.js";
import { translator } from "../../parts/language.js";
import { withShortNames } from "../../parts/names.js";
import { nameOf } from "../../parts/words.js";
import { picture, several, vessel } from "./pieces.js";
import { HEXES, LANDMARKS, bearing, doomed, isShallow } from "./sea.js";
import { crewOf, describeHex, piecesInWords } from "./words.js";

const tr = translator(import.meta.url);

export function createChart(onTap) {
  const grid = createGrid(10, tr("The sea"), onTap);
  const [course, forecast, duel] = [el("div.course"), el("p.forecast"), el("div.duel")];
  const element = el("div.sea-chart", picture("rose"), forecast, grid.element, duel);
  grid.element.append(course);
  let vessels = [];

  const hexes = new Map();
  for (const [hex, node] of grid.squares) {
    if (HEXES.has(hex)) hexes.set(hex, createHex(hex, node));
    else node.parentElement.classList.add("off-map");
  }

  const launch = whenChanged((colours) => {
    vessels.forEach((old) => old.remove());
    vessels = colours.map((colour, seat) => vessel(seat, colour));
    for (const each of vessels) each.append(picture("treasure"));
    grid.element.append(...vessels);
  });
  const drawCourse = whenChanged((path, isPlanned) => {
    course.classList.toggle("planned", isPlanned);
    refill(course, path.slice(1).map((hex, index) => leg(path[index], hex)));
  });
  const drawForecast = whenChanged((pieces) => {
    forecast.hidden = pieces.length === 0;
    refill(forecast, picture("wave"), el("b", tr("Next to sink")), piecesInWords(pieces));
  });
  const drawDuel = whenChanged((sides, isNorth) => {
    duel.hidden = sides.length === 0;
    duel.classList.toggle("south", isNorth);
    refill(duel, sides.map(duellist), picture("swords"));
  });

  function draw(scene, taps, picked) {
    const { view, players } = scene;
    const here = view.ships[view.turn]?.at;
    const planned = view.routes[picked];
    for (const [hex, drawHex] of hexes) drawHex(scene, taps.get(hex), picked);
    launch(players.map(({ colour }) => colour));
    vessels.forEach((each, seat) => moor(each, seat, scene));
    drawCourse(planned ? [here, ...planned.path] : view.wake, Boolean(planned));
    drawForecast(doomed(view));
    drawDuel(sidesOf(scene), here < "F");
    grid.enterAt(view.aiming ?? here ?? "F6");
  }

  return { element, draw };
}

/** Returns `draw(scene, action, picked)`. */
function createHex(hex, node) {
  const { piece } = HEXES.get(hex);
  const contents = el("span.contents");
  node.dataset.piece = piece;
  node.append(el("span.water"), contents);
  const drawContents = whenChanged((ground, prize, cost) => {
    setClasses(contents, { crowded: ground && prize });
    const tag = cost && el("b.cost", cost);
    refill(contents, ground && picture(ground), prize && el("span.prize", picture(prize)), tag);
  });

  return (scene, action, picked) => {
    const { view } = scene;
    const isSunken = view.sunken.includes(piece);
    setClasses(node, {
      sunken: isSunken,
      doomed: doomed(view).includes(piece),
      shallow: isShallow(hex, view),
      offered: action || hex in view.routes,
      picked: hex === picked || hex === view.aiming,
    });
    const toward = view.currents[hex];
    if (toward) setVariables(node, { bearing: `${bearing(hex, toward)}deg` });
    drawContents(!isSunken && groundOf(hex, view), prizeOf(hex, view), view.routes[hex]?.cost);
    node.setAttribute("aria-label", describeHex(hex, scene, action));
  };
}

const groundOf = (hex, view) =>
  hex === view.aiming ? "ripples" : (view.environment[hex] ?? LANDMARKS[hex]);

const prizeOf = (hex, view) =>
  view.treasure === hex && view.carrier === null ? "treasure" : view.loot[hex];

/** Ships that share a hex lie side by side. */
function moor(node, seat, { view, winners }) {
  const at = view.ships[seat]?.at;
  node.hidden = !at;
  if (!at) return;
  const company = [...view.ships.keys()].filter((other) => view.ships[other].at === at);
  const shift = (company.indexOf(seat) - (company.length - 1) / 2) * (0.9 / company.length);
  const { x, y } = HEXES.get(at);
  setVariables(node, { x: x + shift, y, size: company.length > 1 ? 0.8 : 1 });
  const due = seat === view.turn || winners.includes(seat);
  setClasses(node, { due, rich: seat === view.carrier });
}

function leg(from, to) {
  const { x, y } = HEXES.get(from);
  return setVariables(el("span"), { x, y, bearing: `${bearing(from, to)}deg` });
}

function sidesOf({ view, players }) {
  const seats = view.foe === null ? [] : [view.turn, view.foe].sort();
  const named = withShortNames(players);
  return seats.map((seat) => [seat, named[seat], view.ships[seat].crew, seat === view.turn]);
}

function duellist([seat, player, crew, isDue]) {
  return el(
    isDue ? "div.due" : "div",
    vessel(seat, player.colour),
    el("b", nameOf(player)),
    el("span.hands", { role: "img", "aria-label": crewOf(crew) }, several("crewmate", crew)),
  );
}
