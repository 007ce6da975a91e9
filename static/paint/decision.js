/** What a network decides over a plot: its map and boundary, or its curve. */

import { contours } from "../geometry/contour.js";
import { paintOutput } from "./heatmap.js";

/** @import { Model } from "../geometry/forward.js" */
/** @import { Grid } from "../geometry/grid.js" */
/** @import { Box, Plot } from "../geometry/scale.js" */
/** @import { Palette } from "./palette.js" */

/** The outline of where a square of values is above a level. Clip to the box before drawing it. @param {Box} box @param {ArrayLike<number>} values @param {number} [level] */
export function outline(box, values, level = 0) {
  return pathOf(box, contours(values, Math.sqrt(values.length), level));
}

/** @param {Box} box @param {number[][]} rings From `contours`. */
export function pathOf({ left, top, width, height }, rings) {
  const path = new Path2D();
  for (const ring of rings) {
    path.moveTo(left + ring[0] * width, top + ring[1] * height);
    for (let at = 2; at < ring.length; at += 2)
      path.lineTo(left + ring[at] * width, top + ring[at + 1] * height);
    path.closePath();
  }
  return path;
}

/** The region of each class. Of two classes only class 1 is outlined, as class 0 has the rest. @param {Box} box @param {Grid} grid */
export function regions(box, grid) {
  const count = grid.model.outputCount;
  const labels = count === 1 ? [1] : [...Array(count).keys()];
  return labels.map((label) => ({ label, path: outline(box, grid.lead(label)) }));
}

/** Clip to the box first. @param {CanvasRenderingContext2D} context @param {Box} box @param {Grid} grid @param {Palette} palette @param {{ hardEdges?: boolean, lineWidth?: number, underLine?: () => void }} [options] */
export function paintDecision(
  context,
  box,
  grid,
  palette,
  { hardEdges = false, lineWidth = 2, underLine } = {},
) {
  const { model } = grid;
  const won = model.classifies ? regions(box, grid) : [];
  if (hardEdges && model.classifies) {
    context.fillStyle = palette.tint(0, palette.wash);
    context.fillRect(box.left, box.top, box.width, box.height);
    for (const { label, path } of won) {
      context.fillStyle = palette.tint(label, palette.wash);
      context.fill(path, "evenodd");
    }
  } else paintOutput(context, box, grid, palette);
  if (model.refuses) paintRefusal(context, box, grid, palette);
  underLine?.();
  context.strokeStyle = palette.ink;
  context.lineWidth = lineWidth * palette.lineScale;
  context.lineJoin = "round";
  for (const { path } of won) context.stroke(path);
}

/** @param {CanvasRenderingContext2D} context @param {Box} box @param {Grid} grid @param {Palette} palette */
function paintRefusal(context, box, grid, palette) {
  // The band is what is left of the box once each class has taken what it is sure of.
  const band = new Path2D();
  band.rect(box.left - 2, box.top - 2, box.width + 4, box.height + 4);
  for (let label = 0; label < Math.max(2, grid.model.outputCount); label++)
    band.addPath(outline(box, grid.sureness(label)));
  context.save();
  context.strokeStyle = palette.muted;
  context.lineWidth = 0.75;
  context.stroke(band);
  context.clip(band, "evenodd");
  context.fillStyle = palette.surface;
  context.fill(band, "evenodd");
  context.globalAlpha = 0.55;
  context.beginPath();
  for (let px = box.left - box.height; px < box.left + box.width; px += 7) {
    context.moveTo(px, box.top + box.height);
    context.lineTo(px + box.height, box.top);
  }
  context.stroke();
  context.restore();
}

/** A network with one input, run at even steps across a plot. @param {Plot} plot @param {Model} model @param {number} count */
export function sweep({ x: [low, high] }, model, count) {
  return model.run(count, (step) => low + ((high - low) * step) / (count - 1));
}

/** A line through values at even steps across a plot. @param {Plot} plot @param {ArrayLike<number>} values */
export function curve(plot, values) {
  const path = new Path2D();
  for (let step = 0; step < values.length; step++) {
    const py = plot.toPixel(0, values[step])[1];
    // A canvas gives up on a path that strays too far.
    path.lineTo(plot.left + (plot.width * step) / (values.length - 1), Math.max(-1e5, Math.min(1e5, py)));
  }
  return path;
}

/** A regression's curve over its one input. @param {Plot} plot @param {Model} model @param {import("../geometry/forward.js").Pass} pass From `sweep`. */
export function prediction(plot, model, pass) {
  return curve(
    plot,
    pass.outputs[model.last][0].map((output) => model.toTarget(output)),
  );
}
