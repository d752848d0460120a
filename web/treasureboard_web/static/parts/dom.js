// Building and refreshing nodes. Strings only ever become text nodes, never markup.

export const byId = (id) => document.getElementById(id);

/**
 * Make an element: `el("p.hint", { id: "next" }, "Press Roll.")`. The properties are optional;
 * a name with a hyphen, and `role`, set an attribute. A false, null or empty child is left out.
 */
export function el(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  const properties = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(properties)) {
    if (name === "role" || name.includes("-")) node.setAttribute(name, value);
    else node[name] = value;
  }
  node.append(...present(rest));
  return node;
}

/** The same for SVG, where everything is an attribute. */
export function svg(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...present(children));
  return node;
}

export function button(label, onclick, look = "plain") {
  return el(`button.${look}`, { type: "button", onclick }, label);
}

/** Set custom properties: `setVariables(pawn, { row: 2 })` sets `--row`. */
export function setVariables(node, variables) {
  for (const [name, value] of Object.entries(variables)) node.style.setProperty(`--${name}`, value);
  return node;
}

export function setClasses(node, classes) {
  for (const [name, on] of Object.entries(classes)) node.classList.toggle(name, Boolean(on));
}

/** Leaves equal text alone, which a screen reader would otherwise read out again. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Replace the children. If the keyboard's focus was among them, it stays among them. */
export function refill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  parent.replaceChildren(...present(children));
  if (!focused) return;
  const buttons = [...parent.querySelectorAll("button")];
  const heir = buttons.find((each) => each.textContent === focused.textContent) ?? buttons[0];
  if (!heir && !parent.hasAttribute("tabindex")) parent.tabIndex = -1;
  (heir ?? parent).focus({ preventScroll: true });
}

/** Wrap a drawing function so that it is skipped while its arguments, as JSON, stay the same. */
export function whenChanged(draw) {
  let drawn;
  return (...facts) => {
    const next = JSON.stringify(facts);
    if (next === drawn) return;
    drawn = next;
    draw(...facts);
  };
}

function present(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}
