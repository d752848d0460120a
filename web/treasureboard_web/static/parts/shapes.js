// Pieces that cover several squares: turning them, and drawing them. A cell is `[row, column]`.

/** Slide cells into the north-west corner, in reading order, so that equal shapes are equal. */
export function cornered(cells) {
  const [top, left] = [0, 1].map((axis) => Math.min(...cells.map((cell) => cell[axis])));
  return cells
    .map(([row, column]) => [row - top, column - left])
    .sort(([row, column], [otherRow, otherColumn]) => row - otherRow || column - otherColumn);
}

/** A quarter turn clockwise. */
export const turned = (cells) => cornered(cells.map(([row, column]) => [column, -row]));

export const flipped = (cells) => cornered(cells.map(([row, column]) => [row, -column]));

export const middleOf = (cells) =>
  [0, 1].map((axis) => cells.reduce((sum, cell) => sum + cell[axis], 0) / cells.length);

// Rounded, so that a tie always goes to the first and never to an error in the last digit.
const distance = (one, other) => Math.round(1e6 * Math.hypot(one[0] - other[0], one[1] - other[1]));

export const nearest = (things, cell, cellOf = (thing) => thing) =>
  [...things].sort((one, other) => distance(cellOf(one), cell) - distance(cellOf(other), cell))[0];

/**
 * A path through the middles of the cells, a square to the unit. Stroked almost a square wide with
 * square caps, it is the piece's outline.
 */
export function spineOf(cells) {
  const has = (row, column) => cells.some((cell) => cell[0] === row && cell[1] === column);
  const strokes = cells.map(([row, column]) => {
    const start = `M${column + 0.5} ${row + 0.5}`;
    const [east, south] = [has(row, column + 1), has(row + 1, column)];
    if (east && south && has(row + 1, column + 1)) return `${start}h1v1h-1z`;
    return `${start}h${Number(east)}${start}v${Number(south)}`;
  });
  return strokes.join("");
}
