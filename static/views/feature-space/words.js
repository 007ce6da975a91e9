/** What the plot's parts are called, and what a network's answer reads as. */

import { formatNumber, formatPercent } from "../../ui/format.js";

/** @import { Model } from "../../geometry/forward.js" */
/** @import { Range, Slice } from "../../geometry/slice.js" */

/** @param {Api.Data} data @param {number} column */
export function columnName(data, column) {
  return data.feature_names?.[column] ?? `x${column + 1}`;
}

/** @param {Api.Data} data @param {number} label */
export function className(data, label) {
  return data.class_names?.[label] ?? `Class ${label}`;
}

/** @param {Api.Data} data */
function targetName(data) {
  return data.target_name ?? "Value";
}

/** @param {Api.Data} data @param {Slice} slice */
export function axisTitles(data, { axes, isLine, target }) {
  const x = columnName(data, axes[0]);
  if (!isLine) return { x, y: columnName(data, axes[1]) };
  return target ? { x, y: targetName(data) } : { x, y: "Class", yNames: data.class_names ?? [] };
}

/** A value to about a hundredth of its range. @param {number} value @param {Range} range */
export function formatWithin(value, [low, high]) {
  return formatNumber(value, Math.min(12, Math.max(2, Math.ceil(2 - Math.log10(high - low)))));
}

/** The first layer's lines are numbered; a deeper neuron's also names its layer. @param {Model} model @param {import("../../geometry/neuron-id.js").NeuronId} id */
export function lineLabel({ last, outputCount }, { layer, neuron }) {
  if (layer === 0) return String(neuron + 1);
  if (layer === last) return outputCount > 1 ? `out ${neuron + 1}` : "out";
  return `${layer + 1}.${neuron + 1}`;
}

/** A row's class and how sure the network is of it, or its predicted value. @param {Model} model @param {Slice} slice @param {number[]} row */
export function verdict(model, slice, row) {
  const { data } = model.experiment;
  const { answer, outputs } = model.trace(row);
  if (slice.target) return { answer, name: formatWithin(answer, slice.target), confidence: "" };
  if (answer < 0) return { answer, name: "Undecided", confidence: "" };
  const beliefs = outputs[model.last].map((output) => Math.min(1, Math.max(0, model.belief(output))));
  const belief = beliefs.length > 1 ? beliefs[answer] : answer ? beliefs[0] : 1 - beliefs[0];
  return { answer, name: className(data, answer), confidence: `${formatPercent(belief, 0)} sure` };
}
