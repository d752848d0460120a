// Telling a player who is looking elsewhere that it is their turn.

import { keepAwake } from "../../parts/awake.js";
import { dueOf } from "../../parts/games.js";
import { play, wakeSpeaker } from "../../parts/speaker.js";
import { keep, pocket } from "./pocket.js";

// An iPhone cannot be made to vibrate, and any phone may be on silent, so there are both.
const BUZZ_MS = [150, 80, 150];
const CHIME = [
  [1047, 120],
  [1319, 120],
  [1568, 240],
];

/** Returns `draw(match)`. The root is a switch. A sleeping phone hears nothing, so it stays on. */
export function mountAlert(root) {
  let wasDue = null; // This device's seats that were due. Null until it has one.
  let isPlaying = false;
  let hasBeenTapped = false; // Until then a browser allows neither.

  root.checked = pocket.alerts;
  root.onchange = () => {
    keep({ alerts: root.checked });
    keepAwake(isPlaying && pocket.alerts);
  };
  document.addEventListener("click", () => {
    hasBeenTapped = true;
    if (root.checked) wakeSpeaker();
  });

  return (match) => {
    const held = pocket.held.map(({ seat }) => seat);
    isPlaying = held.length > 0 && !match.over;
    keepAwake(isPlaying && pocket.alerts);
    const isDue = (seat) => dueOf(match).includes(seat) && !match.players[seat].bot;
    const due = isPlaying && !match.paused ? held.filter(isDue) : [];
    const isNews = wasDue !== null && due.some((seat) => !wasDue.includes(seat));
    wasDue = isPlaying ? due : null;
    if (!isNews || !pocket.alerts || !hasBeenTapped) return;
    navigator.vibrate?.(BUZZ_MS);
    play(CHIME);
  };
}
