/** One student's picture and figures. */

import { Boundary } from "../../paint/boundary.js";
import { unpack } from "../../state/weights.js";
import { el, setText } from "../../ui/dom.js";
import { formatCount, formatError, formatPercent } from "../../ui/format.js";

/** @import { Student } from "./class.js" */

export class Tile {
  // The points have a canvas of their own, as they cost more than the map and seldom change.
  #map = new Boundary();
  #points = new Boundary();
  #name = el("strong");
  #shape = el("span", { class: "hint detail" });
  #score = el("span");
  #epoch = el("span", { class: "hint detail" });
  #steps = el("span");
  #title = el("span", { class: "detail" });
  #lesson = el("span", { class: "tile-lesson" }, this.#steps, " ", this.#title);
  #picture = el("span", { class: "tile-picture" }, this.#map, this.#points, this.#lesson);
  /** @type {{look?: Api.Look, glance?: Api.Glance}} */
  #drawn = {};
  parts = [
    this.#picture,
    el("span", { class: "tile-line" }, this.#name, " ", this.#shape),
    el("span", { class: "tile-line number" }, this.#score, " ", this.#epoch),
  ];

  /** @param {Student} student @param {Api.Look} [look] @param {Api.Glance} [glance] */
  show({ label, lesson, online }, look, glance) {
    setText(this.#name, label);
    setText(this.#shape, look ? `[${look.layout.sizes}]` : "");
    setText(this.#score, online ? scoreOf(glance) : "Away");
    setText(this.#epoch, glance ? `epoch ${formatCount(glance.epoch)}` : "");
    this.#lesson.hidden = !lesson;
    if (lesson) {
      setText(this.#steps, `${lesson.done}/${lesson.total}`);
      setText(this.#title, `· ${lesson.title}`);
    }
    this.#picture.style.setProperty("--done", `${lesson?.total ? (100 * lesson.done) / lesson.total : 0}%`);
    if (look && glance) this.#draw(look, glance);
  }

  /** @param {Api.Look} look @param {Api.Glance} glance */
  #draw(look, glance) {
    if (look === this.#drawn.look && glance === this.#drawn.glance) return;
    const { experiment, layout } = look;
    const weights = unpack(glance.weights);
    const wanted = layout.sizes.slice(1).reduce((sum, size, at) => sum + size * (layout.sizes[at] + 1), 0);
    // After a change of shape, the weights can arrive a moment before the look that fits them.
    if (weights.length !== wanted) return;
    if (look !== this.#drawn.look) this.#points.show({ experiment });
    const data = { ...experiment.data, learn: null };
    this.#map.show({ experiment: { ...experiment, data }, layout, weights });
    this.#drawn = { look, glance };
  }
}

/** @param {Api.Glance} [glance] */
function scoreOf(glance) {
  if (!glance) return "No run yet";
  const score = glance.test ?? glance.learn;
  if (!score) return "No points";
  return score.miss === null ? `Error ${formatError(score.error)}` : `${formatPercent(score.miss)} wrong`;
}
