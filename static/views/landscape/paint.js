/** The loss as a curve over one weight, or as a contour map over two. */

import { clamp, extent, Plot } from "../../geometry/scale.js";
import { font, paintAxes, plotBox, saveAndClip } from "../../paint/axes.js";
import { paintArrow } from "../../paint/callouts.js";
import { curve, outline } from "../../paint/decision.js";

/** @import { Palette } from "../../paint/palette.js" */

const BANDS = 12;
const KEY_WIDTH = 46;
const ARROW_LENGTH = 34;
const LEAST_STOP_GAP = 5;

/** Losses and slopes near a minimum are tiny, so fixed decimals would not do. @param {number} value */
export function significant(value, digits = 3) {
  const isPlain = !value || (Math.abs(value) >= 1e-3 && Math.abs(value) < 10 ** digits);
  const text = isPlain ? value.toPrecision(digits) : value.toExponential(digits - 2);
  return text.replace("+", "").replaceAll("-", "−");
}

/** @param {CanvasRenderingContext2D} context @param {number} width @param {number} height @param {Api.Landscape} landscape @param {string[]} names @param {Palette} palette */
export function paintCurve(
  context,
  width,
  height,
  { ranges, losses, here, loss, slopes, path },
  names,
  palette,
) {
  const [least, most] = extent([...losses, loss]);
  const margin = Math.max(0.12 * (most - least), 1e-3 * most, 1e-9);
  const plot = new Plot(plotBox(width, height), ranges[0], [Math.max(0, least - margin), most + margin]);
  saveAndClip(context, plot);
  const line = curve(plot, losses);
  const ground = new Path2D(line);
  ground.lineTo(plot.right, plot.bottom);
  ground.lineTo(plot.left, plot.bottom);
  Object.assign(context, { fillStyle: palette.rule, globalAlpha: 0.35 }).fill(ground);
  Object.assign(context, {
    strokeStyle: palette.ink,
    lineWidth: 2,
    globalAlpha: 1,
    lineJoin: "round",
  }).stroke(line);

  // Earlier values lie along the foot: the curve was another one when the weight had them.
  Object.assign(context, { fillStyle: palette.accent, globalAlpha: 0.4 });
  for (const [weight] of path) context.fillRect(plot.toPixel(weight, 0)[0] - 0.5, plot.bottom - 8, 1, 8);
  context.globalAlpha = 1;

  const [x, y] = plot.toPixel(here[0], loss);
  const [aheadX, aheadY] = plot.toPixel(here[0] + 1, loss + slopes[0]);
  const scale = (2 * ARROW_LENGTH) / Math.hypot(aheadX - x, aheadY - y);
  const [dx, dy] = [(aheadX - x) * scale, (aheadY - y) * scale];
  Object.assign(context, { strokeStyle: palette.accent, lineWidth: 1.5 }).stroke(
    new Path2D(`M${x - dx} ${y - dy}L${x + dx} ${y + dy}`),
  );
  const downhill = -Math.sign(slopes[0]);
  if (downhill) paintArrow(context, [x, y], [x + downhill * dx, y + downhill * dy], palette.accent, palette);
  context.restore();
  paintAxes(context, plot, palette, { x: names[0], y: "Loss" });
  paintHere(context, [x, y], palette);
  return plot;
}

/** @param {CanvasRenderingContext2D} context @param {number} width @param {number} height @param {Api.Landscape} landscape @param {string[]} names @param {Palette} palette */
export function paintContours(
  context,
  width,
  height,
  { ranges, losses, here, slopes, path },
  names,
  palette,
) {
  const plot = new Plot(plotBox(width - KEY_WIDTH, height), ranges[0], ranges[1]);
  const side = Math.sqrt(losses.length);
  const fromTop = losses.map((_, at) => losses[(side - 1 - Math.floor(at / side)) * side + (at % side)]);
  const levels = contourLevels(losses);
  saveAndClip(context, plot);
  Object.assign(context, { fillStyle: bandColour(0, palette) }).fillRect(
    plot.left,
    plot.top,
    plot.width,
    plot.height,
  );
  for (const [band, level] of levels.entries()) {
    if (!band) continue;
    const above = outline(plot, fromTop, level);
    Object.assign(context, { fillStyle: bandColour(band, palette) }).fill(above, "evenodd");
    Object.assign(context, { strokeStyle: palette.dark ? "#ffffff24" : "#0000001f", lineWidth: 1 }).stroke(
      above,
    );
  }

  const [x, y] = plot.toPixel(here[0], here[1]);
  const stops = [...path.map(([across, up]) => plot.toPixel(across, up)), [x, y]];
  const trail = new Path2D(`M${stops.join("L")}`);
  Object.assign(context, {
    strokeStyle: palette.surface,
    lineWidth: 4,
    lineJoin: "round",
    globalAlpha: 0.8,
  }).stroke(trail);
  Object.assign(context, { strokeStyle: palette.accent, lineWidth: 1.5, globalAlpha: 1 }).stroke(trail);
  // Dots show the length of each stride, and how a path that doubles back on itself went.
  context.fillStyle = palette.accent;
  context.beginPath();
  for (const [at, [stopX, stopY]] of stops.slice(1).entries()) {
    if (Math.hypot(stopX - stops[at][0], stopY - stops[at][1]) < LEAST_STOP_GAP) continue;
    context.moveTo(stopX, stopY);
    context.arc(stopX, stopY, 2.2, 0, 2 * Math.PI);
  }
  context.fill();
  if (path.length) {
    context.beginPath();
    context.arc(stops[0][0], stops[0][1], 3.5, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: palette.surface }).fill();
    context.stroke();
  }
  const [downX, downY] = plot.toPixel(here[0] - slopes[0], here[1] - slopes[1]);
  const scale = ARROW_LENGTH / Math.hypot(downX - x, downY - y);
  if (Number.isFinite(scale))
    paintArrow(context, [x, y], [x + (downX - x) * scale, y + (downY - y) * scale], palette.ink, palette);
  paintHere(context, [x, y], palette);
  context.restore();
  paintAxes(context, plot, palette, { x: names[0], y: names[1] });
  paintKey(context, plot, levels, extent(losses)[1], palette);
  return plot;
}

/** Where each band begins. They crowd towards the lowest loss, as the valley's floor matters most. @param {number[]} losses */
function contourLevels(losses) {
  const [least, most] = extent(losses);
  return Array.from(
    { length: most > least ? BANDS : 1 },
    (_, band) => least + (most - least) * (band / BANDS) ** 2,
  );
}

/** Low ground is close to the page's own colour, so that the path stands out on it. @param {number} band @param {Palette} palette */
function bandColour(band, palette) {
  const share = band / (BANDS - 1);
  const lightness = palette.dark ? 0.22 + 0.42 * share : 0.985 - 0.42 * share;
  return `oklch(${lightness} ${0.02 + 0.07 * share} ${palette.dark ? 255 - 55 * share : 150 + 85 * share})`;
}

/** @param {CanvasRenderingContext2D} context @param {Plot} plot @param {number[]} levels @param {number} most @param {Palette} palette */
function paintKey(context, { right, top, height }, levels, most, palette) {
  const [left, start, tall] = [right + 22, top + 34, height - 52];
  for (let band = 0; band < BANDS; band++) {
    context.fillStyle = bandColour(band, palette);
    context.fillRect(left, start + tall * (1 - (band + 1) / BANDS), 12, tall / BANDS);
  }
  Object.assign(context, { strokeStyle: palette.rule, lineWidth: 1 }).strokeRect(left, start, 12, tall);
  Object.assign(context, {
    fillStyle: palette.ink,
    font: font(12, 500),
    textAlign: "center",
    textBaseline: "middle",
  });
  context.fillText("Loss", left + 6, top + 7);
  Object.assign(context, { fillStyle: palette.muted, font: font(11) });
  // Enough digits to tell the two ends apart, however flat the land.
  const digits = clamp(Math.ceil(Math.log10(most / (most - levels[0]))) + 1 || 0, 3, 5);
  context.fillText(significant(most, digits), left + 6, start - 9, KEY_WIDTH);
  context.fillText(significant(levels[0], digits), left + 6, start + tall + 10, KEY_WIDTH);
}

/** @param {CanvasRenderingContext2D} context @param {[number, number]} centre @param {Palette} palette */
function paintHere(context, centre, palette) {
  context.beginPath();
  context.arc(...centre, 6, 0, 2 * Math.PI);
  Object.assign(context, { fillStyle: palette.accent, strokeStyle: palette.surface, lineWidth: 2 }).fill();
  context.stroke();
}
