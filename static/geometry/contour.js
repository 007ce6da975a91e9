/** Marching squares: the outlines of where a field is above a level. */

/**
 * Every outline is closed, so that it can be filled (even-odd) as well as stroked. One that meets the border
 * closes a cell outside it, where a clip hides it.
 * @param {ArrayLike<number>} field `size` by `size` values, row by row.
 * @param {number} size @param {number} [level]
 * @returns {number[][]} Rings as [x, y, x, y, ...], where the lattice runs from 0 to 1 each way.
 */
export function contours(field, size, level = 0) {
  // A frame of nodes that are never above the level closes the rings.
  const side = size + 2;
  const above = new Uint8Array(side * side);
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) {
      above[(row + 1) * side + column + 1] = field[row * size + column] > level ? 1 : 0;
    }
  }
  /** @param {number} node */
  const valueAt = (node) => {
    const column = (node % side) - 1;
    const row = Math.floor(node / side) - 1;
    return column < 0 || row < 0 || column === size || row === size ? level : field[row * size + column];
  };
  const started = new Uint8Array(side * side);
  const steps = [1, side, -1, -side];

  /** Walks along the crossings, each from an `inner` node one step in `heading`. @param {number} first */
  const follow = (first) => {
    const ring = [];
    let inner = first;
    let heading = 2;
    do {
      if (heading === 2) started[inner] = 1;
      const outer = inner + steps[heading];
      const high = valueAt(inner);
      const share = (high - level) / (high - valueAt(outer)) || 0;
      const dx = (outer % side) - (inner % side);
      const dy = Math.floor(outer / side) - Math.floor(inner / side);
      ring.push(((inner % side) - 1 + dx * share) / (size - 1));
      ring.push((Math.floor(inner / side) - 1 + dy * share) / (size - 1));
      const along = steps[(heading + 1) % 4];
      if (!above[inner + along]) heading = (heading + 1) % 4;
      else if (!above[outer + along]) inner += along;
      else {
        inner = outer + along;
        heading = (heading + 3) % 4;
      }
    } while (inner !== first || heading !== 2);
    return ring;
  };

  const rings = [];
  for (let node = side; node < above.length - side; node++) {
    if (above[node] && !above[node - 1] && !started[node]) rings.push(follow(node));
  }
  return rings;
}
