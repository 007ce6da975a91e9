/** The presenter's pointer: where it is on the plot, and which neuron and probe it is looking at. */

import { paintBadge, paintRing } from "../../paint/callouts.js";
import { currentPalette } from "../../paint/palette.js";
import { session } from "../../state/session.js";
import { find } from "../../ui/dom.js";
import { FeatureSpace } from "../../views/feature-space.js";
import { gathered } from "../parts.js";

/** @import { Room } from "../room.js" */

const GAP_MS = 70;

/** @param {Room} room @param {() => boolean} isPresenting */
export function sendPointer(room, isPresenting) {
  const space = find("np-feature-space", FeatureSpace);
  /** @type {number[] | undefined} */
  let at;
  const pair = (/** @type {typeof session.hovered} */ id) => id && [id.layer, id.neuron];
  const send = () => {
    const pointer = {
      at,
      neuron: pair(session.hovered),
      selected: pair(session.selected),
      probe: session.probe,
    };
    if (room.joined && isPresenting()) room.link.post({ type: "point", pointer });
  };
  const sendSoon = gathered(send, GAP_MS);
  for (const name of /** @type {const} */ (["pointermove", "pointerdown", "pointerleave"])) {
    space.addEventListener(name, (event) => {
      const place = name === "pointerleave" ? null : space.fromClient(event.clientX, event.clientY);
      at = place?.map((value) => Number(value.toPrecision(5)));
      sendSoon();
    });
  }
  session.on("focus", sendSoon);
}

/** @param {Room} room */
export function showPointer(room) {
  const space = find("np-feature-space", FeatureSpace);
  /** @type {Api.Pointer | null} */
  let shown = null;
  const id = (/** @type {[number, number] | null} */ pair) =>
    pair && session.hasNeuron(...pair) ? { layer: pair[0], neuron: pair[1] } : null;
  room.on("following", () => {
    shown = null;
  });
  room.on("pointer", (/** @type {Api.PointerMoved} */ { pointer }) => {
    if (!session.loaded || !session.following) return;
    const changed = (/** @type {keyof Api.Pointer} */ part) =>
      String(pointer[part]) !== String(shown?.[part]);
    if (changed("neuron")) session.hover(id(pointer.neuron));
    if (changed("selected")) session.select(id(pointer.selected));
    if (changed("probe")) session.setProbe(pointer.probe);
    shown = pointer;
    space.invalidate();
  });
  space.addOverlay({
    paint(context, plot) {
      if (!shown?.at) return;
      const palette = currentPalette();
      const [x, y] = plot.toPixel(...shown.at);
      paintRing(context, [x, y], 10, palette.accent, palette, true);
      paintBadge(
        context,
        [x, y + (y < plot.top + 40 ? 28 : -28)],
        "Teacher",
        palette.surface,
        palette.accent,
      );
    },
  });
}
