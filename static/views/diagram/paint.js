/** Decides how each part of the diagram looks just now, and has it painted. */

import { isNeuron, sameNeuron } from "../../geometry/neuron-id.js";
import { shareOf } from "../../geometry/scale.js";
import { colourRange } from "../../paint/heatmap.js";
import { scene } from "../../paint/scene.js";
import { session } from "../../state/session.js";
import { formatNumber } from "../../ui/format.js";
import { sameWeight } from "./names.js";
import { paintArrow, paintLinks, paintTag } from "./paint-links.js";
import { paintNode, paintOne } from "./paint-nodes.js";
import { CAPTION_ROOM } from "./picture.js";
import { spotlight } from "./spotlight.js";

/** @import { NeuronId } from "../../geometry/neuron-id.js" */
/** @import { WeightId } from "./names.js" */
/** @import { Link, Node, Picture } from "./picture.js" */
/** @import { Light } from "./spotlight.js" */

/** @param {CanvasRenderingContext2D} context @param {Picture} picture @param {WeightId | null} pointed */
export function paintDiagram(context, { plan, columns, ones, links }, pointed) {
  const { model, palette, maps } = scene;
  const { light } = spotlight;
  const flow = session.probe && !light?.reading ? probed(session.probe) : null;
  const focus = session.hovered ?? session.selected;
  /** @param {WeightId} id */
  const weightOf = ({ layer, neuron, input }) => model.neuron(layer, neuron)[input];
  /** With a probe a link shows what it carries, and a muted neuron's links carry nothing. @param {Link} link */
  const size = (link) => {
    const source = { layer: link.layer - 1, neuron: link.input - 1 };
    if (isNeuron(model.experiment.network, "muted", source)) return 0;
    return weightOf(link) * (flow && link.input ? flow(source).value : 1);
  };

  /** The lit links, with their labels. @type {Map<Link, string>} */
  const tags = new Map();
  for (const link of links) {
    const label = light?.weights.find((id) => sameWeight(id, link))?.label;
    if (sameWeight(link, pointed)) tags.set(link, formatNumber(weightOf(link), 3));
    else if (label !== undefined) tags.set(link, label);
    else if (light || pointed) continue;
    else if (sameNeuron(link, focus)) tags.set(link, flow ? "" : formatNumber(weightOf(link)));
    else if (sameNeuron({ layer: link.layer - 1, neuron: link.input - 1 }, focus)) tags.set(link, "");
  }
  const lit = light || pointed || (focus && !flow) ? new Set(tags.keys()) : null;
  paintLinks(context, links, palette, { size, lit, thickest: plan.radius / 5 + 0.6 });
  for (const link of light?.heading ? tags.keys() : []) {
    if (!link.isDot && !tags.get(link)) paintArrow(context, link, light?.heading ?? 1, palette);
  }

  for (const one of ones) paintOne(context, one, palette);
  for (const column of columns) {
    const hasRoom =
      column.length === 1 || column[1].y - column[0].y > 2 * column[0].radius + CAPTION_ROOM - 1;
    for (const node of column) {
      const reading = light?.reading ?? flow;
      const isNamedAside = node.shape === "triangle" && model.outputCount > 1;
      paintNode(
        context,
        node,
        {
          level: node.source ? 0.5 : (session.usefulnessOf(node.layer, node.neuron)?.colour ?? 0.5),
          marks: marksOf(node),
          focus: sameNeuron(node, light?.neuron ?? session.selected)
            ? "selected"
            : sameNeuron(node, session.hovered)
              ? "hovered"
              : null,
          caption: hasRoom && !isNamedAside ? captionOf(node) : "",
          aside: isNamedAside ? captionOf(node) : "",
          reading: reading && node.neuron >= 0 ? readingOf(node, reading(node)) : null,
        },
        maps,
        palette,
      );
    }
  }

  const labelled = [...tags].filter(([, text]) => text);
  const fansOut = labelled.length > 1 && labelled.every(([link]) => link.input === labelled[0][0].input);
  const share = labelled.length === 1 ? 0.5 : fansOut ? 0.72 : 0.28;
  for (const [link, text] of labelled) paintTag(context, link, text, share, palette);
}

/** Each input's and neuron's value for one row. @param {number[]} row */
function probed(row) {
  const { inputs, outputs } = scene.model.trace(row);
  return (/** @type {NeuronId} */ { layer, neuron }) => ({ value: (outputs[layer] ?? inputs)[neuron] });
}

/** @param {NeuronId} id */
export function marksOf(id) {
  if (id.layer < 0) return [];
  /** @type {import("./paint-nodes.js").Look["marks"]} */
  const marks = /** @type {const} */ (["muted", "frozen"]).filter((state) =>
    isNeuron(session.experiment.network, state, id),
  );
  if (session.usefulnessOf(id.layer, id.neuron)?.useless && !marks.includes("muted")) marks.push("useless");
  return marks;
}

/** What an input measures, or what an output stands for. @param {Node} node */
export function captionOf({ source, shape, neuron }) {
  if (source) return source.name.normalize("NFKC") === source.symbol.normalize("NFKC") ? "" : source.name;
  if (shape === "circle") return "";
  const { classifies, outputCount, experiment } = scene.model;
  return (
    (classifies
      ? experiment.data.class_names?.[outputCount > 1 ? neuron : 1]
      : experiment.data.target_name) ?? ""
  );
}

/** @param {Node} node @param {ReturnType<NonNullable<Light["reading"]>>} reading */
function readingOf({ layer, neuron }, reading) {
  const { palette, grid } = scene;
  if (!reading) return { text: "", fill: palette.surface };
  const { value, isDelta } = reading;
  if (isDelta)
    return {
      text: formatNumber(value, 3).replace("0.", Math.abs(value) < 1 ? "." : "0."),
      fill: palette.tint(3, 0.4),
    };
  return {
    text: formatNumber(value),
    fill: palette.level(shareOf(value, colourRange(grid, layer, neuron)), 0.5),
  };
}
