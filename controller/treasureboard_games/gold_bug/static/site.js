// Finding a site for a building. It only ever stands where it may, so it snaps as it moves.

import { button, el } from "../../parts/dom.js";
import { position } from "../../parts/grid.js";
import { translator } from "../../parts/language.js";
import { cornered, flipped, middleOf, nearest, turned } from "../../parts/shapes.js";
import { the } from "./words.js";

const tr = translator(import.meta.url);

const MIDDLE_OF_TOWN = [4.5, 4.5];
const QUARTER_TURNS = [1, 2, 3, 0];

/** `actions` are all the legal placings. */
export function chooseSite(actions, place, play, redraw) {
  const sites = actions.map((action) => {
    const cells = action.squares.map(position);
    return { action, middle: middleOf(cells), shape: cornered(cells) };
  });
  const room = new Set(actions.flatMap(({ squares }) => squares));
  const closest = (some, cell) => nearest(some, cell, ({ middle }) => middle);
  const shaped = (shape, some = sites) => some.filter((each) => `${each.shape}` === `${shape}`);
  let site = closest(sites, MIDDLE_OF_TOWN);

  function goTo(next) {
    if (!next || next === site) return;
    site = next;
    redraw();
  }

  /** It keeps its way round if it can, and turns to fit if it cannot. */
  function moveTo(square) {
    const over = sites.filter(({ action }) => action.squares.includes(square));
    goTo(closest(shaped(site.shape, over), position(square)) ?? closest(over, position(square)));
  }

  /** A way round that fits nowhere is skipped. */
  function firstToFit(shape, turns) {
    const ways = [shape, turned(shape), turned(turned(shape)), turned(turned(turned(shape)))];
    return turns.map((turn) => closest(shaped(ways[turn]), site.middle)).find(Boolean);
  }

  const turn = () => firstToFit(site.shape, QUARTER_TURNS);
  const flip = () => firstToFit(flipped(site.shape), [0, ...QUARTER_TURNS]);

  /** It stays when it would do nothing, so that Place it here never slides under a finger. */
  function way(label, next) {
    const node = button(label, () => goTo(next));
    node.setAttribute("aria-disabled", !next || next === site);
    return node;
  }

  const whereItIs = () => tr("It is on {squares}.", { squares: site.action.squares.join(", ") });

  return () => ({
    question: tr("Tap or drag to move {place}.", { place: the(place) }),
    site: { squares: site.action.squares, room, moveTo },
    offers: [
      el("p.unseen", { role: "status" }, whereItIs()),
      way(tr.within("a building", "Turn"), turn()),
      way(tr("Flip"), flip()),
      button(tr("Place it here"), () => play(site.action), "gold"),
    ],
  });
}
