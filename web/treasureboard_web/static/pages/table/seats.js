// The host's list of seats: who has joined and who is away, freeing a seat, and bots standing in.

import { closeDialog } from "../../parts/dialog.js";
import { button, el, refill, whenChanged } from "../../parts/dom.js";
import { loadStyle } from "../../parts/games.js";
import { handOver } from "../../parts/handover.js";
import { tr } from "../../parts/language.js";
import { pawn } from "../../parts/pieces.js";
import { attempt } from "../../parts/service.js";
import { nameOf, plainNameOf } from "../../parts/words.js";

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
  const name = nameOf(player);
  const offer = (label, inFull, act) => {
    const node = button(label, act);
    node.setAttribute("aria-label", inFull);
    return node;
  };
  const free = async () => (await attempt("DELETE", `/api/seats/${seat}`)) || close();
  const swap = () => handOver(seat, !player.bot, { isHost: true, onRefused: close });
  return [
    pawn(seat, player.colour),
    el("p", el("bdi", plainNameOf(player)), el("small", standingOf(player))),
    el(
      "div.buttons",
      offer(...swapWordsFor(player, name), swap),
      player.seated && offer(tr("Free the seat"), tr("Free the seat of {name}", { name }), free),
    ),
  ];
}

function swapWordsFor({ bot, away }, name) {
  if (away) return [tr("Give the seat back"), tr("Give the seat back to {name}", { name })];
  if (bot) return [tr("Let a person play"), tr("Let a person play for {name}", { name })];
  return [tr("Let a bot play"), tr("Let a bot play for {name}", { name })];
}

function standingOf({ bot, away, seated }) {
  if (away) return tr("away, and a bot is playing");
  if (bot) return tr("bot");
  return seated ? tr("on a phone") : tr("not joined");
}
