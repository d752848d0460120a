// The doctor: checks, the guided test and calibration, and a live map of the sensors.

import { button, byId, el, refill, setText, setVariables, whenChanged } from "../parts/dom.js";
import { ROWS, upTo } from "../parts/grid.js";
import { showLost } from "../parts/notices.js";
import { attempt, poll, request } from "../parts/service.js";
import { capitalised } from "../parts/words.js";

const REFRESH_MS = 250;
const A_COIN_MT = 6;
const A_TILE_MT = 25;
const SITES = 4; // Sensors in a rack's slot.
const VERDICTS = new Map([
  [true, ["passed", "✓"]],
  [false, ["failed", "✗"]],
  [null, ["unknown", "?"]],
]);

function order(label, what, look) {
  const send = async () => {
    const report = await attempt("POST", "/api/doctor", { do: what });
    if (report) draw(report);
  };
  return button(label, send, look);
}

const drawChecks = whenChanged((checks) => {
  const items = checks.map(({ name, passed, text }) => {
    const [look, mark] = VERDICTS.get(passed);
    return el(`li.${look}`, el("strong", `${mark} ${capitalised(name)}. `), text);
  });
  refill(byId("checks"), items);
});

function conclusion({ procedure, completed, findings, skipped }) {
  if (!procedure) return "Test every part with your hands, or measure the empty board.";
  const left = skipped.length ? ` Skipped: ${skipped.join(", ")}.` : "";
  if (!completed) return findings.length ? `Not finished.${left}` : `Stopped.${left}`;
  const done = procedure === "calibrate" ? "The calibration is stored." : "The test is over.";
  return `${done}${findings.length ? "" : " Nothing was found wrong."}${left}`;
}

function orders(instruction) {
  if (!instruction) return [order("Test every part", "examine"), order("Calibrate", "calibrate")];
  const stop = order("Stop", "stop");
  if (["start", "calibration"].includes(instruction.part)) return [order("OK", "yes"), stop];
  const answers = instruction.is_question
    ? [order("Yes", "yes"), order("No", "no")]
    : [order("Nothing happens", "no")];
  return [...answers, order("Skip this part", "skip"), stop];
}

const drawGuide = whenChanged((progress, isLocked) => {
  const { instruction, findings } = progress;
  const idle = isLocked ? "A match is running. Come back after it." : conclusion(progress);
  setText(byId("instruction"), instruction?.text ?? idle);
  const bar = { hidden: !instruction, max: instruction?.total ?? 1, value: instruction?.done ?? 0 };
  Object.assign(byId("progress"), bar);
  refill(byId("orders"), isLocked ? [] : orders(instruction));
  refill(
    byId("findings"),
    findings.map((finding) => el("li.failed", finding)),
  );
});

function cell(text, level, full, isAsked) {
  const look = `td${level < 0 ? ".negative" : ""}${isAsked ? ".asked" : ""}`;
  return setVariables(el(look, text), { strength: Math.min(1, Math.abs(level) / full) });
}

function table(caption, headings, rows) {
  const head = el("tr", el("td"), headings.map((text) => el("th", { scope: "col" }, text)));
  const body = rows.map(([name, cells]) => el("tr", el("th", { scope: "row" }, name), cells));
  return el("table", el("caption", caption), el("thead", head), el("tbody", body));
}

function squareTable(caption, base, cellFor) {
  const columns = upTo(base).map((column) => String(column + 1));
  const rows = [...ROWS.slice(0, base)].map((row) => [row, columns.map((n) => cellFor(row + n))]);
  return table(caption, columns, rows);
}

function wells({ base, halls, closed_reeds: closed }, asked) {
  return squareTable("Wells", base, (square) => {
    const text = `${halls[square]?.toFixed(2) ?? "–"}${closed?.includes(square) ? " •" : ""}`;
    return cell(text, halls[square] ?? 0, A_COIN_MT, square === asked);
  });
}

function racks(levels) {
  const reading = (slot) =>
    cell(slot.map(Math.round).join(" "), Math.max(...slot.map(Math.abs)), A_TILE_MT);
  const rows = Object.entries(levels).map(([name, sites]) => {
    const slots = upTo(sites.length / SITES).map((n) => sites.slice(SITES * n, SITES * (n + 1)));
    return [name, slots.map(reading)];
  });
  const headings = rows[0]?.[1].map((_, place) => `Slot ${place + 1}`);
  return headings && table("Racks", headings, rows);
}

function margins(base, measured) {
  const bySquare = Object.fromEntries(measured.map((each) => [each.square, each]));
  return squareTable("Baseline, and margin over noise", base, (square) => {
    const { baseline, margin } = bySquare[square];
    return cell(`${baseline.toFixed(2)} / ${margin.toFixed(2)}`, 0, 1, margin <= 0);
  });
}

function drawMap(levels, { instruction, margins: measured }) {
  const locked = "Locked while a match is running, since it would show what is hidden.";
  setText(byId("legend"), levels ? "In millitesla. A dot is a closed reed." : locked);
  const maps = levels && [
    measured.length > 0 && margins(levels.base, measured),
    wells(levels, instruction?.target),
    racks(levels.racks),
  ];
  refill(byId("map"), maps);
}

function draw({ checks, progress, levels }) {
  drawChecks(checks);
  drawGuide(progress, levels === null);
  drawMap(levels, progress);
}

poll(REFRESH_MS, async () => {
  const report = await request("GET", "/api/doctor").catch(() => null);
  showLost(report === null);
  if (report) draw(report);
});
