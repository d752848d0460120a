// For a device that has played here before: its way into this match, and word of any put aside.

import { asideMatches } from "../../parts/abandoned.js";
import { button, byId, refill, setText, whenChanged } from "../../parts/dom.js";
import { tr } from "../../parts/language.js";
import { isFree } from "../../parts/players.js";
import { listed, nameOf } from "../../parts/words.js";
import { isSameName } from "./claims.js";
import { pocket } from "./pocket.js";

/** Returns `draw(players, matchId)`. `sit(claims)` takes the seats that are offered. */
export function mountAgain(sit) {
  const drawOffer = whenChanged((claims) => {
    const names = listed(claims.map((each) => nameOf(each.shown)));
    const label = tr("Play again as {names}", { names });
    refill(byId("again"), claims.length > 0 && button(label, () => sit(claims), "gold.large"));
  });
  let asked = 0;
  const drawKept = whenChanged(async () => {
    const mine = ++asked;
    const matches = await asideMatches();
    const kept = matches.find(({ id }) => pocket.left.some(({ match }) => match === id));
    if (mine === asked) setText(byId("kept"), kept ? newsOf(kept) : "");
  });

  return (players, matchId) => {
    drawOffer(pocket.held.length === 0 ? seatsAgain(pocket.earlier, players) : []);
    drawKept(matchId, pocket.left);
  };
}

const newsOf = ({ players }) =>
  tr(
    "The match between {names} is put aside. Your seat is kept, and this page " +
      "goes back to it when the host resumes the match.",
    { names: listed(players.map(nameOf)) },
  );

/**
 * Find the last match's people their seats in this one: the seat that has their name, or failing
 * that one which is nobody's yet. Gives a claim for each who has one, with `shown` to call it by.
 */
function seatsAgain(earlier, players) {
  const seats = [...players.keys()];
  const open = new Set(seats.filter((seat) => isFree(players[seat])));
  const namesake = ({ name }) =>
    seats.find((seat) => players[seat].name === name) ??
    seats.find((seat) => isSameName(players[seat].name, name));
  const spare = (person) =>
    [person.seat, ...seats].find((seat) => open.has(seat) && !players[seat].named);

  const claims = [];
  const offer = (person, seat, name) =>
    open.delete(seat) && claims.push({ seat, name, proof: person.token, shown: person });
  for (const person of earlier) offer(person, namesake(person));
  for (const person of earlier) {
    if (person.named && namesake(person) === undefined) offer(person, spare(person), person.name);
  }
  return claims;
}
