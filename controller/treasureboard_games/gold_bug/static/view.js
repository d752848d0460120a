// The Gold Bug's view: see `parts/game-types.js`.

import { createDesk } from "./desk.js";
import { createTown } from "./town.js";

export * from "./summary.js";

export function createView(play) {
  let latest;
  const desk = createDesk(play, () => draw(latest));
  const town = createTown();

  function draw(scene) {
    latest = scene;
    town.draw(scene, desk.draw(scene));
  }

  return { board: town.element, controls: desk.element, draw };
}
