// What a page gives a game's view, and what the game exports. It is for reading: no page loads it.

/**
 * @typedef {object} Scene One moment of a match, as one viewer may know it.
 * @property {object} view The game's own view.
 * @property {{name: string, colour: string, bot: boolean}[]} players A colour's name is translated.
 * @property {?number} seat The viewer's own seat. Null on the table screen and in a replay.
 * @property {string} [matchId] For what a page keeps of its own. A replay has none.
 * @property {object[]} actions What this viewer may play. Empty for one who only watches.
 * @property {number[]} winners
 * @property {boolean} [onBoard] The match is being played on the real board.
 * @property {?number} [finishing] A seat to show as due, although its move is recorded: its lid
 *   is still off.
 * @property {string[]} openLids Lids that are off on the real board.
 * @property {?string} proposed The square chosen on the real board, until it is confirmed.
 * @property {string[]} pointedAt The squares that the current prompt is about.
 * @property {?object} [sensed] What the board senses of this seat's own pieces, for it alone.
 * @property {object} [secrets] What was hidden at that moment. Only a replay has it.
 *
 * @typedef {object} GameView
 * @property {HTMLElement} board The page makes it a square. A grid's squares that take a tap
 *   have the class `offered`.
 * @property {HTMLElement} controls Buttons for the actions, in a row from `actions.js`.
 * @property {(scene: Scene) => void} draw Takes any scene of one match, in any order.
 *
 * @typedef {object} Game What `view.js` exports. A game with a large view may also put all but
 *   `createView` in `summary.js`, which the workbench then loads instead.
 * @property {(play: (action: object) => void) => GameView} createView One for each match.
 *   `play` is given one of the scene's actions, unchanged.
 * @property {(scene: Scene, seat: number) => Node} standing How a seat is doing, in a small space.
 * @property {(scene: Scene) => string} describe What happens now; at the end, what stayed hidden.
 * @property {(scene: Scene) => ?string} [describeWait] Read instead by a seat that is not due, so
 *   it gives no instruction. With none, or null, that seat reads "Wait for your turn."
 * @property {("die" | "flipper")[]} [throws] Shown from the start, with no face until they are
 *   thrown. Others appear once thrown.
 * @property {Bench} [bench]
 *
 * @typedef {object} Bench What the workbench cannot learn from the simulator. All is optional.
 * @property {string} advice How to play a turn by clicking, once any roll is made.
 * @property {(scene: Scene) => string[]} homes The square of each seat's home marker.
 * @property {(scene: Scene) => ?string[]} pawns For a board that does not feel them.
 * @property {boolean} pawnsFollow A lid is the move, so the pawns go to `pawns` on every board.
 * @property {(scene: Scene) => string[]} walks Squares to which a click takes the due pawn.
 * @property {(scene: Scene) => {name: string, draw: () => Node}[]} tiles One for each code,
 *   drawn as wide as the CSS variable `--chit`.
 * @property {(scene: Scene) => {name: string, title: string, squares: string[]}[]} buildings
 * @property {(scene: Scene) => string[]} roofs The building on which each seat's Hunter belongs.
 */
