// What this device remembers, so that its seats outlast a reload and a restart of the service.

import { recall, remember } from "../../parts/storage.js";

const KEY = "treasureboard";
const MOST_LEFT = 200;

/**
 * @typedef {{seat: number, name: string, named: boolean, token: string}} Holding
 * @typedef {object} Pocket
 * @property {string} code The table's code, or empty if it has to be asked for.
 * @property {string} name The name last given.
 * @property {?string} match The id of the match to which `held` and `claims` belong.
 * @property {Holding[]} held
 * @property {{seat: number, token: string}[]} claims Seats asked for, and not yet known to be won.
 * @property {boolean} shared Whether several seats were held in this match, even if one is left.
 * @property {boolean} lent Whether someone with no seat may have it: a newcomer, or one who
 *   shared it in the match before.
 * @property {Holding[]} earlier The seats held in the match before.
 * @property {{match: string, held: Holding[], shared: boolean, lent: boolean}[]} left The seats
 *   held in other matches, the latest first. Any of those may have been put aside.
 * @property {boolean} alerts Whether to chime and vibrate at a turn.
 */

const UNSEATED = { held: [], claims: [], shared: false, lent: false };

/** @type {Pocket} */
export const pocket = {
  ...UNSEATED,
  code: "",
  name: "",
  match: null,
  earlier: [],
  left: [],
  alerts: true,
};

/** Whether someone other than a seat's own player may be looking. */
export const needsCover = () => pocket.shared || pocket.lent;

/** Change the pocket. Where a browser forbids storage, it lasts as long as the page. */
export function keep(changes) {
  remember(KEY, Object.assign(pocket, changes));
}

/** Read it again: another tab may have taken a seat, as when the QR code is scanned twice. */
export function lookInPocket() {
  Object.assign(pocket, recall(KEY));
}

/** A token lasts one match. Its seats are remembered, to be offered again or to be resumed. */
export function turnTo(match) {
  if (match === pocket.match) return;
  const { held, shared, lent } = pocket;
  const earlier = held.length > 0 ? held : pocket.earlier;
  const resumed = pocket.left.find((each) => each.match === match);
  const left = pocket.left.filter((each) => each !== resumed).slice(0, MOST_LEFT);
  if (held.length > 0) left.unshift({ match: pocket.match, held, shared, lent });
  const isOther = ({ named, name }) => named && resumed?.held.every((it) => it.name !== name);
  const isLent = earlier.length > 1 || earlier.some(isOther) || Boolean(resumed?.lent);
  keep({ ...UNSEATED, ...resumed, match, earlier, left, lent: isLent });
}

export function hold(holding) {
  const others = pocket.held.filter(({ seat }) => seat !== holding.seat);
  const held = [...others, holding].sort((one, other) => one.seat - other.seat);
  keep({ held, shared: pocket.shared || others.length > 0 });
}

export function letGo(seat) {
  keep({ held: pocket.held.filter((holding) => holding.seat !== seat) });
}
