// The buttons under the map: the pool, the builds, and whatever else a turn offers.

import { actionRow } from "../../parts/actions.js";
import { button, el, refill, setText, whenChanged } from "../../parts/dom.js";
import { translator } from "../../parts/language.js";
import { LETTERS_IN_A_ROW, withShortNames } from "../../parts/names.js";
import { capitalised, nameOf } from "../../parts/words.js";
import { picture, several } from "./pieces.js";
import { ELEMENTS, THINGS, crewOf, labelOf, oddsOf, outlookOf, timberOf } from "./words.js";

const tr = translator(import.meta.url);

const ON_THE_MAP = ["place", "aim", "sail", "jump", "build"];
const LIKELIEST = ["sail", "toss", "search", "attack"];

export function createHelm(play, onElement) {
  const note = el("p.note", { role: "status" });
  const buttons = actionRow();

  function offer([label, action]) {
    const look = LIKELIEST.includes(action?.type) ? "gold" : "plain";
    const node = button(label, () => play(action), look);
    node.disabled = !action;
    return node;
  }

  const supply = ([element, left, isPicked]) =>
    el(
      "button.supply",
      { type: "button", "aria-current": isPicked, onclick: () => onElement(element) },
      picture(element),
      el("span", `${capitalised(THINGS[element])} ×${left}`),
    );

  // The name is in each label so that the focus does not rest on the last player's choice.
  const blueprint = ([name, action]) =>
    el(
      "button.blueprint",
      { type: "button", onclick: () => play(action) },
      el("span", several("crewmate", action.crew), several("timber", action.timber)),
      `${crewOf(action.crew)}, ${timberOf(action.timber)}`,
      el("span.unseen", " ", tr("for {name}", { name })),
    );

  const drawButtons = whenChanged((supplies, builds, offers) =>
    refill(buttons, supplies.map(supply), builds.map(blueprint), offers.map(offer)),
  );

  function draw(scene, picked) {
    const { view, actions } = scene;
    const elements = new Set(actions.flatMap(({ element }) => element ?? []));
    const builder = scene.players[scene.seat ?? view.built.indexOf(false)];
    const builds = actions.filter(({ type }) => type === "build");
    const sailing = actions.filter(({ type, to }) => type === "sail" && to === picked.hex);
    // Sail keeps its place until a hex is picked, so that picking one moves no other button.
    const awaitsHex = sailing.length === 0 && actions.some(({ type }) => type === "sail");
    const others = actions.filter(({ type }) => !ON_THE_MAP.includes(type));
    const players = withShortNames(scene.players, LETTERS_IN_A_ROW);
    const labelled = (action) => [labelOf(action, { ...scene, players }), action];
    drawButtons(
      [...elements].map((element) => [element, view.pool[element], element === picked.element]),
      builds.map((action) => [nameOf(builder), action]),
      [...(awaitsHex ? [[tr("Sail")]] : []), ...[...sailing, ...others].map(labelled)],
    );
    const words =
      builds.length > 0
        ? tr("{name}, in secret: crew fights, timber is speed.", { name: nameOf(builder) })
        : (ELEMENTS[picked.element] ?? outlookOf(picked.hex, scene) ?? oddsOf(actions));
    setText(note, words);
  }

  return { element: el("div.helm", buttons, note), draw };
}
