// The town: roofs, signs, what is known to lie under them, and the Hunters.

import { el, refill, setClasses, setVariables, svg, whenChanged } from "../../parts/dom.js";
import { createGrid, position } from "../../parts/grid.js";
import { translator } from "../../parts/language.js";
import { pawn } from "../../parts/pieces.js";
import { middleOf, nearest } from "../../parts/shapes.js";
import { spoken } from "../../parts/words.js";
import { picture, roof, tile } from "./pieces.js";
import { describePlace, knownOf, titleOf } from "./words.js";

const tr = translator(import.meta.url);

const SIDE = 10;
const ROUND_THE_FOUNTAIN = [
  [0.02, -0.1],
  [0.02, 1.1],
  [0.62, -0.06],
  [0.62, 1.06],
  [-0.1, 0.5],
];

/**
 * @typedef {object} Pointing What a tap on the town means just now.
 * @property {Map<string, {label: string, pick: () => void}>} [places]
 * @property {boolean} [isOffTheTown] Whether the whole choice is made on the desk.
 * @property {{squares: string[], room: Set<string>, moveTo: (square: string) => void}} [site]
 */

export function createTown() {
  const roofs = svg("g");
  const ghost = svg("g.ghost");
  const signs = el("div.signs", { "aria-hidden": true });
  const grid = createGrid(SIDE, tr("The town"), (square) => taps.get(square)?.());
  const map = svg("svg.roofs", { viewBox: `0 0 ${SIDE} ${SIDE}`, "aria-hidden": true });
  const element = el("div.gold-town", grid.element);
  let taps = new Map();
  let figures;

  const course = svg("path", { d: "M0 0h.25M0 .125h.25M.06 0v.125M.19 .125v.125" });
  const pattern = { id: "courses", width: 0.25, height: 0.25, patternUnits: "userSpaceOnUse" };
  map.append(svg("pattern", pattern, course), roofs, ghost);
  grid.element.prepend(map, signs);
  grid.element.addEventListener("pointermove", ({ buttons, clientX, clientY }) => {
    if (!buttons || !element.classList.contains("placing")) return;
    taps.get(document.elementFromPoint(clientX, clientY)?.dataset.square)?.();
  });

  const build = whenChanged((plots) => refill(roofs, plots.map((plot) => roof(...plot))));
  const drawGhost = whenChanged((place, squares) => refill(ghost, squares && roof(place, squares)));
  const drawSigns = whenChanged((town, known, lock, players) =>
    refill(
      signs,
      town.map((plot, index) => signsOf(plot, known[index], plot.place === lock, players)),
    ),
  );
  const setOutHunters = whenChanged((colours) => {
    figures?.forEach((figure) => figure.remove());
    figures = colours.map((colour, seat) => pawn(seat, colour));
    grid.element.append(...figures);
  });

  /** @param {Pointing} pointing */
  function draw(scene, { places = new Map(), site, isOffTheTown }) {
    const { view, players } = scene;
    build(view.town.map(({ place, squares }) => [place, squares]));
    for (const node of roofs.children) {
      const { place } = node.dataset;
      setClasses(node, { offered: places.has(place), searched: place === view.searching });
    }
    drawGhost(view.placing, site?.squares);
    const known = view.town.map(({ place }) => knownOf(place, scene));
    drawSigns(view.town, known, view.lock, players);
    setOutHunters(players.map(({ colour }) => colour));
    figures.forEach((figure, seat) => stand(figure, seat, scene));
    drawSquares(scene, places, site);
    setClasses(element, { placing: site, pointing: places.size > 0, aside: isOffTheTown });
  }

  function drawSquares(scene, places, site) {
    const plots = scene.view.town.flatMap((plot) => plot.squares.map((square) => [square, plot]));
    const plotAt = new Map(plots);
    taps = new Map();
    for (const [square, node] of grid.squares) {
      const plot = plotAt.get(square);
      const offer = plot ? places.get(plot.place) : offerOfSite(square, site);
      if (offer) taps.set(square, offer.pick);
      const facts = [square, plot && describePlace(plot, scene)];
      node.setAttribute("aria-label", spoken(facts, offer?.label));
      setClasses(node, { offered: offer, free: !plot, pointed: scene.pointedAt.includes(square) });
    }
    grid.enterAt([...taps.keys()][0]);
  }

  return { element, draw };
}

function offerOfSite(square, site) {
  if (!site?.room.has(square)) return null;
  const isUnder = site.squares.includes(square);
  const label = isUnder ? tr("Under your building") : tr("Bring your building here");
  return { label, pick: () => site.moveTo(square) };
}

/** Share out a building's five cells: two for its name, and one each for the rest. */
function roomsOf(squares) {
  const cells = squares.map(position);
  const after = ([row, column], down) =>
    cells.find((cell) => cell[0] === row + down && cell[1] === column + 1 - down);
  const down = cells.some((cell) => after(cell, 0)) ? 0 : 1;
  const name = nearest(
    cells.filter((cell) => after(cell, down)),
    middleOf(cells),
    ([row, column]) => [row + down / 2, column + (1 - down) / 2],
  );
  const others = cells.filter((cell) => cell !== name && cell !== after(name, down));
  const sign = nearest(others, name);
  const [pile, door] = others.filter((cell) => cell !== sign);
  return { name, down, sign, pile, door };
}

const at = ([row, column], node) => setVariables(node, { row, column });

function signsOf({ place, squares, tiles, pool }, known, isLocked, players) {
  const pile = pileOf(tiles, known, players);
  if (place === "square") {
    const [row, column] = position(squares[0]);
    return [
      at([row + 0.25, column + 0.5], el("span.fountain", picture("fountain"))),
      at([row + 1, column + 0.5], pile),
    ];
  }
  const rooms = roomsOf(squares);
  const left = Array.from({ length: pool }, () => el("i"));
  return [
    at(rooms.name, el(rooms.down ? "span.plate.down" : "span.plate", el("b", titleOf(place)))),
    at(rooms.sign, el("span.sign", { "data-place": place }, picture(place), el("span", left))),
    at(rooms.pile, pile),
    isLocked && at(rooms.door, el("span.padlock", picture("lock"))),
  ];
}

function pileOf(size, { tiles, id, stale }, players) {
  const shown = (tiles ?? []).map((kind) => tile(kind, players));
  if (!tiles && size > 0) shown.push(el("span.chit.face-down", size));
  if (id) shown.push(tile(id, players));
  const across = Math.ceil(Math.sqrt(shown.length));
  const pile = setVariables(el("span.cache", shown), { across });
  setClasses(pile, { stale, unknown: !tiles && !id });
  return pile;
}

function stand(figure, seat, { view, winners }) {
  const { place, squares } = view.town.find((plot) => plot.place === view.hunters[seat]);
  const corner = position(squares[0]);
  const [row, column] =
    place === "square"
      ? ROUND_THE_FOUNTAIN[seat].map((shift, axis) => corner[axis] + shift)
      : roomsOf(squares).door;
  setVariables(figure, { row, column, size: place === "square" ? 0.9 : 1.15 });
  setClasses(figure, { due: seat === view.turn || winners.includes(seat) });
}
