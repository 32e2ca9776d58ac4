// Where two pictures differ, so that no zoom hides it and a key can step through it.

/**
 * @typedef {object} Differences
 * @property {number} width
 * @property {number} height
 * @property {Uint16Array} weights For each pixel: 0 if it is unmarked, and otherwise more the more it matters.
 * @property {Region[]} [regions] Found on first use.
 *
 * @typedef {{left: number, top: number, right: number, bottom: number, worst: number}} Region
 *   The bounds are inclusive, and `worst` is the index of a pixel.
 */

const FAILING_WEIGHT = 512;
const REGION_CELL = 8;

/**
 * The diff picture has the verdict on each pixel: red fails, amber is tolerated, and nothing else lacks blue.
 * @param {Samples} golden @param {Samples} actual @param {Samples} diff @returns {Differences}
 */
function findDifferences(golden, actual, { width, height, rgba }) {
  const weights = new Uint16Array(width * height);
  for (let pixel = 0, i = 0; pixel < weights.length; pixel++, i += 4) {
    if (rgba[i + 2] > 0) continue;
    let change = 0;
    for (let c = i; c < i + 4; c++) {
      change = Math.max(change, Math.abs(golden.rgba[c] / golden.most - actual.rgba[c] / actual.most));
    }
    weights[pixel] = (rgba[i + 1] === 0 ? FAILING_WEIGHT : 1) + Math.round(255 * change);
  }
  return { width, height, weights };
}

/**
 * Shrinks the marks to a grid. Each cell gets its weightiest pixel, or is left out if it has none.
 * @param {Differences} differences @param {Samples} samples @param {number} columns @param {number} rows @returns {Samples}
 */
function shrinkDifferences({ width, height, weights }, { rgba, most }, columns, rows) {
  const [across, down] = [columns / width, rows / height];
  const best = new Uint16Array(columns * rows);
  const shrunk = new rgba.constructor(4 * columns * rows);
  for (let y = 0, pixel = 0; y < height; y++) {
    const start = Math.floor((y + 0.5) * down) * columns;
    for (let x = 0; x < width; x++, pixel++) {
      if (weights[pixel] === 0) continue;
      const cell = start + Math.floor((x + 0.5) * across);
      if (weights[pixel] <= best[cell]) continue;
      best[cell] = weights[pixel];
      for (let c = 0; c < 4; c++) shrunk[4 * cell + c] = rgba[4 * pixel + c];
    }
  }
  return { width: columns, height: rows, rgba: shrunk, most, shown: best };
}

/** @param {Region} into @param {Region} other @param {Uint16Array} weights */
function joinRegions(into, other, weights) {
  into.left = Math.min(into.left, other.left);
  into.top = Math.min(into.top, other.top);
  into.right = Math.max(into.right, other.right);
  into.bottom = Math.max(into.bottom, other.bottom);
  if (weights[other.worst] > weights[into.worst]) into.worst = other.worst;
}

/** Failing pixels in cells that touch form a region. @param {Differences} differences @returns {Region[]} From the top. */
function findRegions({ width, weights }) {
  const columns = Math.ceil(width / REGION_CELL) + 1; // the spare column keeps the two edges apart
  const cells = new Map();
  weights.forEach((weight, pixel) => {
    if (weight < FAILING_WEIGHT) return;
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    const cell = Math.floor(y / REGION_CELL) * columns + Math.floor(x / REGION_CELL);
    const one = { left: x, top: y, right: x, bottom: y, worst: pixel };
    if (cells.has(cell)) joinRegions(cells.get(cell), one, weights);
    else cells.set(cell, one);
  });
  const steps = [-columns, 0, columns].flatMap((row) => [row - 1, row, row + 1]);
  const regions = [];
  for (const [first, region] of cells) {
    cells.delete(first);
    for (const pending = [first]; pending.length > 0; ) {
      const cell = pending.pop();
      for (const step of steps) {
        if (!cells.has(cell + step)) continue;
        joinRegions(region, cells.get(cell + step), weights);
        cells.delete(cell + step);
        pending.push(cell + step);
      }
    }
    regions.push(region);
  }
  return regions;
}

