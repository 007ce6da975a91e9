/** An experiment's points on a plot. */

import { Marks, radiusFor } from "./marks.js";

/** @import { Plot } from "../geometry/scale.js" */
/** @import { Slice } from "../geometry/slice.js" */
/** @import { Palette } from "./palette.js" */

/** @typedef {{ part: "learn" | "test", rows: Api.Rows }} PointSet */

/** The rows to draw, in the order that puts learn points on top. @param {Api.Data} data @param {boolean} withTest */
export function pointSets({ learn, test }, withTest) {
  /** @type {PointSet[]} */
  const sets = [];
  if (test && withTest) sets.push({ part: "test", rows: test });
  if (learn) sets.push({ part: "learn", rows: learn });
  return sets;
}

/** @param {PointSet[]} sets */
export function countPoints(sets) {
  return sets.reduce((count, { rows }) => count + rows.y.length, 0);
}

/**
 * @param {CanvasDrawImage} context @param {Plot} plot @param {Slice} slice @param {PointSet[]} sets
 * @param {Palette} palette @param {number} [radius]
 */
export function paintPoints(
  context,
  plot,
  slice,
  sets,
  palette,
  radius = radiusFor(countPoints(sets), plot.width),
) {
  // Against one input, a point's height already shows its value.
  const plain = slice.isLine && slice.target;
  const marks = new Marks(palette, radius, plain ? null : slice.target);
  for (const { part, rows } of sets) {
    for (const [index, row] of rows.x.entries()) {
      const [px, py] = plot.toPixel(...slice.place(row, rows.y[index]));
      if (plot.contains(px, py, 1)) marks.draw(context, px, py, plain ? 0 : rows.y[index], part === "test");
    }
  }
}

/** Shares from 0 to 1 that spread evenly. Steps of the golden ratio never fall in with classes that take turns. @param {number} index */
export function scattered(index) {
  return (index * 0.618033988749895) % 1;
}

/** At most `most` rows, evenly spread. @param {Api.Rows} rows @param {number} most @returns {Api.Rows} */
export function thinned(rows, most) {
  if (rows.y.length <= most) return rows;
  const kept = Array.from({ length: most }, (_, at) => Math.floor(scattered(at) * rows.y.length));
  return { x: kept.map((index) => rows.x[index]), y: kept.map((index) => rows.y[index]) };
}
