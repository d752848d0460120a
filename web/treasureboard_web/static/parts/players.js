// Who is playing, who is due, and how each is doing.

import { el, refill, setClasses, setVariables, whenChanged } from "./dom.js";
import { dueOf, sceneOf } from "./games.js";
import { tr } from "./language.js";
import { withShortNames } from "./names.js";
import { crownedPawn, paint, pawn } from "./pieces.js";

/** Whether a phone could take this player's seat. */
export const isFree = (player) => player && !player.bot && !player.seated;

/** Returns `draw(state, game)`. The root is a list. */
export function mountPlayers(root) {
  const draw = mountStandings(root);
  return (state, game) => draw(state.match && sceneOf(state), state.match && dueOf(state.match), game);
}

/** The same for any scene, live or not. Returns `draw(scene, dueSeats, game)`. */
export function mountStandings(root) {
  root.classList.add("players");

  return whenChanged((scene, due, game) => {
    const players = withShortNames(scene?.players ?? []);
    const cards = players.map((player, seat) => card(scene, player, seat, due.includes(seat), game));
    root.classList.toggle("many", cards.length > 4);
    refill(root, cards);
  });
}

function card(scene, player, seat, due, game) {
  const { name, colour, bot, away, seated, peeks } = player;
  const won = scene.winners.includes(seat);
  const notes = [
    won && tr("winner"),
    bot && (away ? tr("away, bot playing") : tr("bot")),
    seat === scene.seat && tr("you"),
    seated && !bot && scene.seat === null && tr("on a phone"),
    peeks > 0 && tr.plural("{n} peek", "{n} peeks", peeks),
  ].filter(Boolean);
  const item = el(
    "li",
    { "aria-current": due },
    (won ? crownedPawn : pawn)(seat, colour),
    el("p.name", el("bdi", name), notes.length > 0 && el("small", notes.join(" · "))),
    game.standing(scene, seat),
  );
  setClasses(item, { paper: due || won, panel: !due && !won });
  return setVariables(item, { seat: paint(colour), letters: name.length });
}
