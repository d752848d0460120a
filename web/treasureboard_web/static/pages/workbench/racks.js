// The tiles as they truly lie: in the racks, on the reader, in the hand and under lifted buildings.

import { button, el, refill, setClasses, whenChanged } from "../../parts/dom.js";
import { nameOf, spoken } from "../../parts/words.js";

const [RACKS, SLOTS] = [5, 7];
const FITS = { half_in: "half inserted", off_key: "off its key" };

/** Returns `draw(bench)`. */
export function mountRacks(root, hands) {
  const draw = whenChanged((tiles, racks, open, holding, names, kit) => {
    const at = (place) => tiles.filter((tile) => tile.place === place && tile.fit !== "passing");
    const inHand = at("hand");

    function face({ code, fit }, label, onclick) {
      const words = spoken([label, names[code], FITS[fit]]);
      const properties = { type: "button", onclick, title: words, "aria-label": words };
      return el(`button.socket.${fit ?? "seated"}`, properties, kit.tiles[code].draw());
    }
    const lying = (tile, label) => face(tile, label, () => hands.takeTile(tile.place, tile.code));
    const space = (place, label) =>
      el("button.socket.vacant", {
        type: "button",
        disabled: inHand.length === 0,
        "aria-label": label,
        onclick: () => hands.putTile(place),
      });

    function rack([place, title]) {
      const slots = Array.from({ length: SLOTS }, (_, slot) => {
        const [label, [tile]] = [`${title}, slot ${slot + 1}`, at(`${place}:${slot}`)];
        return tile ? lying(tile, label) : space(`${place}:${slot}`, `${label}, empty`);
      });
      return ledge(title, slots);
    }
    const underside = ([name, title]) =>
      ledge(`Under the ${title}`, [
        at(`under:${name}`).map((tile) => lying(tile, `Under the ${title}`)),
        space(`under:${name}`, `Stick a tile under the ${title}`),
      ]);
    function held(tile) {
      const node = face(tile, "In your hand", () => hands.favourTile(tile.code));
      setClasses(node, { next: tile.code === holding });
      return node;
    }
    const boxed = (_, code) => face({ code }, "In the box", () => hands.takeTile("box", code));

    const putAway = inHand.length > 0 && button("Put it in the box", () => hands.putTile("box"));
    refillInPlace(root, [
      racks.map(rack),
      ledge("In your hand", [inHand.map(held), putAway], "whole"),
      open.map(underside),
      ledge("The box", names.map(boxed), "whole"),
    ]);
  });

  return ({ world, state, kit, carried, holding }) => {
    const players = kit.hasTiles ? state.match.players : Array(RACKS).fill(null);
    const racks = players.map((player, rack) => [
      `rack:${rack}`,
      player ? `${nameOf(player)}’s rack` : `Rack ${rack + 1}`,
    ]);
    const open = Object.values(kit.buildings)
      .filter(({ name }) => world.buildings[name]?.lifted || name === carried?.name)
      .map(({ name, title }) => [name, title]);
    const names = kit.tiles.map(({ name }) => name);
    draw(world.tiles, [...racks, ["reader", "The reader"]], open, holding, names, kit);
  };
}

const ledge = (title, sockets, width = "half") =>
  el(`div.ledge.${width}`, el("small", title), el("div", sockets));

/** These buttons have no text to be known by, so the keyboard's focus keeps its position. */
function refillInPlace(root, children) {
  const buttons = () => [...root.querySelectorAll("button")];
  const index = buttons().indexOf(document.activeElement);
  refill(root, children);
  buttons()[index]?.focus({ preventScroll: true });
}
