// One setting: its control, where its value comes from, and a way to reset it.

import { el, setText } from "../../parts/dom.js";
import { createControl } from "./controls.js";

const SOURCES = { default: "Default", file: "From the file", page: "Changed here" };

let made = 0;

export function mountField(described, { isFixed, onReset }) {
  const { key, driver, title, description } = described;
  const id = `field-${(made += 1)}`;
  const control = createControl(described);
  const { input } = control;
  const source = el("span.source");
  const name = key.join(".");
  const reset = el("button", { type: "button", "aria-label": `Reset ${name}` }, "Reset");
  const about = el(
    "p.about",
    { id: `${id}-about` },
    [description, control.hint].filter(Boolean).join(" "),
    " ",
    el("code", name),
    " ",
    source,
  );
  Object.assign(input, { id, name, disabled: Boolean(isFixed) });
  input.setAttribute("aria-describedby", about.id);
  const root = el(
    "div.setting",
    el("label", { htmlFor: id }, title),
    el("div.control", input, control.readout, reset),
    about,
  );
  reset.onclick = () => {
    input.focus(); // The button is about to go.
    onReset({ key, root });
  };

  let saved;
  const isEdited = () => JSON.stringify(control.read()) !== JSON.stringify(saved);

  /** What has been typed and not saved stays, unless `isFresh`. */
  function show(field, isFresh) {
    if (isFresh || !isEdited()) {
      control.write(field);
      saved = control.read();
    }
    setText(source, SOURCES[field.source]);
    root.dataset.source = field.source;
    reset.hidden = field.source !== "page";
  }

  /** The changes to send, each as a key and its value. */
  function edits() {
    if (!isEdited()) return [];
    const value = control.read();
    if (described.control !== "pairs") return [[key, value]];
    const gone = Object.fromEntries(Object.keys(saved).map((entry) => [entry, null]));
    return [[key, { ...gone, ...value }]];
  }

  return { root, key, driver, read: control.read, show, edits };
}
