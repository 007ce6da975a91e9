/** Each class's shape, and points drawn with them. */

import { shareOf } from "../geometry/scale.js";
import { svg } from "../ui/dom.js";

/** @import { Palette } from "./palette.js" */
/** @import { Range } from "../geometry/slice.js" */

/** Outlines about the origin that look as large as a circle of radius 1. */
export const SHAPES = [
  ["circle", "M1 0A1 1 0 0 1-1 0A1 1 0 0 1 1 0Z"],
  [
    "cross",
    "M0-.44L.72-1.16L1.16-.72L.44 0L1.16.72L.72 1.16L0 .44L-.72 1.16L-1.16.72L-.44 0L-1.16-.72L-.72-1.16Z",
  ],
  ["square", "M-.9-.9H.9V.9H-.9Z"],
  ["triangle", "M0-1.3L1.2.85H-1.2Z"],
  ["diamond", "M0-1.3L1.15 0L0 1.3L-1.15 0Z"],
  ["plus", "M-.36-1.25H.36V-.36H1.25V.36H.36V1.25H-.36V.36H-1.25V-.36H-.36Z"],
  ["wedge", "M0 1.3L1.2-.85H-1.2Z"],
  ["star", "M0-1.4L.41-.53L1.36-.4L.67.26L.84 1.2L0 .75L-.84 1.2L-.67.26L-1.36-.4L-.41-.53Z"],
  ["pentagon", "M0-1.17L1.11-.36L.69.95H-.69L-1.11-.36Z"],
  ["bar", "M-1.3-.55H1.3V.55H-1.3Z"],
  ["hourglass", "M-1.05-1.05H1.05L.25 0L1.05 1.05H-1.05L-.25 0Z"],
  ["arrowhead", "M1.3 0L-1.05 1.2L-.45 0L-1.05-1.2Z"],
].map(([name, path]) => ({ name, path }));

const REACH = 1.4;
// Regression points come in this many colours.
const SHADES = 32;

/** A class's mark for use in text. @param {number} label @param {Palette} palette */
export function markIcon(label, palette) {
  const frame = { viewBox: "-1.5 -1.5 3 3", width: 14, height: 14, class: "mark", "aria-hidden": "true" };
  return svg("svg", frame, svg("path", { d: SHAPES[label].path, fill: palette.classes[label] }));
}

/** A radius that keeps this many points apart in a plot this wide. @param {number} count @param {number} width */
export function radiusFor(count, width) {
  const comfortable = Math.min(6, width / 65, 1.6 + width / 40 / count ** 0.28);
  const apart = (0.2 * width) / Math.sqrt(count);
  return Math.max(1.2, Math.min(comfortable, apart));
}

/** Stamps points. Each kind is drawn once and then copied to whole device pixels, which is quick and sharp. */
export class Marks {
  /** @type {Map<number, OffscreenCanvas>} */
  #stamps = new Map();

  /**
   * @param {Palette} palette @param {number} radius
   * @param {Range | null} [target] For regression: the values that get the two end colours.
   */
  constructor(palette, radius, target = null) {
    this.palette = palette;
    this.radius = radius;
    this.target = target;
    this.ratio = devicePixelRatio;
    this.half = Math.ceil((radius * REACH + 1.5) * this.ratio);
  }

  /** The old stamps if they still fit, for a view that paints its points on every frame. @param {Marks | undefined} old @param {Palette} palette @param {number} radius @param {Range | null} target */
  static reusing(old, palette, radius, target) {
    const fits = old?.palette === palette && old.radius === radius && old.ratio === devicePixelRatio;
    return fits && String(old.target) === String(target) ? old : new Marks(palette, radius, target);
  }

  /**
   * @param {CanvasDrawImage} context @param {number} px @param {number} py
   * @param {number} label A class, or a regression target. @param {boolean} [isTest]
   */
  draw(context, px, py, label, isTest = false) {
    const { ratio, half, target } = this;
    const kind = target ? Math.round(Math.min(1, Math.max(0, shareOf(label, target))) * SHADES) : label;
    const key = 2 * kind + Number(isTest);
    const stamp = this.#stamps.get(key) ?? this.#makeStamp(kind, isTest);
    this.#stamps.set(key, stamp);
    const side = (2 * half) / ratio;
    context.drawImage(
      stamp,
      (Math.round(px * ratio) - half) / ratio,
      (Math.round(py * ratio) - half) / ratio,
      side,
      side,
    );
  }

  /** @param {number} kind @param {boolean} isTest */
  #makeStamp(kind, isTest) {
    const { palette, half, target } = this;
    const stamp = new OffscreenCanvas(2 * half, 2 * half);
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (stamp.getContext("2d"));
    const radius = this.radius * (isTest ? 0.72 : 1);
    const shape = new Path2D(SHAPES[target ? 0 : kind].path);
    const tiny = this.radius < 2;
    context.setTransform(radius * this.ratio, 0, 0, radius * this.ratio, half, half);
    context.lineJoin = "round";
    if (target) {
      // A middling value has the surface's colour, so it needs an outline to be seen.
      context.fillStyle = palette.level(kind / SHADES, isTest ? 0.7 : 1);
      context.strokeStyle = isTest ? `${palette.ink}44` : `${palette.ink}bb`;
    } else {
      context.fillStyle = palette.tint(kind, isTest ? (tiny ? 0.6 : 0.12) : 1);
      context.strokeStyle = isTest ? palette.tint(kind, 0.85) : `${palette.surface}bb`;
    }
    context.lineWidth = ((target ? 0.9 : 1.6) * palette.textScale) / radius;
    // An outline inside a cross's thin arms would leave nothing of them, so only a value's goes on top.
    if (!target && !tiny) context.stroke(shape);
    context.fill(shape);
    if (target && !tiny) context.stroke(shape);
    return stamp;
  }
}
