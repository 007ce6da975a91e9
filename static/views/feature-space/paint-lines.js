/** Neurons' lines with their numbers and normals, and the swarm of an evolving population. */

import { Model } from "../../geometry/forward.js";
import { affordableSize, Grid } from "../../geometry/grid.js";
import { sameNeuron } from "../../geometry/neuron-id.js";
import { along, distance, resized } from "../../geometry/vector.js";
import { font, saveAndClip } from "../../paint/axes.js";
import { paintArrow, paintBadge } from "../../paint/callouts.js";
import { outline, prediction, regions, sweep } from "../../paint/decision.js";
import { CROWD } from "./lines.js";

/** @import { Plot } from "../../geometry/scale.js" */
/** @import { Point } from "../../geometry/vector.js" */
/** @import { Palette } from "../../paint/palette.js" */
/** @import { NeuronId } from "../../geometry/neuron-id.js" */
/** @import { Line } from "./lines.js" */

/** The sums on either side of zero between which a curve is still unsure. */
const DOUBT = /** @type {Record<string, number>} */ ({ sigmoid: 1, tanh: 0.5 });

/** The lines themselves, which go under the points. @param {CanvasRenderingContext2D} context @param {Plot} plot @param {Line[]} lines @param {NeuronId[]} focus @param {Grid} grid @param {Palette} palette */
export function paintLines(context, plot, lines, focus, grid, palette) {
  const inFocus = lines.filter((line) => focus.some((id) => sameNeuron(id, line)));
  const faintness = Math.max(
    0.13,
    Math.min(1, Math.sqrt(CROWD / lines.length) * (lines.length > CROWD ? 0.75 : 1)),
  );
  saveAndClip(context, plot);
  context.lineJoin = "round";
  context.strokeStyle = palette.ink;
  context.lineWidth = palette.lineScale;
  for (const line of lines) {
    if (inFocus.includes(line)) continue;
    context.globalAlpha = faintness * (inFocus.length ? 0.35 : 0.55);
    context.setLineDash(line.muted ? [3, 4] : []);
    context.stroke(line.path);
  }
  context.strokeStyle = palette.accent;
  context.globalAlpha = 1;
  for (const { layer, neuron, path, muted } of inFocus) {
    const doubt = DOUBT[grid.model.layout.activations[layer]];
    context.lineWidth = palette.lineScale;
    context.setLineDash([2, 4]);
    for (const level of doubt ? [-doubt, doubt] : [])
      context.stroke(outline(plot, grid.pass.sums[layer][neuron], level));
    context.lineWidth = 2.25 * palette.lineScale;
    context.setLineDash(muted ? [5, 5] : []);
    context.stroke(path);
  }
  context.restore();
}

/** Numbers and normals, which go over the points. @param {CanvasRenderingContext2D} context @param {Line[]} lines @param {NeuronId[]} focus @param {(id: NeuronId) => string} labelOf @param {Palette} palette */
export function paintHandles(context, lines, focus, labelOf, palette) {
  paintCrowdNumbers(
    context,
    lines.filter((line) => !line.hasHandles),
    labelOf,
    palette,
  );
  for (const lit of [false, true]) {
    for (const line of lines) {
      if (!line.hasHandles || focus.some((id) => sameNeuron(id, line)) !== lit) continue;
      const colour = lit ? palette.accent : line.muted ? palette.muted : palette.ink;
      paintArrow(context, line.anchor, line.tip, colour, palette, lit);
      paintBadge(
        context,
        line.anchor,
        labelOf(line),
        lit ? palette.surface : colour,
        lit ? colour : palette.surface,
      );
    }
  }
}

/** In a crowd, a line gets a small number and a stub of its normal, where there is room. @param {CanvasRenderingContext2D} context @param {Line[]} lines @param {(id: NeuronId) => string} labelOf @param {Palette} palette */
function paintCrowdNumbers(context, lines, labelOf, palette) {
  /** @type {Point[]} */
  const taken = [];
  context.font = font(9, 500);
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.strokeStyle = palette.muted;
  context.lineWidth = 1;
  for (const line of lines) {
    const { anchor, slope } = line;
    if (taken.some((other) => distance(other, anchor) < 36)) continue;
    taken.push(anchor);
    const label = labelOf(line);
    const half = Math.max(6.5, 3 * label.length + 2) * palette.textScale;
    const rise = 6.5 * palette.textScale;
    context.beginPath();
    context.moveTo(...anchor);
    context.lineTo(...along(anchor, resized(slope), half + 7));
    context.stroke();
    context.beginPath();
    context.roundRect(anchor[0] - half, anchor[1] - rise, 2 * half, 2 * rise, rise);
    context.fillStyle = palette.surface;
    context.fill();
    context.fillStyle = palette.muted;
    context.fillText(label, anchor[0], anchor[1] + 0.5);
  }
}

/** The boundary, or the curve, of each further member of a population. Clip first. @param {CanvasRenderingContext2D} context @param {Plot} plot @param {Grid} grid @param {Float32Array} swarm @param {Palette} palette */
export function paintSwarm(context, plot, { model, slice }, swarm, palette) {
  const length = model.weights.length;
  const count = Math.floor(swarm.length / length);
  const size = affordableSize(model, 2e6 / count, 10, 28);
  context.strokeStyle = palette.ink;
  context.globalAlpha = 0.25;
  context.lineWidth = 1;
  let spare;
  for (let member = 0; member < count; member++) {
    const other = new Model(
      model.layout,
      model.experiment,
      swarm.subarray(member * length, (member + 1) * length),
    );
    if (slice.isLine && slice.target) {
      context.stroke(prediction(plot, other, sweep(plot, other, 100)));
      continue;
    }
    /** @type {Grid} */
    const grid = new Grid(other, slice, size, spare);
    spare = grid.pass;
    if (slice.target) {
      // A field has no boundary, so its middle contour stands for it.
      const values = grid.pass.outputs[model.last][0].map((output) => model.toTarget(output));
      context.stroke(outline(plot, values, (slice.target[0] + slice.target[1]) / 2));
    } else for (const { path } of regions(plot, grid)) context.stroke(path);
  }
  context.globalAlpha = 1;
}
