// Ships, and what they carry.

import { art } from "../../parts/art.js";
import { el, setVariables } from "../../parts/dom.js";
import { translator } from "../../parts/language.js";
import { emblem, paint } from "../../parts/pieces.js";
import { crewOf, timberOf } from "./words.js";

const tr = translator(import.meta.url);

export const picture = (name) => art(`sea-${name}`, "/static/games/crack-on-the-treasure/art.svg");

export const vessel = (seat, colour) =>
  setVariables(el("span.vessel", picture("ship"), emblem(seat)), { seat: paint(colour) });

export const several = (name, length) => Array.from({ length }, () => picture(name));

export function muster({ crew, timber }, prize) {
  const aboard = { crew: crewOf(crew), timber: timberOf(timber) };
  const label = prize
    ? tr("{crew} and {timber}, with the treasure", aboard)
    : tr("{crew} and {timber}", aboard);
  return el(
    "p.muster",
    { role: "img", "aria-label": label },
    el("b", picture("crewmate"), crew),
    el("b", picture("timber"), timber),
    prize,
  );
}
