// A control for each type of setting. It judges nothing: what it cannot read as a number it sends
// as text, and the service refuses that by name.

import { el, setText } from "../../parts/dom.js";
import { capitalised } from "../../parts/words.js";

const TYPED = { type: "text", autocomplete: "off", autocapitalize: "none", spellcheck: false };

const asNumber = (word) => (word !== "" && Number.isFinite(Number(word)) ? Number(word) : word);
const words = (all) => all.split(/[\s,;[\]]+/).filter(Boolean);

/** An emptied box is null, which resets the key. */
function typed(parse, print, hint, properties = {}) {
  const input = el("input", { ...TYPED, ...properties });
  return {
    input,
    hint,
    read: () => (input.value.trim() === "" ? null : parse(input.value.trim())),
    write: ({ value }) => (input.value = value === null ? "" : print(value)),
  };
}

function number(field) {
  const { least, most } = field;
  const hint = least === null || most === null ? "" : `From ${least} to ${most}.`;
  const inputMode = field.control === "integer" ? "numeric" : "decimal";
  // Many phones' keypads have a decimal comma and no point.
  const parse = (digits) => asNumber(digits.replace(",", "."));
  return typed(parse, String, hint, { inputMode, className: "short" });
}

function slider({ least, most }) {
  const input = el("input", { type: "range", min: least, max: most });
  const readout = el("span.readout", { "aria-hidden": "true" });
  input.oninput = () => setText(readout, `${input.value}%`);
  function write({ value }) {
    input.value = value;
    input.oninput();
  }
  return { input, readout, read: () => Number(input.value), write };
}

function toggle() {
  const input = el("input", { type: "checkbox", role: "switch" });
  return { input, read: () => input.checked, write: ({ value }) => (input.checked = value) };
}

/** A language's name in that language, such as "Deutsch" for "de". */
const ownName = (code) => capitalised(new Intl.DisplayNames(code, { type: "language" }).of(code));

function choice(field) {
  const choices = field.default === null ? [null, ...field.choices] : field.choices;
  const nameOf = field.key.join(".") === "table.language" ? ownName : String;
  const options = choices.map((it) => el("option", it === null ? "Not chosen" : nameOf(it)));
  const input = el("select", ...options);
  return {
    input,
    read: () => choices[input.selectedIndex],
    write: ({ value }) => (input.selectedIndex = choices.indexOf(value)),
  };
}

function text({ format }) {
  const input = el("input", format === "time" ? { type: "time" } : TYPED);
  return { input, read: () => input.value.trim(), write: ({ value }) => (input.value = value ?? "") };
}

function password() {
  const input = el("input", { type: "password", autocomplete: "new-password" });
  function write(field) {
    input.value = "";
    input.placeholder = field.is_set ? "Set, and never shown" : "None";
  }
  return { input, read: () => input.value, write };
}

function list(field) {
  const print = (item) => (field.format === "hex" ? `0x${item.toString(16)}` : item);
  const parse = (all) => words(all).map(asNumber);
  return typed(parse, (items) => items.map(print).join(", "), "A list, with commas.");
}

function pairs() {
  const parse = (all) => {
    const withPoints = all.replace(/(\d),(\d)/g, "$1.$2");
    const entries = words(withPoints.replace(/\s*=\s*/g, "=")).map((entry) => entry.split("="));
    return Object.fromEntries(entries.map(([key, it]) => [key.toUpperCase(), asNumber(it ?? "")]));
  };
  const print = (table) =>
    Object.entries(table)
      .map(([key, value]) => `${key.toUpperCase()} = ${value}`)
      .join(", ");
  const control = typed(parse, print, "Write it as C4 = 0.3, D1 = -0.2.");
  return { ...control, read: () => control.read() ?? {} };
}

const word = () => typed(asNumber, String, "", { className: "short" });

const CONTROLS = { switch: toggle, integer: number, number, choice, text, password, list, pairs, word };

/** Returns `{ input, read, write }`, and perhaps a `hint` in words and a `readout` beside it. */
export function createControl(field) {
  return (field.format === "percent" ? slider : CONTROLS[field.control])(field);
}
