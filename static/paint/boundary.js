/** A small picture of an experiment: its points, over what its network decides. */

import { Model } from "../geometry/forward.js";
import { affordableSize, Grid } from "../geometry/grid.js";
import { clamp, Plot } from "../geometry/scale.js";
import { Slice } from "../geometry/slice.js";
import { saveAndClip } from "./axes.js";
import { CanvasView } from "./canvas-view.js";
import { paintDecision, prediction, sweep } from "./decision.js";
import { currentPalette } from "./palette.js";
import { paintPoints, pointSets, thinned } from "./points.js";

const MOST_POINTS = 400;

/**
 * @typedef {object} Picture
 * @property {Api.Experiment} experiment Resolved: with bounds and scaling. Rows are drawn if it has them.
 * @property {Api.Layout} [layout] Without it, only the points are drawn.
 * @property {import("../geometry/forward.js").Weights} [weights] By default, the experiment's own.
 */

/** @param {CanvasRenderingContext2D} context @param {import("../geometry/scale.js").Box} box @param {Picture} picture */
function paintBoundary(context, box, { experiment, layout, weights }) {
  const palette = currentPalette(experiment.view?.palette);
  const slice = new Slice(experiment, layout?.column_means);
  const plot = new Plot(box, slice.x, slice.y);
  saveAndClip(context, box);
  if (layout) {
    const flat = weights ?? Float64Array.from(experiment.network.weights?.flat(2) ?? []);
    const model = new Model(layout, experiment, flat);
    if (slice.isLine && slice.target) {
      context.strokeStyle = palette.ink;
      context.lineWidth = 1.5;
      context.stroke(prediction(plot, model, sweep(plot, model, 100)));
    } else {
      const finest = clamp(Math.round(box.width / 4), 24, 110);
      const size = affordableSize(model, Math.max(1.5e6, 6000 * box.width), 16, finest);
      const lineWidth = Math.max(1.25, box.width / 250);
      paintDecision(context, box, new Grid(model, slice, size), palette, { lineWidth });
    }
  }
  const sets = pointSets(experiment.data, false).map(({ part, rows }) => ({
    part,
    rows: thinned(rows, MOST_POINTS),
  }));
  const few = (sets[0]?.rows.y.length ?? 0) < 20;
  paintPoints(context, plot, slice, sets, palette, Math.max(1.25, box.width / 90) * (few ? 2.5 : 1));
  context.restore();
}

/** `<np-boundary>`: give it a width in CSS, and call `show`. */
export class Boundary extends CanvasView {
  /** @type {Picture | null} */
  #picture = null;

  /** @param {Picture} picture @param {string} [description] The text equivalent. Without one it is decoration. */
  show(picture, description) {
    this.#picture = picture;
    this.canvas.role = description ? "img" : null;
    this.canvas.ariaLabel = description ?? null;
    this.invalidate();
  }

  /** It needs no session, so it also draws on pages that have none. */
  drawIfReady() {
    this.draw();
  }

  /** @param {CanvasRenderingContext2D} context @param {number} width @param {number} height */
  paint(context, width, height) {
    if (this.#picture) paintBoundary(context, { left: 0, top: 0, width, height }, this.#picture);
  }
}

customElements.define("np-boundary", Boundary);
