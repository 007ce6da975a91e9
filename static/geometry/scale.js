/** Between values and pixels. */

/** @import { Range } from "./slice.js" */
/** @typedef {{ left: number, top: number, width: number, height: number }} Box In CSS pixels. */

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(high, Math.max(low, value));
}

/** Where a value lies in a range, from 0 to 1. @param {number} value @param {Range} range */
export function shareOf(value, [low, high]) {
  return (value - low) / (high - low);
}

/** The least and the greatest value. @param {ArrayLike<number>} values @returns {Range} */
export function extent(values) {
  let low = Infinity;
  let high = -Infinity;
  for (let at = 0; at < values.length; at++) {
    if (values[at] < low) low = values[at];
    if (values[at] > high) high = values[at];
  }
  return [low, high];
}

/** @param {Float64Array} values */
export function meanOf(values) {
  return values.reduce((sum, value) => sum + value) / values.length;
}

/** About `count` round values within a range. @param {Range} range @param {number} count */
export function ticks([low, high], count) {
  const rough = (high - low) / Math.max(1, count);
  if (!(rough > 0 && Number.isFinite(rough))) return [];
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => rough <= factor * power * 1.45) ?? 10);
  const first = Math.ceil(low / step - 1e-9);
  const length = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length }, (_, index) => Number(((first + index) * step).toPrecision(14)));
}

/** A box on a canvas and the ranges it shows. The second value points up. */
export class Plot {
  /** @param {Box} box @param {Range} x @param {Range} y */
  constructor({ left, top, width, height }, x, y) {
    this.left = left;
    this.top = top;
    this.width = width;
    this.height = height;
    this.right = left + width;
    this.bottom = top + height;
    this.x = x;
    this.y = y;
  }

  /** @param {number} x @param {number} y @returns {[number, number]} */
  toPixel(x, y) {
    return [this.left + shareOf(x, this.x) * this.width, this.bottom - shareOf(y, this.y) * this.height];
  }

  /** @param {number} px @param {number} py @returns {[number, number]} */
  toValue(px, py) {
    const { x, y } = this;
    return [
      x[0] + ((px - this.left) / this.width) * (x[1] - x[0]),
      y[0] + ((this.bottom - py) / this.height) * (y[1] - y[0]),
    ];
  }

  /** @param {number} px @param {number} py @param {number} [slack] Pixels beyond the edge that still count. */
  contains(px, py, slack = 0) {
    return (
      px >= this.left - slack &&
      px <= this.right + slack &&
      py >= this.top - slack &&
      py <= this.bottom + slack
    );
  }

  /** The nearest pixel inside. @param {number} px @param {number} py @returns {[number, number]} */
  confine(px, py) {
    return [clamp(px, this.left, this.right), clamp(py, this.top, this.bottom)];
  }
}
