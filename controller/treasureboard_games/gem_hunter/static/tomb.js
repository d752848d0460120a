// The floor of the tomb. A tile that is face down leaves nothing of its face in the page.

import { art } from "../../parts/art.js";
import { el, refill, setClasses, setVariables, whenChanged } from "../../parts/dom.js";
import { createGrid, standPawns } from "../../parts/grid.js";
import { drawHint } from "../../parts/hints.js";
import { translator } from "../../parts/language.js";
import { crownedPawn, paint } from "../../parts/pieces.js";
import { describeSquare } from "./words.js";

const tr = translator(import.meta.url);
const ART = "/static/games/gem-hunter/art.svg";
const JEWELS = ["#19b8d4", "#e5384f", "#24b862", "#a463ee", "#f5a31a"];

/** Gems differ in colour only to please the eye. `taken` is one that has been collected. */
export function pictureOf(tile, square) {
  const picture = art(`tomb-${tile === "taken" ? "gem" : tile}`, ART);
  const shade = square.charCodeAt(0) * 2 + Number(square.slice(1)) - 1;
  return setVariables(picture, { jewel: JEWELS[shade % JEWELS.length] });
}

export function createTomb(play) {
  const element = el("div.tomb");
  let grid;
  let figures;
  let drawFaces;
  let taps = new Map();

  // Until the first tile is turned, the grid may still change with the tray.
  const layOut = whenChanged((rows, columns, colours) => {
    const tap = (square) => taps.has(square) && play(taps.get(square));
    grid = createGrid(columns, tr("The tomb"), tap, rows);
    drawFaces = new Map([...grid.squares].map(([square, node]) => [square, slab(node, square)]));
    figures = colours.map((colour, seat) => crownedPawn(seat, colour));
    grid.element.append(...figures);
    const longest = Math.max(rows, columns);
    setVariables(element, { wide: columns / longest, deep: rows / longest });
    refill(element, grid.element);
  });

  function draw(scene) {
    const { view, players, winners, openLids, proposed, pointedAt } = scene;
    layOut(
      view.rows,
      view.columns,
      players.map(({ colour }) => colour),
    );
    taps = new Map(scene.actions.filter(({ to }) => to).map((action) => [action.to, action]));
    const ringed = ringedTiles(scene);
    for (const [square, node] of grid.squares) {
      drawFaces.get(square)(...faceOf(square, scene));
      drawHint(node, view.hints[square]);
      setClasses(node, {
        offered: taps.has(square),
        reached: ringed.includes(square),
        glinting: view.glints.includes(square),
        lifted: openLids.includes(square),
        marked: square === proposed || square === view.aim || pointedAt.includes(square),
      });
      node.setAttribute("aria-label", describeSquare(square, scene, taps.get(square)));
    }
    standPawns(figures, view.pawns, [view.turned?.square]);
    const due = scene.finishing ?? view.turn;
    figures.forEach((figure, seat) =>
      setClasses(figure, {
        due: seat === due,
        stuck: view.skips[seat],
        winner: winners.includes(seat),
      }),
    );
    grid.enterAt(view.pawns[view.turn]);
    if (due !== null) setVariables(element, { due: paint(players[due].colour) });
  }

  return { element, draw };
}

/** On the board, a move onto a rival is made by lifting the lid of a tile beside them. */
function ringedTiles({ view, onBoard }) {
  // On entering, every tile is within reach, and ringing them all would say nothing.
  if (view.phase === "enter") return [];
  if (!onBoard) return view.reach;
  return view.reach
    .flatMap((square) => (view.pawns.includes(square) ? around(square) : square))
    .filter((square) => !view.pawns.includes(square));
}

/** The three by three tiles with this one in the middle. Some may lie off the tomb. */
function around(square) {
  const [row, column] = [square.charCodeAt(0), Number(square.slice(1))];
  const at = (down, across) => String.fromCharCode(row + down) + (column + across);
  return [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => at(down, across)));
}

/** The tile to draw, if any, and how it comes to be seen. */
function faceOf(square, { view, secrets }) {
  const known = view.face_up[square];
  if (square === view.turned?.square) {
    return [known === "gem" && view.turned.gems === 0 ? "taken" : view.turned.tile, "turned"];
  }
  if (known) return [known === "gem" ? "taken" : known, "up"];
  return [secrets?.tiles[square] ?? null, "down"];
}

/** Returns `draw(tile, lying)`. */
function slab(node, square) {
  return whenChanged((tile, lying) => {
    const face = tile && (lying !== "down" || tile !== "empty") && pictureOf(tile, square);
    node.dataset.lying = lying;
    refill(
      node,
      el("span.slab", { "data-tile": tile ?? "" }, face || art("tomb-back", ART)),
      art("tomb-glint", ART),
    );
  });
}
