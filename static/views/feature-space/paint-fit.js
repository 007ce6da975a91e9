/** Regression on one input: the network's curve, and what each hidden neuron adds to it. */

import { ACTIVATIONS } from "../../geometry/forward.js";
import { sameNeuron } from "../../geometry/neuron-id.js";
import { meanOf } from "../../geometry/scale.js";
import { saveAndClip } from "../../paint/axes.js";
import { curve, prediction, sweep } from "../../paint/decision.js";

/** @import { Model } from "../../geometry/forward.js" */
/** @import { Plot } from "../../geometry/scale.js" */
/** @import { Palette } from "../../paint/palette.js" */
/** @import { NeuronId } from "../../geometry/neuron-id.js" */

/**
 * A neuron's share is the curve that the network would give if the others in the last hidden layer stood at
 * their means. With a linear output, the shares' rises and falls add up to the curve's. Clip first.
 * @param {CanvasRenderingContext2D} context @param {Plot} plot @param {Model} model
 * @param {{ shares: boolean, focus: NeuronId[], steps: number }} options @param {Palette} palette
 */
export function paintShares(context, plot, model, { shares, focus, steps }, palette) {
  const pass = sweep(plot, model, steps);
  const layer = model.last - 1;
  const hidden = layer < 0 ? [] : pass.outputs[layer];
  const weights = model.neuron(model.last, 0);
  const finish = ACTIVATIONS[model.layout.activations[model.last]];
  const meanSum = meanOf(pass.sums[model.last][0]);
  context.lineJoin = "round";
  for (const [neuron, outputs] of hidden.entries()) {
    const lit = focus.some((id) => sameNeuron(id, { layer, neuron }));
    if (!shares && !lit) continue;
    const mean = meanOf(outputs);
    const share = outputs.map((y) => model.toTarget(finish(meanSum + weights[neuron + 1] * (y - mean))));
    context.strokeStyle = lit ? palette.accent : palette.classes[2];
    context.globalAlpha = lit ? 1 : Math.max(0.2, Math.min(0.75, 3 / Math.sqrt(hidden.length)));
    context.lineWidth = (lit ? 2 : 1) * palette.lineScale;
    context.stroke(curve(plot, share));
  }
  context.globalAlpha = 1;
}

/** The network's own curve, which goes over the points. @param {CanvasRenderingContext2D} context @param {Plot} plot @param {Model} model @param {number} steps @param {Palette} palette */
export function paintPrediction(context, plot, model, steps, palette) {
  saveAndClip(context, plot);
  context.strokeStyle = palette.ink;
  context.lineJoin = "round";
  context.lineWidth = 2.25 * palette.lineScale;
  context.stroke(prediction(plot, model, sweep(plot, model, steps)));
  context.restore();
}
