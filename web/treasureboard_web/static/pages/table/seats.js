// The host's list of seats: who has joined and who is away, freeing a seat, and bots standing in.

import { closeDialog } from "../../parts/dialog.js";
import { button, el, refill, whenChanged } from "../../parts/dom.js";
import { loadStyle } from "../../parts/games.js";
import { handOver } from "../../parts/handover.js";
import { pawn } from "../../parts/pieces.js";
import { attempt } from "../../parts/service.js";
import { nameOf } from "../../parts/words.js";

await loadStyle("css/seats");

/** Returns `draw(players)`. The roots are lists, each in a dialog. */
export function mountSeats(roots) {
  // A refusal is shown on the page, which a dialog would cover.
  const close = () => roots.forEach((root) => closeDialog(root.closest("dialog")));
  const draws = roots.map((root) => mountRows(root, close));
  return (players) => draws.forEach((draw) => draw(players ?? []));
}

/** Rows last as long as their seats, so that the keyboard's focus stays in the one that changed. */
function mountRows(root, close) {
  let draws = [];
  return (players) => {
    if (players.length !== draws.length) {
      const rows = players.map(() => el("li"));
      draws = rows.map((row, seat) => whenChanged((it) => refill(row, partsOf(it, seat, close))));
      refill(root, rows);
    }
    players.forEach((player, seat) => draws[seat](player));
  };
}

function partsOf(player, seat, close) {
  const offer = (label, words, act) => {
    const node = button(label, act);
    node.setAttribute("aria-label", `${label} ${words} ${nameOf(player)}`);
    return node;
  };
  const free = async () => (await attempt("DELETE", `/api/seats/${seat}`)) || close();
  const swap = () => handOver(seat, !player.bot, { isHost: true, onRefused: close });
  return [
    pawn(seat, player.colour),
    el("p", el("bdi", player.name), el("small", standingOf(player))),
    el(
      "div.buttons",
      offer(...swapWordsFor(player), swap),
      player.seated && offer("Free the seat", "of", free),
    ),
  ];
}

function swapWordsFor({ bot, away }) {
  if (away) return ["Give the seat back", "to"];
  return bot ? ["Let a person play", "for"] : ["Let a bot play", "for"];
}

function standingOf({ bot, away, seated }) {
  if (away) return "away, and a bot is playing";
  if (bot) return "bot";
  return seated ? "on a phone" : "not joined";
}
