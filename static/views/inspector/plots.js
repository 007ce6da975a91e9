/** The inspector's two pictures: a neuron's own map, and its activation curve with the data spread along it. */

import { ACTIVATIONS } from "../../geometry/forward.js";
import { costOfRow } from "../../geometry/grid.js";
import { extent, Plot, shareOf } from "../../geometry/scale.js";
import { paintAxes, plotBox, saveAndClip } from "../../paint/axes.js";
import { paintRing } from "../../paint/callouts.js";
import { CanvasView } from "../../paint/canvas-view.js";
import { curve, outline } from "../../paint/decision.js";
import { paintNeuron } from "../../paint/heatmap.js";
import { Marks } from "../../paint/marks.js";
import { paintPoints, thinned } from "../../paint/points.js";
import { scene } from "../../paint/scene.js";
import { session } from "../../state/session.js";
import { formatNumber } from "../../ui/format.js";
import { nameOf, symbolOf } from "../diagram/names.js";

const MOST_POINTS = 250;
const POINTS_BUDGET = 3e6; // Multiplications in a frame.
const FEW_POINTS = 30;
const BINS = 32;
const CURVE_STEPS = 120;

/** The selected neuron, or else the first. */
export function inspected() {
  return session.selected ?? { layer: 0, neuron: 0 };
}

class NeuronPlot extends CanvasView {
  static watches = ["setup", "points", "frame", "focus", "refine"];

  mount() {
    this.canvas.role = "img";
  }

  /** The learn rows, or as many of them as a frame has time for. */
  get rows() {
    const most = Math.min(MOST_POINTS, Math.ceil(POINTS_BUDGET / costOfRow(scene.model)));
    return thinned(session.experiment.data.learn ?? { x: [], y: [] }, most);
  }
}

class NeuronMap extends NeuronPlot {
  /** @param {CanvasRenderingContext2D} context @param {number} width @param {number} height */
  paint(context, width, height) {
    if (!scene.ready) return;
    const { grid, slice, palette, model } = scene;
    const { layer, neuron } = inspected();
    const { feature_names: names, target_name: target, class_names: classes } = model.experiment.data;
    const plot = new Plot(plotBox(width, height, 1), slice.x, slice.y);
    saveAndClip(context, plot);
    paintNeuron(context, plot, grid, layer, neuron, palette, 0.45);
    Object.assign(context, { strokeStyle: palette.ink, lineWidth: 1.5 }).stroke(
      outline(plot, grid.pass.sums[layer][neuron]),
    );
    paintPoints(
      context,
      plot,
      slice,
      [{ part: "learn", rows: this.rows }],
      palette,
      Math.min(4, plot.width / (this.rows.y.length > FEW_POINTS ? 90 : 45)),
    );
    context.restore();
    const [x, y] = slice.axes.map((column) => names?.[column] ?? "");
    paintAxes(
      context,
      plot,
      palette,
      slice.isLine
        ? { x, y: target ?? "", yNames: model.classifies ? (classes ?? undefined) : undefined }
        : { x, y },
    );
    const [low, high] = extent(grid.pass.outputs[layer][neuron]);
    this.canvas.ariaLabel = `Map of ${nameOf(model.layout, layer, neuron)}. Across the feature space its output runs from ${formatNumber(low)} to ${formatNumber(high)}. A line marks where its sum is 0.`;
  }
}

class NeuronCurve extends NeuronPlot {
  /** @param {CanvasRenderingContext2D} context @param {number} width @param {number} height */
  paint(context, width, height) {
    if (!scene.ready) return;
    const { model, palette, slice } = scene;
    const { layer, neuron } = inspected();
    const { rows } = this;
    const pass = model.runRows(rows.x);
    const [sums, outputs] = [pass.sums[layer][neuron], pass.outputs[layer][neuron]];
    const [least, most] = extent(sums);
    // Softmax has no curve of its own: an output also depends on the other sums.
    const name = model.layout.activations[layer];
    const activation = name === "softmax" ? null : ACTIVATIONS[name];
    const reach = 1.06 * Math.max(name === "sigmoid" ? 5 : 2, -least, most);
    const heights = Array.from(
      { length: CURVE_STEPS + 1 },
      (_, step) => activation?.(reach * ((2 * step) / CURVE_STEPS - 1)) ?? step % 2,
    );
    const [low, high] = extent(heights);
    const plot = new Plot(
      plotBox(width, height),
      [-reach, reach],
      [low - 0.1 * (high - low), high + 0.1 * (high - low)],
    );

    saveAndClip(context, plot);
    paintHistogram(context, plot, sums, palette);
    Object.assign(context, { fillStyle: palette.rule }).fillRect(
      plot.toPixel(0, 0)[0] - 0.5,
      plot.top,
      1,
      plot.height,
    );
    if (activation)
      Object.assign(context, { strokeStyle: palette.ink, lineWidth: 1.5 }).stroke(curve(plot, heights));
    const marks = new Marks(palette, 2.5, slice.target);
    for (const [row, label] of rows.y.entries())
      marks.draw(context, ...plot.toPixel(sums[row], outputs[row]), label, false);
    if (session.probe) {
      const probed = model.trace(session.probe);
      paintRing(
        context,
        plot.toPixel(probed.sums[layer][neuron], probed.outputs[layer][neuron]),
        6,
        palette.accent,
        palette,
      );
    }
    context.restore();
    paintAxes(context, plot, palette, { x: "Sum d", y: symbolOf(model.layout, layer, neuron) });
    this.canvas.ariaLabel = `Activation curve. The training points' sums run from ${formatNumber(least)} to ${formatNumber(most)}.`;
  }
}

/** How crowded each stretch of the curve is. @param {CanvasRenderingContext2D} context @param {Plot} plot @param {Float64Array} sums @param {import("../../paint/palette.js").Palette} palette */
function paintHistogram(context, plot, sums, palette) {
  const counts = new Uint32Array(BINS);
  for (const sum of sums) counts[Math.floor(shareOf(sum, plot.x) * BINS)]++;
  const [tallest, across] = [Math.max(1, ...counts), plot.width / BINS];
  Object.assign(context, { fillStyle: palette.rule, globalAlpha: 0.6 });
  for (const [bin, count] of counts.entries()) {
    context.fillRect(
      plot.left + bin * across + 0.5,
      plot.bottom,
      across - 1,
      (-0.55 * plot.height * count) / tallest,
    );
  }
  context.globalAlpha = 1;
}

customElements.define("np-neuron-map", NeuronMap);
customElements.define("np-neuron-curve", NeuronCurve);
