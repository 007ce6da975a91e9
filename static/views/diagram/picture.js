/** The nodes and links that are on screen, each with its place. No DOM and no paint. */

import { PAGER } from "./arrange.js";
import { subscript, symbolOf } from "./names.js";

/** @import { Plan, Point } from "./arrange.js" */
/** @import { WeightId } from "./names.js" */

/** @typedef {{ symbol: string, name: string, neuron: number, column?: number, derived?: string }} Source An input. `neuron` is -1 while it is switched off. */
/** @typedef {Point & { layer: number, neuron: number, row: number, radius: number, shape: "square" | "circle" | "triangle", source?: Source }} Node */
/** @typedef {WeightId & { from: Point, to: Point, isDot?: boolean, tagEnd?: Point }} Link A dot's number ends at `tagEnd`. */
/** @typedef {{ plan: Plan, columns: Node[][], ones: Point[], links: Link[] }} Picture */

export const CAPTION_ROOM = 17;
// A short column keeps nodes of this size, even when a long one beside it needs smaller ones.
const ROOMY_RADIUS = 15;

/** Every column of the data, fed in or not, and then the derived inputs. @param {Api.Experiment} experiment @param {Api.Layout} layout @returns {Source[]} */
export function sourcesOf({ data }, layout) {
  const plain = layout.column_means.map((_, column) => ({
    symbol: `x${subscript(column + 1)}`,
    name: data.feature_names?.[column] ?? "",
    neuron: layout.inputs.findIndex(({ kind, columns }) => kind === "plain" && columns[0] === column),
    column,
  }));
  const derived = layout.inputs.flatMap(({ kind, columns }, neuron) =>
    kind === "plain"
      ? []
      : [
          {
            symbol: symbolOf(layout, -1, neuron),
            name: "",
            neuron,
            derived: derivedName(kind, columns[0] + 1),
          },
        ],
  );
  return [...plain, ...derived];
}

/** As `network.derived` spells it. @param {string} kind @param {number} column From 1. */
function derivedName(kind, column) {
  return { square: `x${column}_squared`, sine: `sin_x${column}` }[kind] ?? "x1_times_x2";
}

/** @param {Plan} plan @param {Source[]} sources @param {boolean} hasBiases @returns {Picture} */
export function picture(plan, sources, hasBiases) {
  const { radius, biasY } = plan;
  const last = plan.columns.length - 1;
  /** @type {Node[][]} */
  const columns = plan.columns.map(({ x, first, ys }, column) =>
    ys.map((y, offset) => {
      const place = { x, y, layer: column - 1, row: first + offset };
      const source = sources[place.row];
      const spread = ys.length > 1 ? ys[1] - ys[0] : Infinity;
      // Inputs give up some size for a caption, unless that would leave them too small.
      const captioned = spread - CAPTION_ROOM >= 20 ? (spread - CAPTION_ROOM) / 2 : spread * 0.46;
      if (column === 0)
        return {
          ...place,
          neuron: source.neuron,
          radius: Math.min(Math.max(ROOMY_RADIUS, radius) - 1, captioned),
          shape: "square",
          source,
        };
      const roomy = Math.max(radius, Math.min(ROOMY_RADIUS, spread * 0.36));
      if (column < last) return { ...place, neuron: place.row, radius: roomy, shape: "circle" };
      // A triangle holds less of a map than a circle does, so it takes any room that there is.
      return {
        ...place,
        neuron: place.row,
        radius: Math.min(Math.max(22, radius * 1.3), spread * 0.46),
        shape: "triangle",
      };
    }),
  );
  const ones = biasY === null ? [] : plan.columns.slice(0, -1).map(({ x }) => ({ x, y: biasY }));

  /** @type {Link[]} */
  const links = [];
  for (const { layer, neuron, x, y, radius } of columns.slice(1).flat()) {
    const to = { x: x - radius, y };
    if (ones.length) {
      links.push({ layer, neuron, input: 0, from: { ...ones[layer], x: ones[layer].x + 9 }, to });
    } else if (hasBiases) {
      const isOutput = layer === last - 1;
      const dot = isOutput ? { x: to.x - 6, y: y + radius * 0.8 } : { x: to.x - 1.5, y: y + radius * 0.85 };
      // Under a circle it stays clear of the weights' numbers; under a triangle there is a caption.
      const lowest = plan.height - (plan.columns[layer + 1].paged ? PAGER : 0) - 9;
      const isUnder = !isOutput && dot.y + 13 <= lowest;
      const tagEnd = isUnder
        ? { x: dot.x + 16, y: dot.y + 13 }
        : { x: dot.x - 4, y: Math.min(dot.y + 8, lowest) };
      links.push({ layer, neuron, input: 0, from: dot, to: dot, isDot: true, tagEnd });
    }
    for (const source of columns[layer]) {
      const from = { x: source.x + source.radius, y: source.y };
      if (source.neuron >= 0) links.push({ layer, neuron, input: source.neuron + 1, from, to });
    }
  }
  return { plan, columns, ones, links };
}
