/** Single places that the plot points out. */

import { originOf } from "../../geometry/plane.js";
import { clamp } from "../../geometry/scale.js";
import { font } from "../../paint/axes.js";
import { paintBadge, paintRing } from "../../paint/callouts.js";
import { verdict } from "./words.js";

/** @import { Model } from "../../geometry/forward.js" */
/** @import { Plot } from "../../geometry/scale.js" */
/** @import { Slice } from "../../geometry/slice.js" */
/** @import { Palette } from "../../paint/palette.js" */

/** The pin that holds every line while biases are off. @param {CanvasRenderingContext2D} context @param {Plot} plot @param {Model} model @param {Slice} slice @param {Palette} palette */
export function paintOrigin(context, plot, model, slice, palette) {
  const at = originOf(model, slice, plot);
  if (slice.isLine || !plot.contains(...at, 1)) return;
  paintRing(context, at, 5, palette.ink, palette);
  paintRing(context, at, 0.75, palette.ink, palette);
}

/** @param {CanvasRenderingContext2D} context @param {Plot} plot @param {Model} model @param {Slice} slice @param {number[]} row @param {Palette} palette */
export function paintProbe(context, plot, model, slice, row, palette) {
  const { answer, name, confidence } = verdict(model, slice, row);
  const at = plot.toPixel(...slice.place(row, slice.target ? answer : Math.max(0, answer)));
  if (!plot.contains(...at, 1)) return;
  paintRing(context, at, 6, palette.ink, palette, true);
  const text = confidence ? `${name} · ${confidence}` : name;
  context.font = font(11, 600);
  const half = context.measureText(text).width / 2 + 8;
  const lift = at[1] - plot.top < 40 ? -28 : 28;
  paintBadge(
    context,
    [clamp(at[0], plot.left + half, plot.right - half), at[1] - lift],
    text,
    palette.surface,
    palette.ink,
  );
}
