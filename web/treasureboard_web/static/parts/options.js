// The chooser's house rules: one field for each option that the service lists for a game.

import { el } from "./dom.js";
import { tr } from "./language.js";

const AUTOMATIC = tr("auto");

// Each makes an input that holds `value`, and a function that reads it. Null leaves the choice to
// the game.
const FIELDS = {
  boolean(option) {
    const input = el("input", { type: "checkbox", role: "switch", checked: option.value });
    return [input, () => input.checked];
  },
  integer: (option) => numberField(option, 1),
  number: (option) => numberField(option, "any"),

  string(option) {
    const isAutomatic = option.default === null;
    const placeholder = isAutomatic ? AUTOMATIC : "";
    const input = el("input", { type: "text", value: option.value ?? "", placeholder });
    if (option.maximum) input.maxLength = option.maximum;
    return [input, () => (isAutomatic && input.value === "" ? null : input.value)];
  },

  choice(option) {
    const values = option.default === null ? [null, ...option.choices] : option.choices;
    const entry = (value) =>
      el("option", { selected: value === option.value }, String(value ?? AUTOMATIC));
    const input = el("select", values.map(entry));
    return [input, () => values[input.selectedIndex]];
  },
};

function numberField(option, step) {
  const input = el("input", {
    type: "number",
    step,
    min: option.minimum ?? "",
    max: option.maximum ?? "",
    value: option.value ?? "",
    placeholder: AUTOMATIC,
  });
  return [input, () => (input.value === "" ? null : input.valueAsNumber)];
}

/** `values` are a preset's. The other fields start at their defaults. */
export function createOptions(options, values = {}) {
  const fields = options.map((option) => {
    const value = option.name in values ? values[option.name] : option.default;
    const [input, read] = FIELDS[option.type]({ ...option, value });
    const words = el("span", el("b", option.title), el("small", option.description));
    return { name: option.name, label: el("label", words, input), read };
  });
  return {
    element: el(
      "div.options",
      fields.map(({ label }) => label),
    ),
    read: () =>
      Object.fromEntries(
        fields.map(({ name, read }) => [name, read()]).filter(([, value]) => value !== null),
      ),
  };
}
