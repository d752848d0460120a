// One match in a list: a way to its record, or what a host can do with one that is put aside.

import { button, el } from "../../parts/dom.js";
import { coverOf } from "../../parts/games.js";
import { tr } from "../../parts/language.js";
import { address, attempt } from "../../parts/service.js";
import { listed, nameOf } from "../../parts/words.js";
import { askToDelete } from "./deleting.js";
import { gameOf, headlineOf, particularsOf } from "./words.js";

export function matchRow(match, catalogue, { isHost, onResumed, onDeleted }) {
  const src = coverOf(gameOf(match.game, catalogue).id);
  const parts = [
    el("img", { src, alt: "", loading: "lazy" }),
    el(
      "span",
      el("b", headlineOf(match, catalogue)),
      el("span", listed(match.players.map(nameOf))),
      el("small", particularsOf(match)),
    ),
  ];
  // A match keeps its secrets until it is over.
  if (match.over) return el("li", el("a", { href: address(`/history?match=${match.id}`) }, parts));

  const offer = (label, inFull, act, look) => {
    const node = button(label, act, look);
    node.setAttribute("aria-label", inFull);
    return node;
  };
  const resume = async () =>
    (await attempt("POST", `/api/matches/${match.id}/resume`)) && onResumed?.();
  const remove = () => askToDelete(match, catalogue, onDeleted);
  const offers = el(
    "div.buttons",
    offer(tr("Resume"), tr("Resume match {id}", { id: match.id }), resume, "gold"),
    offer(tr("Delete"), tr("Delete match {id}", { id: match.id }), remove),
  );
  return el("li", el("div", parts, isHost && match.aside && offers));
}
