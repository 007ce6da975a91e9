/** Hands on the next layer's planes, in the space where they are straight. */

import { session } from "../../state/session.js";
import { REACH } from "../feature-space/hand.js";
import { handleDrag, lineDrag } from "../feature-space/line-tools.js";

/** @param {import("./plot.js").HiddenPlot} view */
export function dragPlanes(view) {
  const { canvas, planes } = view;
  /** @type {import("../feature-space/hand.js").Drag | null} */
  let held = null;

  /** @param {PointerEvent} event */
  const offerAt = (event) => {
    if (!planes.all.length) return null;
    const at = view.pointerAt(event);
    const reach = event.pointerType === "touch" ? REACH.coarse : REACH.fine;
    const line = planes.lineNear(at, reach * 0.7);
    return handleDrag(planes, at, reach) ?? (line ? lineDrag(planes, line, at, "line") : null);
  };

  canvas.onpointerdown = (event) => {
    held = event.isPrimary && event.button === 0 ? offerAt(event) : null;
    view.isHeld = held !== null;
    if (!held) return;
    canvas.setPointerCapture(event.pointerId);
    session.select(held.neuron ?? null);
  };
  canvas.onpointermove = (event) => {
    if (held) {
      held.move(view.pointerAt(event));
      return;
    }
    const offer = offerAt(event);
    canvas.style.cursor = offer ? "grab" : "default";
    session.hover(offer?.neuron ?? null);
  };
  canvas.onlostpointercapture = () => {
    held = null;
    view.isHeld = false;
  };
  canvas.onpointerleave = () => session.hover(null);
}
