/** The points, painted once and then copied on every frame, and the rings round those that are wrong. */

import { costOfRow } from "../../geometry/grid.js";
import { radiusFor } from "../../paint/marks.js";
import { countPoints, paintPoints } from "../../paint/points.js";

/** @import { Model, Pass } from "../../geometry/forward.js" */
/** @import { Plot } from "../../geometry/scale.js" */
/** @import { Slice } from "../../geometry/slice.js" */
/** @import { Palette } from "../../paint/palette.js" */
/** @import { PointSet } from "../../paint/points.js" */

// Up to this many points, painting them all again fits in a frame.
const FEW = 2000;
// Multiplications spent on finding mistakes in one frame.
const MISS_BUDGET = 1.5e6;
const MISS_CHUNK = 128;

export class PointLayer {
  #canvas = new OffscreenCanvas(1, 1);
  #context = /** @type {OffscreenCanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
  /** @type {{ sets: PointSet[], palette: Palette, look: string } | null} */
  #painted = null;
  radius = 1;

  /** @param {CanvasRenderingContext2D} context @param {Plot} plot @param {Slice} slice @param {PointSet[]} sets @param {Palette} palette */
  paint(context, plot, slice, sets, palette) {
    const { width, height } = context.canvas;
    const count = countPoints(sets);
    // Rounded, so that one more point seldom changes the look of the rest.
    this.radius = Math.round(radiusFor(count, Math.sqrt(plot.width * plot.height)) * 5) / 5;
    const look = JSON.stringify([width, height, plot, slice.axes, slice.target, this.radius]);
    const old = this.#painted;
    const fresh =
      old?.look === look && old.palette === palette ? additions(old.sets, sets, count > FEW) : null;
    if (!fresh) {
      Object.assign(this.#canvas, { width, height });
      this.#context.scale(devicePixelRatio, devicePixelRatio);
    }
    paintPoints(this.#context, plot, slice, fresh ?? sets, palette, this.radius);
    this.#painted = { sets, palette, look };
    context.drawImage(this.#canvas, 0, 0, width / devicePixelRatio, height / devicePixelRatio);
  }
}

/** The rows that were appended, or null if anything else changed. @param {PointSet[]} before @param {PointSet[]} after @param {boolean} worthLooking */
function additions(before, after, worthLooking) {
  if (before.length !== after.length) return null;
  const added = [];
  for (const [at, { part, rows }] of after.entries()) {
    const old = before[at].rows;
    if (old === rows) continue;
    if (
      !worthLooking ||
      !old.x.every((row, index) => row === rows.x[index] && old.y[index] === rows.y[index])
    )
      return null;
    added.push({ part, rows: { x: rows.x.slice(old.y.length), y: rows.y.slice(old.y.length) } });
  }
  return added;
}

/** Finds the rows that the network gets wrong, a frame's worth at a time, so that much data never stalls the page. */
export class Mistakes {
  /** @type {WeakMap<Api.Rows, { wrong: Uint8Array, next: number, left: number, model: Model | null }>} */
  #known = new WeakMap();
  /** @type {Pass | undefined} */
  #spare;

  /** @param {CanvasRenderingContext2D} context @param {Plot} plot @param {Slice} slice @param {PointSet[]} sets @param {Model} model @param {number} radius @param {Palette} palette @returns {boolean} Whether every row is up to date. */
  paint(context, plot, slice, sets, model, radius, palette) {
    let finished = true;
    const stamp =
      radius < 2 ? ringStamp(radius + 1.5, 0.75, palette) : ringStamp(radius * 1.3 + 2, 1.25, palette);
    const side = stamp.width / devicePixelRatio;
    for (const { rows } of sets) {
      const { wrong, left } = this.#advance(rows, model);
      finished &&= left <= 0;
      for (let index = wrong.indexOf(1); index >= 0; index = wrong.indexOf(1, index + 1)) {
        const at = plot.toPixel(...slice.place(rows.x[index], rows.y[index]));
        const [px, py] = at.map((value) => Math.round(value * devicePixelRatio) / devicePixelRatio);
        if (plot.contains(px, py, 1)) context.drawImage(stamp, px - side / 2, py - side / 2, side, side);
      }
    }
    return finished;
  }

  /** @param {Api.Rows} rows @param {Model} model */
  #advance(rows, model) {
    const count = rows.y.length;
    const state = this.#known.get(rows) ?? { wrong: new Uint8Array(count), next: 0, left: 0, model: null };
    this.#known.set(rows, state);
    if (state.model !== model) Object.assign(state, { model, left: count });
    for (let spent = 0; state.left > 0 && spent < MISS_BUDGET; spent += MISS_CHUNK * costOfRow(model)) {
      /** @param {number} offset */
      const indexOf = (offset) => (state.next + offset) % count;
      this.#spare = model.run(MISS_CHUNK, (offset, column) => rows.x[indexOf(offset)][column], this.#spare);
      for (let offset = 0; offset < MISS_CHUNK; offset++) {
        const answer = model.answer(this.#spare, offset);
        state.wrong[indexOf(offset)] = Number(answer >= 0 && answer !== rows.y[indexOf(offset)]);
      }
      state.next = indexOf(MISS_CHUNK);
      state.left -= MISS_CHUNK;
    }
    return state;
  }
}

/** @param {number} radius @param {number} lineWidth @param {Palette} palette */
function ringStamp(radius, lineWidth, palette) {
  const half = Math.ceil((radius + lineWidth) * devicePixelRatio);
  const stamp = new OffscreenCanvas(2 * half, 2 * half);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (stamp.getContext("2d"));
  context.strokeStyle = palette.ink;
  context.lineWidth = lineWidth * devicePixelRatio;
  context.arc(half, half, radius * devicePixelRatio, 0, 2 * Math.PI);
  context.stroke();
  return stamp;
}
