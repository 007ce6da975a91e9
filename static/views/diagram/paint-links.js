/** The diagram's weights: colour for the sign, thickness for the size. */

import { font } from "../../paint/axes.js";
import { along } from "./arrange.js";

/** @import { Palette } from "../../paint/palette.js" */
/** @import { Link } from "./picture.js" */

/**
 * @param {CanvasRenderingContext2D} context @param {Link[]} links @param {Palette} palette
 * @param {{ size: (link: Link) => number, lit: Set<Link> | null, thickest: number }} look `size` has the
 *   weight's sign. Where `lit` is given, the other links fade.
 */
export function paintLinks(context, links, palette, { size, lit, thickest }) {
  const sizes = links.map((link) => size(link) || 0);
  // Against the largest, so that any network uses the whole range; but tiny weights are not blown up.
  const [largest, largestDot] = [false, true].map((dots) =>
    sizes.reduce(
      (most, value, at) => (!!links[at].isDot === dots ? Math.max(most, Math.abs(value)) : most),
      1,
    ),
  );
  for (const front of [false, true]) {
    for (const [at, link] of links.entries()) {
      if (front !== (lit?.has(link) ?? true)) continue;
      const share = Math.abs(sizes[at]) / (link.isDot ? largestDot : largest);
      const colour = sizes[at] ? palette.classes[Number(sizes[at] > 0)] : palette.muted;
      context.globalAlpha = front ? (lit || link.isDot ? 0.95 : 0.3 + 0.6 * Math.sqrt(share)) : 0.13;
      context.beginPath();
      if (link.isDot) {
        context.arc(link.to.x, link.to.y, 1.5 + 2 * Math.sqrt(share), 0, 2 * Math.PI);
        context.fillStyle = colour;
        context.fill();
        continue;
      }
      const { from, to } = link;
      const third = (to.x - from.x) / 3;
      context.moveTo(from.x, from.y);
      context.bezierCurveTo(from.x + third, from.y, to.x - third, to.y, to.x, to.y);
      context.strokeStyle = colour;
      context.lineWidth = (front && lit ? 1.2 : 0.6) + thickest * share;
      context.stroke();
    }
  }
  context.globalAlpha = 1;
}

/** An arrowhead halfway along a link. @param {CanvasRenderingContext2D} context @param {Link} link @param {1 | -1} heading @param {Palette} palette */
export function paintArrow(context, { from, to }, heading, palette) {
  const [at, ahead] = [along(from, to, 0.5), along(from, to, 0.5 + heading / 100)];
  context.save();
  context.translate(at.x, at.y);
  context.rotate(Math.atan2(ahead.y - at.y, ahead.x - at.x));
  context.fillStyle = palette.ink;
  context.fill(new Path2D("M5 0-4 4.5-2 0-4-4.5z"));
  context.restore();
}

/** A number on a link, towards the end at which it is apart from its neighbours. @param {CanvasRenderingContext2D} context @param {Link} link @param {string} text @param {number} share @param {Palette} palette */
export function paintTag(context, link, text, share, palette) {
  Object.assign(context, { font: font(11, 600), textAlign: "center", textBaseline: "middle" });
  const width = context.measureText(text).width + 8;
  const { x, y } = link.tagEnd
    ? { x: link.tagEnd.x - width / 2, y: link.tagEnd.y }
    : along(link.from, link.to, share);
  context.beginPath();
  context.roundRect(x - width / 2, y - 8, width, 16, 4);
  Object.assign(context, { fillStyle: palette.surface, strokeStyle: palette.rule, lineWidth: 1 }).fill();
  context.stroke();
  Object.assign(context, { fillStyle: palette.ink }).fillText(text, x, y + 0.5);
}
