/** The points, painted once and then copied on every frame, and the rings round those that are wrong. */

import { costOfRow } from "../../geometry/grid.js";
import { clamp, extent, Plot } from "../../geometry/scale.js";
import { saveAndClip } from "../../paint/axes.js";
import { Marks, radiusFor } from "../../paint/marks.js";
import { countPoints, paintPoints, scattered } from "../../paint/points.js";
import { scene } from "../../paint/scene.js";
import { diffRows, filterRows } from "../../state/rows.js";

/** @import { Model, Pass } from "../../geometry/forward.js" */
/** @import { Slice } from "../../geometry/slice.js" */
/** @import { Palette } from "../../paint/palette.js" */
/** @import { PointSet } from "../../paint/points.js" */

// Multiplications spent on finding mistakes in one frame.
const MISS_BUDGET = 1.5e6;
const MISS_CHUNK = 128;
// While the weights move, mistakes are ringed among about this many rows of a set.
const MOST_RINGED = 2000;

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
    const keeps = old?.look === look && old.palette === palette && old.sets.length === sets.length;
    if (keeps) this.#repaint(plot, slice, changedRows(old.sets, sets), sets, palette);
    else {
      Object.assign(this.#canvas, { width, height });
      this.#context.scale(devicePixelRatio, devicePixelRatio);
      paintPoints(this.#context, plot, slice, sets, palette, this.radius);
    }
    this.#painted = { sets, palette, look };
    context.drawImage(this.#canvas, 0, 0, width / devicePixelRatio, height / devicePixelRatio);
  }

  /** Paints only the patch around what has changed, so that one point among thousands moves smoothly. @param {Plot} plot @param {Slice} slice @param {Api.Rows[]} changed @param {PointSet[]} sets @param {Palette} palette */
  #repaint(plot, slice, changed, sets, palette) {
    const places = changed.flatMap(({ x, y }) =>
      x.map((row, at) => plot.toPixel(...slice.place(row, y[at]))),
    );
    if (!places.length) return;
    const reach = 2 * this.radius + 4;
    // On whole device pixels, or the patch's edge would show.
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
      const [low, high] = extent(places.map((place) => place[axis]));
      return [low - reach, high + reach].map(
        (edge) => Math.round(clamp(edge, 0, 1e5) * devicePixelRatio) / devicePixelRatio,
      );
    });
    const patch = new Plot({ left, top, width: right - left, height: bottom - top }, plot.x, plot.y);
    const touching = sets.map(({ part, rows }) => {
      /** @param {number} at */
      const touches = (at) => patch.contains(...plot.toPixel(...slice.place(rows.x[at], rows.y[at])), reach);
      return { part, rows: filterRows(rows, touches) };
    });
    saveAndClip(this.#context, patch);
    this.#context.clearRect(left, top, patch.width, patch.height);
    paintPoints(this.#context, plot, slice, touching, palette, this.radius);
    this.#context.restore();
  }
}

/** The rows that have gone and those that have come. @param {PointSet[]} before @param {PointSet[]} after */
function changedRows(before, after) {
  return after.flatMap(({ rows }, at) => {
    const old = before[at].rows;
    return [diffRows(old, rows).add, diffRows(rows, old).add].filter((added) => added !== undefined);
  });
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
    const marks = new Marks(palette, radius);
    for (const { rows } of sets) {
      const { wrong, left } = this.#advance(rows, model);
      finished &&= left <= 0;
      const share = scene.resting ? 1 : MOST_RINGED / wrong.length;
      for (let index = wrong.indexOf(1); index >= 0; index = wrong.indexOf(1, index + 1)) {
        if (scattered(index) >= share) continue;
        const at = plot.toPixel(...slice.place(rows.x[index], rows.y[index]));
        if (plot.contains(...at, 1)) marks.ring(context, ...at);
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
