/** Each class's shape, and points drawn with them. */

import { clamp, shareOf } from "../geometry/scale.js";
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
// A point of smaller radius has no room for an outline.
const TINY = 2;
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

/** @type {WeakMap<Palette, Map<string, ImageBitmap[]>>} */
const shelves = new WeakMap();
const MOST_SIZES = 40;

/** Stamps points. Each kind is drawn once and then copied to whole device pixels, which is quick and sharp. */
export class Marks {
  /**
   * @param {Palette} palette @param {number} radius
   * @param {Range | null} [target] For regression: the values that get the two end colours.
   */
  constructor(palette, radius, target = null) {
    this.palette = palette;
    this.radius = radius;
    this.target = target;
    this.ratio = devicePixelRatio;
    this.half = Math.ceil((radius * REACH + 3) * this.ratio);
    const shelf = shelves.get(palette) ?? new Map();
    if (shelf.size > MOST_SIZES) shelf.clear();
    const key = `${radius} ${this.ratio} ${Boolean(target)}`;
    /** Shared by all who paint points of this size. The ring comes first. @type {ImageBitmap[]} */
    this.stamps = shelf.get(key) ?? [];
    shelves.set(palette, shelf.set(key, this.stamps));
  }

  /**
   * @param {CanvasDrawImage} context @param {number} px @param {number} py
   * @param {number} label A class, or a regression target. @param {boolean} [isTest]
   */
  draw(context, px, py, label, isTest = false) {
    const kind = this.target ? Math.round(clamp(shareOf(label, this.target), 0, 1) * SHADES) : label;
    const slot = 1 + 2 * kind + Number(isTest);
    this.stamps[slot] ??= this.#makeStamp((pen) => this.#paintPoint(pen, kind, isTest));
    this.#press(context, this.stamps[slot], px, py);
  }

  /** A ring round a point. @param {CanvasDrawImage} context @param {number} px @param {number} py */
  ring(context, px, py) {
    this.stamps[0] ??= this.#makeStamp((pen) => {
      pen.strokeStyle = this.palette.ink;
      pen.lineWidth = this.radius < TINY ? 0.75 : 1.25;
      pen.arc(0, 0, this.radius * 1.3 + (this.radius < TINY ? 1 : 2), 0, 2 * Math.PI);
      pen.stroke();
    });
    this.#press(context, this.stamps[0], px, py);
  }

  /** @param {CanvasDrawImage} context @param {ImageBitmap} stamp @param {number} px @param {number} py */
  #press(context, stamp, px, py) {
    const { ratio, half } = this;
    const left = (Math.round(px * ratio) - half) / ratio;
    const top = (Math.round(py * ratio) - half) / ratio;
    context.drawImage(stamp, left, top, stamp.width / ratio, stamp.width / ratio);
  }

  /** @param {(pen: OffscreenCanvasRenderingContext2D) => void} paint About the origin, in CSS pixels. */
  #makeStamp(paint) {
    const { ratio, half } = this;
    const stamp = new OffscreenCanvas(2 * half, 2 * half);
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (stamp.getContext("2d"));
    pen.setTransform(ratio, 0, 0, ratio, half, half);
    paint(pen);
    return stamp.transferToImageBitmap();
  }

  /** @param {OffscreenCanvasRenderingContext2D} pen @param {number} kind @param {boolean} isTest */
  #paintPoint(pen, kind, isTest) {
    const { palette, target } = this;
    const radius = this.radius * (isTest ? 0.72 : 1);
    const shape = new Path2D(SHAPES[target ? 0 : kind].path);
    const outlined = this.radius >= TINY;
    pen.scale(radius, radius);
    pen.lineJoin = "round";
    if (target) {
      // A middling value has the surface's colour, so it needs an outline to be seen.
      pen.fillStyle = palette.level(kind / SHADES, isTest ? 0.7 : 1);
      pen.strokeStyle = isTest ? `${palette.ink}44` : `${palette.ink}bb`;
    } else {
      pen.fillStyle = palette.tint(kind, isTest ? (outlined ? 0.12 : 0.6) : 1);
      pen.strokeStyle = isTest ? palette.tint(kind, 0.85) : `${palette.surface}bb`;
    }
    pen.lineWidth = (1.6 * palette.textScale) / radius;
    // Under the fill, since an outline inside a cross's thin arms would leave nothing of them.
    if (outlined) pen.stroke(shape);
    pen.fill(shape);
  }
}
