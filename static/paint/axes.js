/** A plot's frame, ticks and titles. */

import { ticks } from "../geometry/scale.js";
import { currentPalette } from "./palette.js";

/** @import { Plot } from "../geometry/scale.js" */
/** @import { Palette } from "./palette.js" */

/** Room for ticks and titles around a plot. */
export const MARGIN = { left: 46, right: 10, top: 10, bottom: 36 };

/** The page's type, enlarged for a projector. @param {number} size @param {number} [weight] */
export function font(size, weight = 400) {
  const { textScale, typeface } = currentPalette();
  return `${weight} ${size * textScale}px ${typeface}`;
}

const plain = new Intl.NumberFormat("en", { maximumSignificantDigits: 8, useGrouping: false });
const compact = new Intl.NumberFormat("en", { maximumSignificantDigits: 8, notation: "compact" });

/** A round value in few characters. @param {number} value */
export function tickLabel(value) {
  const size = Math.abs(value);
  if (size && size < 1e-3) return value.toExponential().replaceAll("-", "−");
  return (size >= 1e4 ? compact : plain).format(value + 0).replace("-", "−");
}

/** The largest box that leaves room for axes, centred. @param {number} width @param {number} height @param {number} [stretch] How much longer one side may be than the other. */
export function plotBox(width, height, stretch = Infinity) {
  const { textScale } = currentPalette();
  const left = Math.round(MARGIN.left * textScale);
  const across = Math.max(1, Math.floor(width - left - MARGIN.right));
  const down = Math.max(1, Math.floor(height - MARGIN.top - MARGIN.bottom * textScale));
  const box = {
    width: Math.min(across, Math.round(down * stretch)),
    height: Math.min(down, Math.round(across * stretch)),
  };
  return {
    left: left + Math.floor((across - box.width) / 2),
    top: MARGIN.top + Math.floor((down - box.height) / 2),
    ...box,
  };
}

/**
 * @param {CanvasRenderingContext2D} context @param {Plot} plot @param {Palette} palette
 * @param {{ x: string, y: string, yNames?: string[] }} titles `yNames` stand at 0, 1, ... in place of numbers.
 */
export function paintAxes(context, plot, palette, titles) {
  const { left, top, bottom, width, height } = plot;
  context.save();
  context.strokeStyle = palette.rule;
  context.fillStyle = palette.muted;
  context.lineWidth = 1;
  context.font = font(11);
  context.beginPath();
  context.rect(left - 0.5, top - 0.5, width + 1, height + 1);
  context.textAlign = "center";
  context.textBaseline = "top";
  for (const value of ticks(plot.x, Math.max(3, width / 80))) {
    const px = Math.round(plot.toPixel(value, 0)[0]) + (value === plot.x[0] ? -0.5 : 0.5);
    context.moveTo(px, bottom);
    context.lineTo(px, bottom + 4);
    context.fillText(tickLabel(value), px, bottom + 7);
  }
  context.textAlign = "right";
  context.textBaseline = "middle";
  for (const value of titles.yNames ? [] : ticks(plot.y, Math.max(3, height / 80))) {
    const py = Math.round(plot.toPixel(0, value)[1]) + (value === plot.y[1] ? -0.5 : 0.5);
    context.moveTo(left - 4, py);
    context.lineTo(left, py);
    context.fillText(tickLabel(value), left - 6, py, (MARGIN.left - 19) * palette.textScale);
  }
  context.stroke();

  context.fillStyle = palette.ink;
  context.font = font(12, 500);
  context.textAlign = "center";
  context.fillText(titles.x, left + width / 2, bottom + (MARGIN.bottom - 8) * palette.textScale, width);
  context.translate(left - (MARGIN.left - 7) * palette.textScale, top + height / 2);
  context.rotate(-Math.PI / 2);
  context.fillText(titles.y, 0, 0, height);
  context.font = font(11);
  context.fillStyle = palette.muted;
  for (const [value, name] of titles.yNames?.entries() ?? []) {
    const room = height / (plot.y[1] - plot.y[0]);
    context.fillText(name, top + height / 2 - plot.toPixel(0, value)[1], 27 * palette.textScale, room - 4);
  }
  context.restore();
}

/** Keeps drawing inside a box until the next `restore`. @param {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} context @param {import("../geometry/scale.js").Box} box */
export function saveAndClip(context, { left, top, width, height }) {
  context.save();
  context.beginPath();
  context.rect(left, top, width, height);
  context.clip();
}
