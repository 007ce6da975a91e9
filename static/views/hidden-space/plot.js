/** `<np-hidden-plot>`: the points and a grid, carried from the input space into two neurons' outputs. */

import { costOfRow, Grid } from "../../geometry/grid.js";
import { gridLines, networkAbove, outputRange } from "../../geometry/hidden.js";
import { clamp, Plot } from "../../geometry/scale.js";
import { Slice } from "../../geometry/slice.js";
import { along, between } from "../../geometry/vector.js";
import { paintAxes, plotBox, saveAndClip } from "../../paint/axes.js";
import { paintRing } from "../../paint/callouts.js";
import { CanvasView } from "../../paint/canvas-view.js";
import { paintDecision } from "../../paint/decision.js";
import { Marks, radiusFor } from "../../paint/marks.js";
import { countPoints, pointSets, thinned } from "../../paint/points.js";
import { scene } from "../../paint/scene.js";
import { session } from "../../state/session.js";
import { neuronName } from "../../ui/format.js";
import { Lines } from "../feature-space/lines.js";
import { paintHandles, paintLines } from "../feature-space/paint-lines.js";
import { axisTitles, lineLabel } from "../feature-space/words.js";
import { dragPlanes } from "./drag.js";

/** @import { Pass } from "../../geometry/forward.js" */
/** @import { Point } from "../../geometry/vector.js" */

// Multiplications for a frame while the weights move, shared between the points and the grid.
const MOVING_BUDGET = 1e6;
// The planes belong to the hidden space, so they fade in only as the morph arrives there.
const FADE_FROM = 0.85;

export class HiddenPlot extends CanvasView {
  static watches = ["setup", "points", "frame", "focus", "refine"];
  layer = 0;
  /** The neurons across and up. A layer of one has only the first. */
  pair = [0, 1];
  /** 0 shows the input space, and 1 the layer's. */
  morph = 1;
  /** The next layer's, while they are on show. */
  planes = new Lines();
  /** Whether a hand is on one of them. */
  isHeld = false;
  /** @type {Pass | undefined} */
  #pass;

  mount() {
    dragPlanes(this);
  }

  /** @param {CanvasRenderingContext2D} context @param {number} width @param {number} height */
  paint(context, width, height) {
    const { model, slice, palette, resting } = scene;
    const { layer, pair, morph } = this;
    const { data, view } = model.experiment;
    const size = model.sizes[layer + 1];
    if (!(pair[0] < size && (pair[1] < size || size === 1))) return;

    const affordable = (resting ? 20 * MOVING_BUDGET : MOVING_BUDGET) / costOfRow(model);
    const most = Math.round(clamp(affordable / 4, 60, resting ? 1000 : 300));
    const sets = pointSets(data, view.show_test).map(({ part, rows }) => ({
      part,
      rows: thinned(rows, most),
    }));
    const mesh = gridLines(slice, Math.round(clamp(affordable / 44, 12, resting ? 160 : 36)));
    const probe = session.probe?.length === slice.width ? [session.probe] : [];
    const rows = [...mesh.flat(), ...sets.flatMap((set) => set.rows.x), ...probe];
    this.#pass = model.runRows(rows, this.#pass);
    const [across, up] = pair.map((neuron) => this.#pass?.outputs[layer][neuron]);
    if (!across) return;

    const activation = model.layout.activations[layer];
    const box = plotBox(width, height, 1.25);
    const before = new Plot(box, slice.x, slice.y);
    const after = new Plot(box, outputRange(activation, across), up ? outputRange(activation, up) : slice.y);
    /** @param {number} index @param {number} [label] @returns {Point} */
    const placeOf = (index, label = (slice.y[0] + slice.y[1]) / 2) => {
      const [x, y] = slice.place(rows[index], label);
      const from = before.toPixel(x, y);
      return along(from, between(from, after.toPixel(across[index], up ? up[index] : y)), morph);
    };

    const paintPlaneHandles =
      morph > FADE_FROM && layer < model.last ? this.#paintPlanes(context, after) : null;
    if (morph < 1 || !paintPlaneHandles) this.planes.all = [];
    if (morph < 1) {
      context.globalAlpha = Math.min(1, (1 - morph) / (1 - FADE_FROM));
      context.fillStyle = palette.surface;
      context.fillRect(box.left, box.top, box.width, box.height);
    }
    let index = 0;
    context.beginPath();
    for (const line of mesh) {
      context.moveTo(...placeOf(index));
      for (const _ of line) context.lineTo(...placeOf(index++));
    }
    context.strokeStyle = palette.muted;
    context.globalAlpha = 0.3;
    context.lineWidth = palette.lineScale / devicePixelRatio;
    context.stroke();

    const inputTitles = axisTitles(data, slice);
    const [x, y] = pair.map((neuron) => neuronName(model.sizes, layer, neuron));
    context.globalAlpha = Math.abs(2 * morph - 1);
    if (morph < 0.5) paintAxes(context, before, palette, inputTitles);
    else paintAxes(context, after, palette, up ? { x, y } : { ...inputTitles, x });
    context.globalAlpha = 1;

    const marks = new Marks(palette, Math.max(3, radiusFor(countPoints(sets), box.width)), slice.target);
    for (const { part, rows: shown } of sets) {
      for (const label of shown.y) marks.draw(context, ...placeOf(index++, label), label, part === "test");
    }
    paintPlaneHandles?.();
    if (probe.length) paintRing(context, placeOf(index), 5, palette.ink, palette, true);
  }

  /**
   * The next layer's planes. The map behind them is true to the points only when no neuron is out of sight.
   * @param {CanvasRenderingContext2D} context @param {Plot} plot @returns {() => void} Paints what goes over the points.
   */
  #paintPlanes(context, plot) {
    const { model, palette, resting, slice: input } = scene;
    const { layer, pair } = this;
    const above = networkAbove(model, layer);
    const means = Array.from(
      { length: above.sizes[0] },
      (_, neuron) => session.usefulnessOf(layer, neuron)?.mean ?? 0,
    );
    const bounds = [
      ...means.map((_, neuron) => (neuron === pair[1] ? plot.y : plot.x)),
      ...(input.target ? [input.target] : []),
    ];
    const { data, view } = model.experiment;
    const slice = new Slice({
      data: { ...data, bounds },
      view: { ...view, axes: [pair[0], pair[1]], slice: means },
    });
    const showsAll = means.length <= 2;
    const grid = new Grid(above, slice, showsAll ? (resting ? 64 : 24) : 2);
    if (showsAll) {
      saveAndClip(context, plot);
      paintDecision(context, plot, grid, palette, { lineWidth: 1.5 });
      context.restore();
    }
    const focus = [session.selected, session.hovered].flatMap((id) =>
      id?.layer === layer + 1 ? [{ ...id, layer: 0 }] : [],
    );
    this.planes.base = layer + 1;
    this.planes.update(grid, plot, true, focus);
    paintLines(context, plot, this.planes.all, focus, grid, palette);
    /** @param {{ neuron: number }} id */
    const labelOf = ({ neuron }) => lineLabel(model, { layer: layer + 1, neuron });
    return () => paintHandles(context, this.planes.all, focus, labelOf, palette);
  }
}

customElements.define("np-hidden-plot", HiddenPlot);
