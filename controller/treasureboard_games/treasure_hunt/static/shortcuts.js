// Staying put is several actions, which one tap plays in a row. A roll that leads nowhere needs
// no tap at all.

const PASSES_AFTER_MS = 1500;

/** `start(action, ...types)` plays an action, and then each type as `follow` sees it offered. */
export function createShortcuts(play) {
  let last = {};
  let rest = [];
  let timer = null;

  function start(action, ...types) {
    timer = clearTimeout(timer);
    last = action;
    rest = types;
    play(action);
  }

  /** Says whether more actions are on their way. */
  function follow({ view, actions }) {
    const offered = (type) => actions.find((action) => action.type === type);
    if (last.type === "roll" && view.idle === "stuck" && offered("move")) {
      timer ??= setTimeout(start, PASSES_AFTER_MS, offered("move"), "end_turn");
      return false;
    }
    timer = clearTimeout(timer);
    if (last.type === "roll" ? view.phase === "roll" : offered(last.type)) return false;
    // Another screen, or the board, may have played something else first.
    const isAsLeft = view.digging === null && (!last.to || last.to === view.pawns[view.turn]);
    const next = isAsLeft && offered(rest[0]);
    if (next) start(next, ...rest.slice(1));
    else [last, rest] = [{}, []];
    return Boolean(next);
  }

  return { start, follow };
}
