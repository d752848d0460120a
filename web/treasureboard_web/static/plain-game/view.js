// The view of a game that brings none: its fields as a list, and a button for each action.

import { createActions } from "../../parts/actions.js";
import { el, refill, whenChanged } from "../../parts/dom.js";
import { tr } from "../../parts/language.js";
import { capitalised } from "../../parts/words.js";

const spaced = (name) => name.replaceAll("_", " ");

export function createView(play) {
  const board = el("div.plain-game.paper", { tabIndex: 0, role: "group" });
  board.setAttribute("aria-label", tr("The game"));
  const actions = createActions(play);
  actions.element.classList.add("plain-actions");
  const drawFields = whenChanged((view, secrets) =>
    refill(board, fields(view), secrets && fields(secrets)),
  );

  function draw(scene) {
    drawFields(scene.view, scene.secrets);
    actions.draw(scene.actions.map((action) => ({ label: labelOf(action), action })));
  }

  return { board, controls: actions.element, draw };
}

export const standing = () => el("span");

export const describe = ({ actions }) => (actions.length > 0 ? tr("Choose an action.") : "");

function fields(object) {
  const row = ([name, value]) =>
    el("div", el("dt", capitalised(spaced(name))), el("dd", inWords(value)));
  return el("dl", Object.entries(object).map(row));
}

function labelOf({ type, ...details }) {
  const name = capitalised(spaced(type));
  return Object.keys(details).length > 0 ? `${name}: ${inWords(Object.values(details))}` : name;
}

function inWords(value, isInside = false) {
  if (typeof value === "boolean") return value ? tr("yes") : tr("no");
  if (value === null) return tr("none");
  if (typeof value !== "object") return String(value);
  const parts = Array.isArray(value)
    ? value.map((each) => inWords(each, true))
    : Object.entries(value).map(([name, each]) => `${spaced(name)} ${inWords(each, true)}`);
  if (parts.length === 0) return tr("none");
  return isInside ? `(${parts.join(", ")})` : parts.join(", ");
}
