// What this device remembers, so that its seats outlast a reload and a restart of the service.

import { recall, remember } from "../../parts/storage.js";

const KEY = "treasureboard";

/**
 * @typedef {{seat: number, name: string, token: string}} Holding
 * @typedef {object} Pocket
 * @property {string} code The table's code, or empty if it has to be asked for.
 * @property {string} name The name last given.
 * @property {?string} match The id of the match to which `held` belongs.
 * @property {Holding[]} held
 * @property {boolean} shared Whether several seats were held in this match, even if one is left.
 * @property {{seat: number, name: string}[]} earlier The seats held in the match before.
 */

/** @type {Pocket} */
export const pocket = { code: "", name: "", match: null, held: [], shared: false, earlier: [] };

/** Change the pocket. Where a browser forbids storage, it lasts as long as the page. */
export function keep(changes) {
  remember(KEY, Object.assign(pocket, changes));
}

/** Read it again: another tab may have taken a seat, as when the QR code is scanned twice. */
export function lookInPocket() {
  Object.assign(pocket, recall(KEY));
}

/** A token lasts one match. The seats that it opened are remembered, to be offered again. */
export function turnTo(match) {
  if (match === pocket.match) return;
  const held = pocket.held.map(({ seat, name }) => ({ seat, name }));
  keep({ match, held: [], shared: false, earlier: held.length > 0 ? held : pocket.earlier });
}

export function letGo(seat) {
  keep({ held: pocket.held.filter((holding) => holding.seat !== seat) });
}
