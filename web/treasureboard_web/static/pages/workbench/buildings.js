// Buildings: those on the tray, the one being carried over it, and a button for each.

import { button, el, refill, setVariables, svg, whenChanged } from "../../parts/dom.js";
import { position, squareAt } from "../../parts/grid.js";
import { middleOf, nearest, spineOf } from "../../parts/shapes.js";

/** Say where a carried building lands with its middle on a square, kept within the tray. */
export function landing({ cells }, square, side) {
  const grip = nearest(cells, middleOf(cells));
  const [down, across] = position(square).map((aim, axis) => {
    const room = side - 1 - Math.max(...cells.map((cell) => cell[axis]));
    return Math.max(0, Math.min(aim - grip[axis], room));
  });
  return cells.map(([row, column]) => squareAt(row + down, column + across));
}

export function standingOn(square, { buildings }) {
  const stands = ([, { squares, lifted }]) => !lifted && squares.includes(square);
  return Object.entries(buildings).find(stands)?.[0];
}

/** Returns the `layer` to lay over a grid, and `draw(bench)`. */
export function createSkyline() {
  const layer = el("div.skyline", { "aria-hidden": true });

  const draw = whenChanged((side, plots) => {
    const outline = ({ squares, look }) => {
      const d = spineOf(squares.map(position));
      return svg(`g.${look}`, {}, svg("path.edge", { d }), svg("path.top", { d }));
    };
    const label = ({ squares, title }) => {
      const cells = squares.map(position);
      const [row, column] = nearest(cells, middleOf(cells));
      return setVariables(el("b", title), { row, column });
    };
    const picture = svg("svg", { viewBox: `0 0 ${side} ${side}` }, plots.map(outline));
    refill(layer, picture, plots.map(label));
  });

  return {
    layer,
    draw({ world, kit, carried, aim }) {
      const plots = Object.entries(world.buildings).map(([name, { squares, lifted }]) => ({
        title: kit.buildings[name].title,
        squares,
        look: lifted ? "gone" : "standing",
      }));
      if (carried && aim) {
        const squares = landing(carried, aim, world.tray);
        plots.push({ title: kit.buildings[carried.name].title, squares, look: "hovering" });
      }
      draw(world.tray, plots);
    },
  };
}

/** Returns `draw(bench)`. */
export function mountBuildings(root, hands) {
  const draw = whenChanged((buildings) => {
    const offer = ([name, title, isStanding]) =>
      isStanding
        ? button(`Lift the ${title}`, () => hands.move({ do: "lift_building", name }))
        : button(`Carry the ${title}`, () => hands.carryBuilding(name));
    refill(root, buildings.map(offer));
  });

  return ({ world, kit }) =>
    draw(
      Object.values(kit.buildings)
        .map(({ name, title }) => [name, title, world.buildings[name]?.lifted === false])
        .sort(),
    );
}
