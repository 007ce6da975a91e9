/** What a drag does to the edges of columns, and to a drawn function. */

import { clamp } from "../geometry/scale.js";

/** Every edge, those at 0 and 1 included. @param {Record<string, any>} recipe @returns {number[]} */
export function edgesOf({ columns, edges }) {
  return edges ? [0, ...edges, 1] : Array.from({ length: columns + 1 }, (_, at) => at / columns);
}

/** The edges with one moved towards `x`, but never onto a neighbour. @param {number[]} edges @param {number} index @param {number} x */
export function moveEdge(edges, index, x) {
  const [left, right] = [edges[index - 1], edges[index + 1]];
  const gap = Math.min(0.002, (right - left) / 2);
  return edges.with(index, clamp(Number(x.toFixed(4)), left + gap, right - gap));
}

/** The index of the value that is closest to `x`. @param {number[]} values @param {number} x */
export function nearest(values, x) {
  return values.reduce(
    (best, value, at) => (Math.abs(value - x) < Math.abs(values[best] - x) ? at : best),
    0,
  );
}

/**
 * Values at equal steps over [0, 1], with a straight stroke drawn over them.
 * @param {number[]} values @param {[number, number]} from @param {[number, number]} to
 */
export function stroke(values, [fromX, fromY], [toX, toY]) {
  const [first, last] = [fromX, toX].map((x) => Math.round(x * (values.length - 1)));
  return values.map((value, at) => {
    if (at < Math.min(first, last) || at > Math.max(first, last)) return value;
    return first === last ? toY : fromY + ((toY - fromY) * (at - first)) / (last - first);
  });
}
