/** Adding, spraying, moving and erasing points. Each drag is one step to undo. */

import { clamp } from "../../geometry/scale.js";
import { along, between, distance, turned } from "../../geometry/vector.js";
import { pointSets } from "../../paint/points.js";
import { scene } from "../../paint/scene.js";
import { session } from "../../state/session.js";

/** @import { Plot } from "../../geometry/scale.js" */
/** @import { Point } from "../../geometry/vector.js" */
/** @import { Drag } from "./hand.js" */

/** Pixels of travel between the points of a trail, how many fall each time, and how far they scatter as a share of the plot. */
const NOZZLES = {
  add: { spacing: 12, puff: 1, spread: 0.015 },
  spray: { spacing: 16, puff: 3, spread: 0.07 },
};
const SPRAY_CLICK = 10;
export const ERASER_RADIUS = 14;

/** @param {Plot} plot */
export function sprayRadius(plot) {
  return NOZZLES.spray.spread * plot.width;
}

/** Whether the points are the user's to change. A worksheet can fix them. */
export function mayEditPoints() {
  return !session.experiment.view.hidden.includes("edit_points");
}

/** The points on show within reach of a pixel, the nearest first. @param {Plot} plot @param {Point} at @param {number} reach */
export function pointsNear(plot, at, reach) {
  const { slice } = scene;
  const { data, view } = session.experiment;
  const found = [];
  for (const { part, rows } of pointSets(data, view.show_test).reverse()) {
    for (let index = 0; index < rows.x.length; index++) {
      const place = plot.toPixel(...slice.place(rows.x[index], rows.y[index]));
      if (Math.abs(place[0] - at[0]) > reach) continue;
      const away = distance(place, at);
      if (away <= reach) found.push({ part, index, place, away, row: rows.x[index], label: rows.y[index] });
    }
  }
  return found.sort((a, b) => a.away - b.away);
}

/** The values at a pixel, with no more digits than a hand can mean. @param {Plot} plot @param {Point} at @returns {Point} */
function valuesAt(plot, at) {
  const [x, y] = plot.toValue(...plot.confine(...at));
  /** @param {number} value @param {[number, number]} range */
  const tidy = (value, [low, high]) => {
    const decimals = clamp(Math.ceil(4 - Math.log10(high - low)), 0, 100);
    return clamp(Number(value.toFixed(decimals)), low, high);
  };
  return [tidy(x, plot.x), tidy(y, plot.y)];
}

/** @param {Plot} plot @param {Point[]} places @param {unknown} [gesture] */
function addAt(plot, places, gesture) {
  const { slice } = scene;
  const values = places.map((at) => valuesAt(plot, at));
  if (!values.length) return;
  const x = values.map((value) => slice.rowAt(...value));
  const y = values.map(([, height]) => (slice.isLine && slice.target ? height : session.brush));
  session.editPoints({ learn: { add: { x, y } } }, gesture);
}

/** Random places in a disc, less those off the plot. @param {Plot} plot @param {Point} at @param {number} count @param {number} radius */
function scatter(plot, at, count, radius) {
  const place = () => along(at, turned([radius, 0], 2 * Math.PI * Math.random()), Math.sqrt(Math.random()));
  return Array.from({ length: count }, place).filter((spot) => plot.contains(...spot));
}

/** @param {Plot} plot @param {Point} at @param {"add" | "spray"} tool */
export function addPoints(plot, at, tool) {
  addAt(plot, tool === "add" ? [at] : scatter(plot, at, SPRAY_CLICK, sprayRadius(plot)));
}

/** Calls `visit` with the places, `spacing` apart, that a hand has passed since the last call. @param {Point} from @param {number} spacing @param {(stops: Point[]) => void} visit */
function trail(from, spacing, visit) {
  let last = from;
  let stops = [from];
  /** @param {Point} to */
  return (to) => {
    for (let gap = distance(last, to); gap >= spacing; gap -= spacing) {
      last = along(last, between(last, to), spacing / gap);
      stops.push(last);
    }
    visit(stops);
    stops = [];
  };
}

/** @param {Plot} plot @param {Point} from @param {"add" | "spray"} tool @returns {Drag} */
export function sprayDrag(plot, from, tool) {
  const gesture = Symbol(tool);
  const { spacing, puff, spread } = NOZZLES[tool];
  // A curve drawn by hand is kept as it was drawn.
  const radius = tool === "add" && scene.slice.isLine ? 0 : spread * plot.width;
  return {
    cursor: "crosshair",
    move: trail(from, spacing, (stops) =>
      addAt(
        plot,
        stops.flatMap((stop) => scatter(plot, stop, puff, radius)),
        gesture,
      ),
    ),
  };
}

/** @param {Plot} plot @param {Point} from @returns {Drag} */
export function eraseDrag(plot, from) {
  const gesture = Symbol("erase");
  const move = trail(from, ERASER_RADIUS / 2, (stops) => {
    const found = stops.flatMap((stop) => pointsNear(plot, stop, ERASER_RADIUS));
    /** @param {string} wanted */
    const from = (wanted) => {
      const remove = [...new Set(found.filter(({ part }) => part === wanted).map(({ index }) => index))];
      return remove.length ? { remove } : undefined;
    };
    if (found.length) session.editPoints({ learn: from("learn"), test: from("test") }, gesture);
  });
  return { cursor: "crosshair", move };
}

/** A click takes only the nearest point. @param {Plot} plot @param {Point} at @param {number} reach */
export function eraseNearest(plot, at, reach) {
  const [point] = pointsNear(plot, at, reach);
  if (point) session.editPoints({ [point.part]: { remove: [point.index] } });
}

/** Only the columns on show change. @param {Plot} plot @param {Point} from @param {ReturnType<typeof pointsNear>[number]} point @returns {Drag} */
export function moveDrag(plot, from, { part, index, place, row, label }) {
  const gesture = Symbol("move");
  const { axes, isLine, target } = scene.slice;
  let held = row;
  return {
    cursor: "grabbing",
    ring: place,
    move(to) {
      // An undo or new data in mid-drag may have put another point in this one's place.
      if (String(session.experiment.data[part]?.x[index]) !== String(held)) return;
      this.ring = plot.confine(...along(place, between(from, to), 1));
      const [x, y] = valuesAt(plot, this.ring);
      held = isLine ? [x] : row.with(axes[0], x).with(axes[1], y);
      const add = { x: [held], y: [isLine && target ? y : label] };
      session.editPoints({ [part]: { remove: [index], add, at: [index] } }, gesture);
    },
  };
}
