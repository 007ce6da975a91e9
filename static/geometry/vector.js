/** Points and straight lines on a canvas, in pixels. */

/** @import { Box } from "./scale.js" */
/** @typedef {[number, number]} Point */

/** @param {Point} from @param {Point} direction @param {number} times @returns {Point} */
export function along(from, direction, times) {
  return [from[0] + direction[0] * times, from[1] + direction[1] * times];
}

/** @param {Point} from @param {Point} to @returns {Point} */
export function between(from, to) {
  return [to[0] - from[0], to[1] - from[1]];
}

/** @param {Point} a @param {Point} b */
export function dot(a, b) {
  return a[0] * b[0] + a[1] * b[1];
}

/** @param {Point} a @param {Point} b */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** The same direction with another length. Nothing stays nothing. @param {Point} vector @param {number} [length] */
export function resized(vector, length = 1) {
  return along([0, 0], vector, length / (Math.hypot(...vector) || 1));
}

/** Turned clockwise, as seen on a canvas. @param {Point} vector @param {number} radians @returns {Point} */
export function turned([x, y], radians) {
  return [x * Math.cos(radians) - y * Math.sin(radians), x * Math.sin(radians) + y * Math.cos(radians)];
}

/**
 * The part inside a box of the line on which an affine function is zero, or null if it misses the box.
 * @param {Box} box @param {number} value At the box's top left corner. @param {Point} slope For each pixel.
 * @returns {[Point, Point] | null} The ends, in an order that follows the slope's direction.
 */
export function zeroSegment({ left, top, width, height }, value, slope) {
  const steepness = Math.hypot(...slope);
  if (!(steepness > 0 && Number.isFinite(steepness + value))) return null;
  const normal = resized(slope);
  const foot = along([0, 0], normal, -value / steepness);
  /** @type {Point} */
  const direction = [-normal[1], normal[0]];
  let first = -Infinity;
  let last = Infinity;
  for (const [axis, side] of [width, height].entries()) {
    if (Math.abs(direction[axis]) < 1e-12) {
      if (foot[axis] < -1e-6 || foot[axis] > side + 1e-6) return null;
      continue;
    }
    const ends = [-foot[axis] / direction[axis], (side - foot[axis]) / direction[axis]];
    first = Math.max(first, Math.min(...ends));
    last = Math.min(last, Math.max(...ends));
  }
  const start = along([left, top], foot, 1);
  return first < last ? [along(start, direction, first), along(start, direction, last)] : null;
}
