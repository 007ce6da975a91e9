/** Small marks that point things out on a plot. */

import { along, between, resized, turned } from "../geometry/vector.js";
import { font } from "./axes.js";
import { currentPalette } from "./palette.js";

/** @import { Point } from "../geometry/vector.js" */
/** @import { Palette } from "./palette.js" */

const BADGE_RADIUS = 9;

/** A short label in a pill. @param {CanvasRenderingContext2D} context @param {Point} at Its centre. @param {string} text @param {string} colour @param {string} fill */
export function paintBadge(context, [x, y], text, colour, fill) {
  context.font = font(11, 600);
  const radius = BADGE_RADIUS * currentPalette().textScale;
  const half = text.length > 1 ? Math.max(radius, context.measureText(text).width / 2 + 5) : radius;
  context.beginPath();
  context.roundRect(x - half, y - radius, 2 * half, 2 * radius, radius);
  context.fillStyle = fill;
  context.fill();
  context.strokeStyle = context.fillStyle = colour;
  context.lineWidth = 1;
  context.stroke();
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillText(text, x, y + 0.5);
}

/** @param {CanvasRenderingContext2D} context @param {Point} from @param {Point} to @param {string} colour @param {Palette} palette @param {boolean} [bold] */
export function paintArrow(context, from, to, colour, palette, bold = false) {
  const back = resized(between(to, from), (bold ? 11 : 8) * palette.textScale);
  const shaft = new Path2D();
  shaft.moveTo(...from);
  shaft.lineTo(...along(to, back, 0.7));
  const head = new Path2D();
  for (const corner of [to, along(to, turned(back, 0.45), 1), along(to, turned(back, -0.45), 1)])
    head.lineTo(...corner);
  head.closePath();
  context.lineJoin = "round";
  context.strokeStyle = palette.surface;
  context.lineWidth = 2;
  context.stroke(head);
  context.strokeStyle = context.fillStyle = colour;
  context.lineWidth = (bold ? 2 : 1.25) * palette.lineScale;
  context.stroke(shaft);
  context.fill(head);
}

/** A ring that shows on any background. @param {CanvasRenderingContext2D} context @param {Point} at @param {number} radius @param {string} colour @param {Palette} palette @param {boolean} [crosshair] */
export function paintRing(context, at, radius, colour, palette, crosshair = false) {
  context.beginPath();
  context.arc(...at, radius, 0, 2 * Math.PI);
  for (let quarter = 0; crosshair && quarter < 4; quarter++) {
    const direction = turned([1, 0], (quarter * Math.PI) / 2);
    context.moveTo(...along(at, direction, radius));
    context.lineTo(...along(at, direction, radius + 6));
  }
  context.strokeStyle = palette.surface;
  context.lineWidth = 3.5;
  context.stroke();
  context.strokeStyle = colour;
  context.lineWidth = 1.5;
  context.stroke();
}
