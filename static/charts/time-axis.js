/** A horizontal axis that starts at 0 and may stretch its early part. */

import { ticks } from "../geometry/scale.js";

const TICK_ROOM = 44; // Pixels between neighbouring labels.

/** @typedef {{ place: (time: number) => number, time: (place: number) => number }} Warp */

/** The logarithm is of 1 + time, so that time 0 has a place. @param {boolean} [logarithmic] @returns {Warp} */
export function warp(logarithmic) {
  return logarithmic ? { place: Math.log1p, time: Math.expm1 } : { place: Number, time: Number };
}

/** Round times from 0 to `end` whose labels fit in `width` pixels. @param {number} end @param {number} width @param {boolean} [logarithmic] */
export function timeTicks(end, width, logarithmic) {
  if (!logarithmic || end < 5) return ticks([0, end], width / 80);
  const perDecade = (width * Math.LN10) / Math.log1p(end);
  const factors = perDecade > 3.3 * TICK_ROOM ? [1, 2, 5] : perDecade > 2.1 * TICK_ROOM ? [1, 3] : [1];
  const leap = 10 ** Math.ceil(TICK_ROOM / perDecade);
  const times = [0];
  for (let power = perDecade > 2 * TICK_ROOM ? 1 : leap; power <= end; power *= leap) {
    times.push(...factors.map((factor) => factor * power).filter((time) => time <= end));
  }
  return times;
}

/** The index of the value closest to `wanted`. @param {ArrayLike<number>} rising @param {number} wanted */
export function nearestIndex(rising, wanted) {
  let [low, high] = [0, rising.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (rising[middle] <= wanted) low = middle;
    else high = middle;
  }
  return wanted - rising[low] > rising[high] - wanted ? high : low;
}
