// A group of settings that are saved together.

import { el, setText } from "../../parts/dom.js";
import { mountField } from "./field.js";

const nameOf = ({ key, driver }) => `${key.join(".")}/${driver}`;

function patchOf(changes) {
  const patch = {};
  for (const [key, value] of changes) {
    const table = key.slice(0, -1).reduce((above, name) => (above[name] ??= {}), patch);
    table[key[key.length - 1]] = value;
  }
  return patch;
}

/** `change(patch, isFresh)` saves, and rejects with the refusal. Returns `{ root, show }`. */
export function mountSection({ title, about, tables, foot, isOpen, isFixed, foldsTables }, change) {
  const fields = new Map();
  const outcome = el("p.outcome", { role: "status" });
  const clock = el("p.about");
  const count = el("small");

  /** Say the outcome beside the button that was pressed. */
  async function send(changes, isFresh, done, beside) {
    setText(outcome, "");
    beside.after(outcome);
    try {
      await change(patchOf(changes), isFresh);
      outcome.classList.remove("refused");
      setText(outcome, done);
    } catch (error) {
      outcome.classList.add("refused");
      setText(outcome, error.message);
    }
    outcome.scrollIntoView({ block: "nearest" });
  }

  /** A role's first field is its driver, and only that driver's keys are shown. */
  function mountTable(table, number) {
    const own = table.fields.map((described) => {
      const field = mountField(described, { isFixed, onReset });
      fields.set(nameOf(described), field);
      return field;
    });
    const chooser = own.find(({ key }) => key[1] === "driver");
    const showOwnKeys = () => {
      for (const field of own) field.root.hidden = !!field.driver && field.driver !== chooser.read();
    };
    const hasClock = table.fields.some(({ format }) => format === "time");
    const inside = [
      table.description && el("p.about", table.description),
      hasClock && clock,
      own.map(({ root }) => root),
    ];
    const isPlain = number === 0 && !isFixed && !chooser;
    let root = el("fieldset", el("legend", table.title), inside);
    if (isPlain) root = el("div", inside);
    else if (foldsTables) {
      const named = own.length === 1 && !chooser ? table.fields[0] : table;
      root = el("details", el("summary", named.title), inside);
    }
    root.onchange = showOwnKeys;
    return { root, own, chooser, showOwnKeys };
  }

  function onReset({ key, root }) {
    const reach = key[1] === "driver" ? key.slice(0, 1) : key;
    const isFresh = (other) => reach.every((name, at) => other[at] === name);
    send([[key, null]], isFresh, "Reset.", root);
  }

  function edits({ own, chooser }) {
    const changes = own.filter(({ root }) => !root.hidden).flatMap((field) => field.edits());
    // A role's keys mean nothing without the name of their driver.
    return changes.length > 0 && chooser ? [[chooser.key, chooser.read()], ...changes] : changes;
  }

  const mounted = tables.map(mountTable);
  const save = el("div.buttons.save", el("button.gold", { "aria-label": `Save: ${title}` }, "Save"));
  const form = el(
    "form",
    { noValidate: true },
    about && el("p.about", about),
    mounted.map(({ root }) => root),
    !isFixed && [save, outcome],
    foot,
  );
  form.oninput = () => {
    setText(outcome, "");
    form.classList.add("edited");
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    const own = new Set([...fields.values()].map(({ key }) => key.join(".")));
    const changes = mounted.flatMap(edits);
    // Saving what is shown, even as it stands, replaces any saved values that could not be used.
    const [first] = fields.values();
    if (changes.length === 0) changes.push([first.key, first.read()]);
    form.classList.remove("edited");
    send(changes, (key) => own.has(key.join(".")), "Saved.", save);
  };

  function show(described, isFresh) {
    const own = described.tables.flatMap((it) => it.fields).filter((it) => fields.has(nameOf(it)));
    for (const field of own) fields.get(nameOf(field)).show(field, isFresh(field.key));
    for (const { showOwnKeys } of mounted) showOwnKeys();
    const changed = own.filter(({ source }) => source === "page").length;
    setText(count, changed ? `${changed} changed here` : "");
    const quiet = described.is_quiet ? ", so it is quiet" : "";
    setText(clock, `The board's clock says ${described.clock}${quiet}.`);
  }

  const heading = el("h2", title);
  const root = isOpen
    ? el("section.paper", heading, form)
    : el("details.paper", el("summary", heading, " ", count), form);
  return { root, show };
}
