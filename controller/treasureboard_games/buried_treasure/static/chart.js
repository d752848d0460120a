// The map, with its tokens, the answer to each, and the rows and columns that a player rules out.

import { art } from "../../parts/art.js";
import { el, refill, setClasses, setVariables, whenChanged } from "../../parts/dom.js";
import { createGrid } from "../../parts/grid.js";
import { translator } from "../../parts/language.js";
import { paint } from "../../parts/pieces.js";
import { capitalised } from "../../parts/words.js";
import { token } from "./pieces.js";
import { HEATS, ROWS, describeSquare, factsOf } from "./words.js";

const tr = translator(import.meta.url);
const ART = "/static/games/buried-treasure/art.svg";

export function createChart(onTap) {
  let taps = new Map();
  const tap = (square) => taps.has(square) && onTap(taps.get(square));
  const grid = createGrid(ROWS.length, tr("The map"), tap);
  const element = el("div.chart", grid.element);
  const drawPieces = new Map([...grid.squares].map(([square, node]) => [square, pieces(node)]));

  /** `suspect` is the square of a claim that has yet to be confirmed. */
  function draw(scene, actions, suspect, crossedOff) {
    const { view, players, openLids, proposed, pointedAt } = scene;
    const latest = view.digs[view.digs.length - 1]?.square;
    taps = new Map(actions.map((action) => [action.at ?? action.from, action]));
    for (const [square, node] of grid.squares) {
      const facts = factsOf(square, scene);
      drawPieces.get(square)(facts, square === suspect, players);
      setClasses(node, {
        offered: taps.has(square),
        // Where nearly every square can be tapped, ringing them all would say nothing.
        ringed: taps.has(square) && taps.size <= 8,
        latest: square === latest,
        crossed: [...square].some((card) => crossedOff.includes(card)),
        marked: [proposed, ...pointedAt, ...openLids].includes(square),
      });
      node.setAttribute("aria-label", describeSquare(square, facts, players, taps.get(square)));
    }
    grid.enterAt(view.tokens[view.turn]?.slice(-1)[0]);
    const due = scene.finishing ?? view.turn;
    if (due !== null) setVariables(element, { due: paint(players[due].colour) });
  }

  return { element, draw };
}

const hintOf = (dug) =>
  dug?.hint &&
  el(`span.chart-hint.${dug.hint}`, { "aria-hidden": true }, capitalised(HEATS[dug.hint]));

/** Returns `draw(facts, isSuspect, players)`. */
function pieces(node) {
  return whenChanged(({ owner, dug, isWrong, isTreasure }, isSuspect, players) => {
    const answer = dug && (dug.no === null ? "?" : [token(dug.no, players), tr("No")]);
    const bubble = Array.isArray(answer) ? "span.chart-answer" : "span.chart-answer.unanswered";
    refill(
      node,
      owner < 0 && dug && art("chart-hole", ART),
      owner >= 0 && token(owner, players),
      owner >= 0 && !isTreasure && el(bubble, { "aria-hidden": true }, answer),
      !isTreasure && hintOf(dug),
      isWrong && art("chart-skull", ART),
      isTreasure && art("chart-chest", ART),
      isSuspect && art("chart-cross", ART),
    );
  });
}
