// What the workbench asks of a game, and what it does for one that says nothing.

import { el } from "../../parts/dom.js";
import { promptOf, sceneOf } from "../../parts/games.js";
import { titleOf } from "../../parts/words.js";

const CODES = 16;

/** While one of these is asked, play has stopped, and a game's own advice would mislead. */
const INTERRUPTIONS = [
  "paused",
  "pair",
  "abandon",
  "mistake",
  "question",
  "restore",
  "cannot_restore",
  "faulty_sensor",
  "bury_coins",
  "not_stored",
];

const PLAIN_TILES = Array.from({ length: CODES }, (_, code) => ({
  name: `tile ${code}`,
  draw: () => el("span.plain-tile", code),
}));

/** `bench` in `parts/game-types.js` describes these. Buildings are listed by name. */
export function kitOf({ state, game, world }) {
  const asked = (state.match?.play === "board" && game?.bench) || {};
  const ask = (what) => asked[what]?.(sceneOf(state));
  const strays = Object.entries(world.buildings).map(([name, { squares }]) => ({
    name,
    title: titleOf(name),
    squares,
  }));
  const buildings = [...strays, ...(ask("buildings") ?? [])];
  const roofs = ask("roofs");
  const pawns = roofs ? huntersOf(roofs, world) : pawnsOf(state, world, ask, asked.pawnsFollow);
  return {
    piece: "pawn",
    unplaced: [],
    ...pawns,
    advice: adviceOf(state, asked, pawns),
    homes: ask("homes") ?? [],
    walks: ask("walks") ?? [],
    hasTiles: "tiles" in asked,
    tiles: ask("tiles") ?? PLAIN_TILES,
    buildings: Object.fromEntries(buildings.map((building) => [building.name, building])),
  };
}

/** A game's own advice speaks of glowing squares, and of walking pawns if it has any. */
function adviceOf(state, { advice, walks }, { feelsPawns }) {
  const isApt = state.board.parts.lights && (feelsPawns || !walks);
  const isInterrupted = state.match?.paused || INTERRUPTIONS.includes(promptOf(state)?.code);
  if (advice && isApt && !isInterrupted) return advice;
  return "Do as the banner asks. Click a square to lift its lid.";
}

/** `unplaced` are the moves that would put the missing ones where the referee has them. */
function huntersOf(roofs, { hunters, buildings }) {
  const found = roofs.map((_, seat) => hunters.find((hunter) => hunter.seat === seat));
  const stands = (name) => buildings[name]?.lifted === false;
  return {
    piece: "Hunter",
    feelsPawns: true,
    carriesPawns: true,
    pawns: found.map((hunter) => (stands(hunter?.building) ? hunter.square : null)),
    unplaced: roofs.flatMap((to, seat) =>
      !found[seat] && stands(to) ? { do: "move_hunter", seat, to } : [],
    ),
  };
}

/** A pawn that nothing senses, or that no click carries, stands wherever the referee takes it to be. */
function pawnsOf({ board, match }, world, ask, pawnsFollow) {
  const feelsPawns = !pawnsFollow && board.parts.wells === "analogue" && board.link === "up";
  const place = (at, seat) => (match.to_act[0] === seat && board.proposed) || at;
  const assumed = !feelsPawns && ask("pawns")?.map(place);
  return { feelsPawns, carriesPawns: !assumed, pawns: assumed || world.pawns };
}
