// The matches that are put aside, offered while none is running.

import { asideMatches } from "../../parts/abandoned.js";
import { el, refill, whenChanged } from "../../parts/dom.js";
import { loadStyle } from "../../parts/games.js";
import { tr } from "../../parts/language.js";
import { showRefusal } from "../../parts/notices.js";
import { request } from "../../parts/service.js";
import { matchRow } from "../history/row.js";

await loadStyle("css/matches");

/** Returns `draw(state, touches)`. Outside the lobby, the state is null. */
export function mountAside(root) {
  const list = el("ol.matches");
  let catalogue;
  let asked = 0;
  root.append(el("h2", { id: "aside-title" }, tr.within("matches that are", "Put aside")), list);

  const drawRows = whenChanged((matches, isHost) => {
    const onDeleted = () => refresh(isHost).catch(showRefusal);
    const rows = matches.map((match) => matchRow(match, catalogue, { isHost, onDeleted }));
    refill(list, rows);
    root.hidden = rows.length === 0;
  });

  async function refresh(isHost) {
    const mine = ++asked;
    const matches = await asideMatches();
    if (matches.length > 0) catalogue ??= await request("GET", "/api/games");
    if (mine === asked) drawRows(matches, isHost);
  }

  // The list is no part of the state. It is asked for on coming to the lobby, and on each new touch.
  const draw = whenChanged((lobby) => {
    if (lobby) return refresh(lobby.isHost).catch(showRefusal);
    asked += 1;
    return drawRows([]);
  });
  return (state, touches) => draw(state && { isHost: state.you.host, touches });
}
