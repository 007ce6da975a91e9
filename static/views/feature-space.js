/** `<np-feature-space>`: the points, what the network makes of them, and each neuron's line. */

import { sameNeuron } from "../geometry/neuron-id.js";
import { Plot } from "../geometry/scale.js";
import { paintAxes, plotBox, saveAndClip } from "../paint/axes.js";
import { CanvasView } from "../paint/canvas-view.js";
import { paintDecision } from "../paint/decision.js";
import { countPoints, pointSets } from "../paint/points.js";
import { scene } from "../paint/scene.js";
import { session } from "../state/session.js";
import { Hand } from "./feature-space/hand.js";
import { Lines } from "./feature-space/lines.js";
import { paintPrediction, paintShares } from "./feature-space/paint-fit.js";
import { paintHandles, paintLines, paintSwarm } from "./feature-space/paint-lines.js";
import { paintOrigin, paintProbe } from "./feature-space/paint-pointers.js";
import { Mistakes, PointLayer } from "./feature-space/point-layer.js";
import { axisTitles, lineLabel } from "./feature-space/words.js";
import "./feature-space/captions.js";
import "./feature-space/line-controls.js";
import "./feature-space/slice-controls.js";
import "./feature-space/tool-bar.js";

/** @import { Point } from "../geometry/vector.js" */

/**
 * Something more on the plot. It is painted last; call the view's `invalidate` when it changes.
 * @typedef {object} Overlay
 * @property {(context: CanvasRenderingContext2D, plot: Plot) => void} paint
 * @property {(at: Point, plot: Plot) => import("./feature-space/hand.js").Drag | null} [grab] Takes over a drag that starts at this pixel. It is also asked on hover, for the cursor, so it must change nothing itself.
 */

const DENSE = 3000;

export class FeatureSpace extends CanvasView {
  static watches = ["setup", "points", "frame", "focus", "tool", "refine"];
  /** The plot as last painted. @type {Plot | null} */
  plot = null;
  lines = new Lines();
  points = new PointLayer();
  /** @type {Set<Overlay>} */
  overlays = new Set();
  #mistakes = new Mistakes();
  #hand = new Hand(this);

  mount() {
    session.on("opened", () => this.lines.release());
  }

  /** @param {Overlay} overlay @returns {() => void} Removes it again. */
  addOverlay(overlay) {
    this.overlays.add(overlay);
    this.invalidate();
    return () => {
      this.overlays.delete(overlay);
      this.invalidate();
    };
  }

  /** The values on the two axes at a place in the window, or null off the plot. @param {number} clientX @param {number} clientY */
  fromClient(clientX, clientY) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return this.plot?.contains(clientX - left, clientY - top)
      ? this.plot.toValue(clientX - left, clientY - top)
      : null;
  }

  /** The place in the window of these values on the two axes. @param {number} x @param {number} y @returns {Point | null} */
  toClient(x, y) {
    const { left, top } = this.canvas.getBoundingClientRect();
    const at = this.plot?.toPixel(x, y);
    return at ? [at[0] + left, at[1] + top] : null;
  }

  /** @param {CanvasRenderingContext2D} context @param {number} width @param {number} height */
  paint(context, width, height) {
    const { model, slice, grid, palette } = scene;
    const { data, view } = model.experiment;
    const plot = new Plot(plotBox(width, height, stretchFor(slice)), slice.x, slice.y);
    const { selected, hovered, frame } = session;
    const focus = [selected, sameNeuron(hovered, selected) ? null : hovered].filter((id) => id !== null);
    const isCurve = slice.isLine && !model.classifies;
    const steps = Math.max(4 * grid.size, 300);
    const sets = pointSets(data, view.show_test);
    // So many points would hide every line, so they go underneath.
    const dense = !isCurve && countPoints(sets) > DENSE;
    const paintPoints = () => this.points.paint(context, plot, slice, sets, palette);
    this.plot = plot;
    this.lines.update(grid, plot, view.show_lines && !isCurve, focus);

    saveAndClip(context, plot);
    if (isCurve) paintShares(context, plot, model, { shares: view.show_lines, focus, steps }, palette);
    else
      paintDecision(context, plot, grid, palette, {
        hardEdges: view.hard_edges,
        underLine: dense ? paintPoints : undefined,
      });
    if (frame?.swarm) paintSwarm(context, plot, grid, frame.swarm, palette);
    context.restore();
    paintLines(context, plot, this.lines.all, focus, grid, palette);
    paintAxes(context, plot, palette, axisTitles(data, slice));

    if (!dense) paintPoints();
    if (isCurve) paintPrediction(context, plot, model, steps, palette);
    if (view.mark_misses && model.classifies) {
      if (!this.#mistakes.paint(context, plot, slice, sets, model, this.points.radius, palette))
        this.invalidate();
    }
    if (!model.experiment.network.bias && this.lines.all.length)
      paintOrigin(context, plot, model, slice, palette);
    paintHandles(context, this.lines.all, focus, (id) => lineLabel(model, id), palette);
    if (session.probe?.length === slice.width)
      paintProbe(context, plot, model, slice, session.probe, palette);
    this.#hand.paint(context, palette);
    for (const overlay of this.overlays) {
      context.save();
      overlay.paint(context, plot);
      context.restore();
    }
  }
}

/** Equal ranges get equal lengths, so that a circle is round. @param {import("../geometry/slice.js").Slice} slice */
function stretchFor({ isLine, x, y }) {
  if (isLine) return 2;
  return Math.abs(Math.log((x[1] - x[0]) / (y[1] - y[0]))) < 0.1 ? 1 : 1.35;
}

customElements.define("np-feature-space", FeatureSpace);
