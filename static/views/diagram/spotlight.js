/** Lets an open tab light up parts of the diagram. The diagram watches the session's "spotlight" event. */

import { session } from "../../state/session.js";

/** @import { NeuronId } from "../../geometry/neuron-id.js" */
/** @import { WeightId } from "./names.js" */

/**
 * @typedef {object} Light
 * @property {(WeightId & { label: string })[]} weights Lit, while all others fade.
 * @property {NeuronId} [neuron] Ringed.
 * @property {1 | -1} [heading] Puts arrows on the lit links: 1 points to the output.
 * @property {(id: NeuronId) => { value: number, isDelta?: boolean } | null} [reading] Shown in place of each map.
 * @property {(id: WeightId) => void} [pick] Takes the clicks on links, which otherwise open the editor.
 */

/** @type {{ owner: Element, light: Light } | null} */
let current = null;

export const spotlight = {
  get light() {
    return current?.light ?? null;
  },

  get owner() {
    return current?.owner ?? null;
  },

  /** Only its owner can put a light out. @param {Element} owner @param {Light | null} light */
  shine(owner, light) {
    // A tab may be drawn once more just after it has closed.
    if (light ? !owner.checkVisibility() : current?.owner !== owner) return;
    current = light && { owner, light };
    if (light) watched.observe(owner);
    session.emit("spotlight");
  },
};

// A closed tab has no size. Merely scrolling it away, as on a phone, keeps the light on.
const watched = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) if (!contentRect.width) spotlight.shine(target, null);
});
