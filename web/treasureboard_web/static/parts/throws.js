// The direction die and the coin flipper. Each moves for as long as its face is null.

import { art } from "./art.js";
import { el, refill, setText, whenChanged } from "./dom.js";
import { tr } from "./language.js";
import { COMPASS, capitalised, faceMark, faceName } from "./words.js";

export const THINGS = ["die", "flipper"];
const OTHER_FACES = ["N", "E", "S", "W", "1"];

/** What a match shows: what its game asks for, and anything else from its first throw on. */
export function throwsOf({ board, match }, game) {
  const isUsed = (thing) => game.throws?.includes(thing) || match.thrown.includes(thing);
  return THINGS.filter((thing) => isUsed(thing) || board[thing] === null);
}

/**
 * Returns `draw(board, wanted, thrown)`, which shows both unless told which. One that is not among
 * `thrown` shows no face. By default, that is one whose count of throws on the board is 0.
 */
export function mountThrows(root) {
  const cube = el("div.cube", dieFace("1"), OTHER_FACES.map(dieFace));
  const disc = el("div.disc");
  const dieWord = el("figcaption");
  const coinWord = el("figcaption");
  const stand = (piece) => el("div.stand", { "aria-hidden": true }, piece);
  const figures = {
    die: el("figure", { "aria-label": tr("The die") }, stand(cube), dieWord),
    flipper: el("figure", { "aria-label": tr("The coin") }, stand(disc), coinWord),
  };
  root.classList.add("throws");
  root.append(...Object.values(figures));

  const drawDie = whenChanged((face) => {
    cube.classList.toggle("moving", face === null);
    cube.firstChild.replaceWith(dieFace(face || "?"));
    const word = face && capitalised(spelt(face) ?? faceName(face));
    setText(dieWord, face === null ? tr("Rolling…") : word || tr("No roll"));
  });
  const drawCoin = whenChanged((side) => {
    disc.classList.toggle("moving", side === null);
    disc.dataset.side = side ?? "edge";
    refill(disc, side === "" ? art("blank") : [art("heads"), art("tails")]);
    setText(coinWord, side === null ? tr("Spinning…") : capitalised(faceName(side)) || tr("No toss"));
  });

  return (board, wanted = THINGS, thrown = THINGS.filter((it) => board[`${it}_throws`] !== 0)) => {
    const faceOf = (thing) => board[thing] && (thrown.includes(thing) ? board[thing] : "");
    root.hidden = wanted.length === 0;
    for (const [thing, figure] of Object.entries(figures)) figure.hidden = !wanted.includes(thing);
    drawDie(faceOf("die"));
    drawCoin(faceOf("flipper"));
  };
}

function dieFace(face) {
  const mark = el("b", faceMark(face));
  return el("div.face", { "data-face": face }, face in COMPASS && art("bearing"), mark);
}

const spelt = (face) => [tr("one"), tr("two"), tr("three"), tr("four")][face - 1];
