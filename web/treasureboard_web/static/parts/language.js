// Words in the page's language. `tr` takes what Python's takes, with its values in an object.

const ENGLISH = "en";
const FIELD = /\{(\w+)(?::([\w,]+))?\}/;
const FORM = /\|(\w+):/;

export const LANGUAGE = document.documentElement.lang;

/** For dates and numbers. The browser knows the country, as in `de-CH`. */
export const LOCALE = navigator.languages.find((tag) => tag.split("-")[0] === LANGUAGE) ?? LANGUAGE;

// An owner's page has none, and always asks for English.
const { tableLanguage } = document.documentElement.dataset;
const asked = new URLSearchParams(location.search).get("lang");

/** What to add to an address in the API, whose own language is the table's. */
export const languageQuery = () => (LANGUAGE === tableLanguage ? "" : `lang=${LANGUAGE}`);

/** What to add to another page's address, so that a language chosen with `?lang=` lasts. */
export const chosenQuery = () => (asked ? `${new URLSearchParams({ lang: asked })}` : "");

/** Once the table's language has changed, the page or its states may be in the wrong one. */
export const isOutdatedBy = ({ language }) => Boolean(tableLanguage) && language !== tableLanguage;

const catalogues = new Map([
  ["", JSON.parse(document.getElementById("catalogue")?.textContent ?? "{}")],
]);

/** Call it before importing a game's scripts, which may translate as they load. */
export async function loadCatalogue(game) {
  if (LANGUAGE === ENGLISH || catalogues.has(game)) return;
  const answer = await fetch(new URL(`../games/${game}/${LANGUAGE}.catalogue`, import.meta.url));
  catalogues.set(game, await answer.json());
}

/** A game's script calls it as `const tr = translator(import.meta.url)`. */
export function translator(url) {
  const game = /\/static\/games\/([^/]+)\//.exec(url)?.[1] ?? "";

  function lookUp(key, english, count) {
    const { messages, plurals } = catalogues.get(game) ?? {};
    const strings = messages?.[key];
    if (!Array.isArray(strings)) return english;
    return strings[count === undefined ? 0 : plurals[count < 100 ? count : 100 + (count % 100)]];
  }

  const tr = (english, values) => filled(lookUp(english, english), values).join("");
  tr.within = (context, english, values) =>
    filled(lookUp(`${context}\x04${english}`, english), values).join("");
  tr.plural = (one, other, n, values) =>
    filled(lookUp(one, n === 1 ? one : other, n), { n, ...values }).join("");
  /** For values that are elements: gives the sentence as a list of children. */
  tr.parts = (english, values) => filled(lookUp(english, english), values);
  /** For a phrase that goes into other sentences, which may want it in a grammatical form. */
  tr.phrase = (english, values) =>
    new Phrase((form) => filled(lookUp(english, english), values, form).join(""));
  return tr;
}

export const tr = translator("");

export class Phrase {
  constructor(inForm) {
    this.inForm = inForm;
  }

  toString() {
    return this.inForm("");
  }
}

export const capitalised = (text) => `${text}`.charAt(0).toUpperCase() + `${text}`.slice(1);

function filled(translation, values = {}, form = "") {
  const [plain, ...forms] = translation.split(FORM);
  const at = forms.indexOf(form);
  const [start, ...rest] = (at % 2 === 0 ? forms[at + 1] : plain).split(FIELD);
  const parts = [start];
  while (rest.length > 0) {
    const [name, spec = "", after] = rest.splice(0, 3);
    const wanted = spec.split(",");
    const value = values[name];
    const shown =
      value instanceof Phrase ? value.inForm(wanted.find((it) => it !== "cap") || form) : value;
    parts.push(wanted.includes("cap") ? capitalised(shown) : shown, after);
  }
  return parts;
}
