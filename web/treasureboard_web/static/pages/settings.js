// The settings page. It knows no key: the service describes each, with its limits and its marks.

import { createQuestion } from "../parts/dialog.js";
import { byId, setText } from "../parts/dom.js";
import { showRefusal } from "../parts/notices.js";
import { attempt, request } from "../parts/service.js";
import { brokerLine } from "./settings/broker.js";
import { untilBack } from "./settings/restart.js";
import { mountSection } from "./settings/section.js";

/** A field goes into the first section whose mark it has. One with none is part of the build. */
const MARKS = ["file_only", "everyday", "at_once"];
const markOf = (field) => MARKS.find((mark) => field.marks.includes(mark));

const question = createQuestion();
let sections = [];
let topTables = [];

function withMark(tables, mark) {
  return tables
    .map((table) => ({ ...table, fields: table.fields.filter((it) => markOf(it) === mark) }))
    .filter((table) => table.fields.length > 0);
}

function layOut({ tables }) {
  const atOnce = withMark(tables, "at_once");
  const own = tables
    .filter(({ key }) => key.length === 1)
    .map(({ key, title }) => ({
      title,
      tables: atOnce.filter((it) => it.key[0] === key[0]),
      foot: key[0] === "mqtt" && brokerLine(),
    }));
  return [
    { title: "Sound and light", tables: withMark(tables, "everyday"), isOpen: true },
    ...own.filter((section) => section.tables.length > 0),
    {
      title: "The build",
      about: "What the board is made of, and how it is wired. A change here takes a restart.",
      tables: withMark(tables, undefined),
      foldsTables: true,
    },
    {
      title: "Only in the file",
      about: "These could lock you out, or they name a file. Change them in settings.toml.",
      tables: withMark(tables, "file_only"),
      isFixed: true,
    },
  ];
}

/** `isFresh(key)` says which fields lose what has been typed into them. */
async function refresh(isFresh) {
  const form = await request("GET", "/api/settings/form");
  if (sections.length === 0) {
    sections = layOut(form).map((section) => mountSection(section, change));
    byId("sections").append(...sections.map(({ root }) => root));
    topTables = [...new Set(form.tables.map(({ key }) => key[0]))];
  }
  for (const section of sections) section.show(form, isFresh);
  setText(byId("trouble"), form.trouble ?? "");
  byId("waiting").hidden = form.waiting.length === 0;
  setText(byId("waiting-for"), `Waiting for a restart: ${form.waiting.join(", ")}.`);
}

async function change(patch, isFresh) {
  await request("PATCH", "/api/settings", patch);
  await refresh(isFresh);
}

function askToRestart() {
  question.ask({
    title: "Restart Treasureboard?",
    text: [
      "Every screen waits until it is back, and a match then goes on where it was.",
      "If you have changed the board's size or its coin sensors, finish the match first.",
    ],
    no: "Not now",
    yes: "Restart",
    onYes: async () => (await attempt("POST", "/api/restart")) && untilBack(),
  });
}

byId("restart").onclick = byId("restart-now").onclick = askToRestart;
byId("reset-all").onclick = () =>
  question.ask({
    title: "Reset all settings?",
    text: "Each goes back to the settings file's value or its default, the build included.",
    no: "Keep them",
    yes: "Reset all",
    onYes: () => {
      const nulls = Object.fromEntries(topTables.map((table) => [table, null]));
      change(nulls, () => true).catch(showRefusal);
    },
  });

refresh(() => true).catch(showRefusal);
