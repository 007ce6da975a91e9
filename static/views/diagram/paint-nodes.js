/** The diagram's inputs and neurons: a small map inside a rim in the colour of the mean output. */

import { font } from "../../paint/axes.js";

/** @import { NeuronMaps } from "../../paint/heatmap.js" */
/** @import { Palette } from "../../paint/palette.js" */
/** @import { Point } from "./arrange.js" */
/** @import { Node } from "./picture.js" */

/**
 * @typedef {object} Look
 * @property {number} level The mean output's colour, from 0 to 1.
 * @property {("useless" | "muted" | "frozen")[]} marks
 * @property {"selected" | "hovered" | null} focus
 * @property {string} caption Beneath the node, where there is room.
 * @property {string} aside To its right, for each of several outputs.
 * @property {{ text: string, fill: string } | null} reading Shown in place of the map.
 */

const MOST_NAME_WIDTH = 56;
const NAME_GAP = 6;

/** The width that these names take beside the outputs. @param {CanvasRenderingContext2D} context @param {string[]} names */
export function roomForNames(context, names) {
  context.font = font(10.5);
  const widest = Math.max(0, ...names.map((name) => context.measureText(name).width));
  return Math.ceil(Math.min(MOST_NAME_WIDTH, widest)) + NAME_GAP + 2;
}

/** A node's outline, drawn `inset` pixels further in. @param {Node} node @param {number} inset */
function outline({ x, y, radius, shape }, inset) {
  const path = new Path2D();
  const reach = radius - inset;
  if (shape === "circle") path.arc(x, y, reach, 0, 2 * Math.PI);
  else if (shape === "square")
    path.roundRect(x - reach, y - reach, 2 * reach, 2 * reach, Math.max(2, 3 - inset));
  else {
    // Equilateral and pointing right, so that shrinking about the centroid keeps the rim even.
    const inner = radius * 0.6 - inset;
    const centre = x - radius * 0.4;
    path.moveTo(centre - inner, y - inner * Math.sqrt(3));
    path.lineTo(centre + 2 * inner, y);
    path.lineTo(centre - inner, y + inner * Math.sqrt(3));
    path.closePath();
  }
  return path;
}

/** @param {CanvasRenderingContext2D} context @param {Node} node @param {Look} look @param {NeuronMaps} maps @param {Palette} palette */
export function paintNode(context, node, look, maps, palette) {
  const { x, y, radius, layer, neuron, source } = node;
  const whole = outline(node, 0);
  context.lineJoin = "round";
  if (look.focus) {
    Object.assign(context, {
      strokeStyle: palette.accent,
      lineWidth: 2.5,
      globalAlpha: look.focus === "selected" ? 1 : 0.5,
    });
    context.stroke(outline(node, -3.5));
    context.globalAlpha = 1;
  }
  const isOff = neuron < 0 || look.marks.includes("muted");
  const rim = source ? 0 : Math.max(2.5, radius * (node.shape === "circle" ? 0.2 : 0.12));
  context.fillStyle = look.reading?.fill ?? (isOff || source ? palette.surface : palette.level(look.level));
  context.fill(whole);
  if (!isOff && !look.reading) {
    const inside = outline(node, rim);
    const reach = radius - rim;
    context.save();
    context.clip(inside);
    maps.draw(context, layer, neuron, {
      left: x - reach,
      top: y - reach,
      width: reach * (node.shape === "triangle" ? 1.8 : 2),
      height: 2 * reach,
    });
    context.restore();
    if (rim) Object.assign(context, { strokeStyle: palette.surface, lineWidth: 1.2 }).stroke(inside);
  }
  context.setLineDash(isOff ? [3, 3] : []);
  Object.assign(context, { strokeStyle: palette.muted, lineWidth: 1 }).stroke(whole);
  context.setLineDash([]);

  const centre = node.shape === "triangle" ? x - radius * 0.3 : x;
  Object.assign(context, { textAlign: "center", textBaseline: "middle" });
  if (look.reading) {
    Object.assign(context, { fillStyle: palette.ink, font: font(radius < 15 ? 9.5 : 11, 600) });
    context.fillText(
      look.reading.text,
      centre,
      y + 0.5,
      node.shape === "triangle" ? radius * 1.3 : radius * 1.85,
    );
  } else if (look.marks.includes("useless") && !isOff) {
    const arm = radius * 0.3;
    const cross = new Path2D(
      `M${centre - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`,
    );
    Object.assign(context, { strokeStyle: palette.surface, lineWidth: 5, lineCap: "round" }).stroke(cross);
    Object.assign(context, { strokeStyle: palette.ink, lineWidth: 2 }).stroke(cross);
  } else if (isOff) {
    Object.assign(context, { fillStyle: palette.muted, font: font(radius < 15 ? 9.5 : 11, 600) }).fillText(
      "off",
      centre,
      y + 0.5,
    );
  }
  if (look.marks.includes("frozen")) paintLock(context, x - radius * 0.9, y - radius * 0.7, palette);
  paintNames(context, node, look, palette);
}

/** @param {CanvasRenderingContext2D} context @param {Node} node @param {Look} look @param {Palette} palette */
function paintNames(context, { x, y, radius, neuron, shape, source }, { caption, aside, focus }, palette) {
  if (caption) {
    const half = Math.min(56, x - 1);
    Object.assign(context, { fillStyle: palette.muted, font: font(10.5), textAlign: "center" });
    haloText(
      context,
      shortened(context, caption, 2 * half),
      shape === "triangle" ? x - radius * 0.2 : x,
      y + radius + 9,
      palette,
    );
  }
  context.textAlign = source ? "right" : "left";
  if (aside) {
    Object.assign(context, { fillStyle: palette.ink, font: font(10.5) });
    context.fillText(
      shortened(context, aside, MOST_NAME_WIDTH),
      x + radius * 0.8 + NAME_GAP + (focus ? 3 : 0),
      y + 0.5,
    );
  } else if (source) {
    Object.assign(context, {
      fillStyle: neuron < 0 ? palette.muted : palette.ink,
      font: font(source.derived ? 11.5 : 13, 500),
    });
    context.fillText(source.symbol, x - radius - 4, y, x - radius - 4);
  } else if (shape === "circle") {
    Object.assign(context, { fillStyle: focus ? palette.accent : palette.ink, font: font(10, 600) });
    haloText(context, String(neuron + 1), x + radius * 0.8 + (focus ? 6 : 3), y - radius * 0.7, palette);
  }
}

/** @param {CanvasRenderingContext2D} context @param {string} text @param {number} width */
function shortened(context, text, width) {
  const share = width / context.measureText(text).width;
  return share >= 1 ? text : `${text.slice(0, Math.floor(text.length * share) - 1).trimEnd()}…`;
}

/** Text that stays legible over links. @param {CanvasRenderingContext2D} context @param {string} text @param {number} x @param {number} y @param {Palette} palette */
function haloText(context, text, x, y, palette) {
  Object.assign(context, { strokeStyle: palette.surface, lineWidth: 3 }).strokeText(text, x, y);
  context.fillText(text, x, y);
}

/** @param {CanvasRenderingContext2D} context @param {number} x @param {number} y @param {Palette} palette */
function paintLock(context, x, y, palette) {
  const body = new Path2D(`M${x - 4} ${y - 1}h8v6h-8z`);
  const shackle = new Path2D(`M${x - 2.5} ${y}v-3a2.5 2.5 0 0 1 5 0v3`);
  Object.assign(context, { strokeStyle: palette.surface, lineWidth: 4 });
  context.stroke(body);
  context.stroke(shackle);
  Object.assign(context, { strokeStyle: palette.ink, fillStyle: palette.ink, lineWidth: 1.5 });
  context.stroke(shackle);
  context.fill(body);
}

/** The neuron, fixed at 1, that a layer's biases come from. @param {CanvasRenderingContext2D} context @param {Point} point @param {Palette} palette */
export function paintOne(context, { x, y }, palette) {
  context.beginPath();
  context.arc(x, y, 9, 0, 2 * Math.PI);
  Object.assign(context, {
    fillStyle: palette.level(1, 0.3),
    strokeStyle: palette.muted,
    lineWidth: 1,
  }).fill();
  context.stroke();
  Object.assign(context, {
    fillStyle: palette.ink,
    font: font(11, 600),
    textAlign: "center",
    textBaseline: "middle",
  });
  context.fillText("1", x, y + 0.5);
}
