// The beach: lids, homes, marks and pawns. Its nodes last, so that changes can be animated.

import { art } from "../../parts/art.js";
import { el, refill, setClasses, setVariables, whenChanged } from "../../parts/dom.js";
import { createGrid, standPawns } from "../../parts/grid.js";
import { drawHint } from "../../parts/hints.js";
import { translator } from "../../parts/language.js";
import { crownedPawn, emblem, paint, well } from "../../parts/pieces.js";
import { describeSquare } from "./words.js";

const tr = translator(import.meta.url);
const ART = "/static/games/treasure-hunt/art.svg";

export function createBeach(play) {
  const element = el("div.beach");
  let grid;
  let figures;
  let drawHoards;
  let taps = new Map();

  // Until the shake, the side may still change with the tray, and the homes with it.
  const layOut = whenChanged((side, homes, colours) => {
    const tap = (square) => taps.has(square) && play(taps.get(square));
    grid = createGrid(side, tr("The beach"), tap);
    for (const node of grid.squares.values()) {
      node.append(...well(), el("span.mark", art("spade", ART), art("coin")));
    }
    drawHoards = homes.map((square, seat) =>
      buildHome(grid.squares.get(square), seat, colours[seat]),
    );
    figures = colours.map((colour, seat) => crownedPawn(seat, colour));
    for (const figure of figures) figure.append(art("coin"));
    grid.element.append(...figures);
    refill(element, grid.element);
  });

  function draw(scene) {
    const { view, players, winners, openLids, proposed } = scene;
    layOut(
      view.side,
      view.homes,
      players.map(({ colour }) => colour),
    );
    taps = tapsOf(scene);
    const shown = [view.digging, ...(view.left_buried ?? [])];
    for (const [square, node] of grid.squares) {
      drawSquare(node, square, scene, shown.includes(square), taps.get(square));
    }
    drawHoards.forEach((drawHoard, seat) => drawHoard(view.banked[seat]));
    const places = view.pawns.map((square, seat) => (seat === view.turn && proposed) || square);
    standPawns(figures, places, [...shown, ...openLids]);
    figures.forEach((figure, seat) =>
      setClasses(figure, {
        due: seat === (scene.finishing ?? view.turn),
        undecided: places[seat] !== view.pawns[seat],
        carrying: view.carrying[seat],
        winner: winners.includes(seat),
      }),
    );
    grid.enterAt(view.pawns[view.turn]);
    if (view.turn !== null) setVariables(element, { due: paint(players[view.turn].colour) });
  }

  return { element, draw };
}

/** A lid that is off without being `shown` is a peek, and what lies under it stays dark. */
function drawSquare(node, square, scene, shown, action) {
  const { view, openLids, pointedAt } = scene;
  const dug = view.dug[square];
  setClasses(node, {
    open: shown || openLids.includes(square),
    shown,
    rich: shown && (dug === "coin" || view.left_buried?.includes(square)),
    offered: action,
    reached: view.reach.includes(square),
    // On the board a glowing ring says that the lid may be lifted, and nobody digs on a home.
    undiggable: scene.onBoard && view.homes.includes(square),
    buried: scene.secrets?.coins.includes(square),
    pointed: pointedAt.includes(square),
  });
  node.dataset.dug = dug ?? "";
  drawHint(node, view.hints[square]);
  node.setAttribute("aria-label", describeSquare(square, scene, action));
}

/** What a tap on each square does. The pawn's own square digs, takes, or makes the only steal. */
function tapsOf({ view, actions }) {
  const ofType = (wanted) => actions.filter(({ type }) => type === wanted);
  const taps = new Map(ofType("move").map((move) => [move.to, move]));
  const steals = ofType("steal");
  const [here, rival] = steals.length > 0 ? steals : [...ofType("dig"), ...ofType("take")];
  if (here && !rival) taps.set(view.pawns[view.turn], here);
  return taps;
}

/** Returns `draw(banked)`. */
function buildHome(node, seat, colour) {
  const hoard = el("span.banked");
  node.classList.add("home");
  node.prepend(el("span.mat", art("chest", ART), emblem(seat)));
  node.append(hoard);
  setVariables(node, { seat: paint(colour) });
  return whenChanged((banked) => refill(hoard, banked > 0 && [art("blank"), el("b", banked)]));
}
