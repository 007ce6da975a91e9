/** `<np-slice-controls>`: which two of many inputs the plot shows, and where the others are held. */

import { shareOf } from "../../geometry/scale.js";
import { scene } from "../../paint/scene.js";
import { session } from "../../state/session.js";
import { el, find, findAll, setText } from "../../ui/dom.js";
import { View } from "../../ui/view.js";
import { columnName, formatWithin } from "./words.js";

/** @import { Range } from "../../geometry/slice.js" */

class SliceControls extends View {
  static watches = ["setup"];
  #selects = /** @type {HTMLSelectElement[]} */ (findAll("select", this));
  #held = find(".slice-held", HTMLElement, this);
  #listed = "";

  mount() {
    session.on("setup", () => {
      this.hidden = scene.slice.width <= 2;
    });
    for (const [axis, select] of this.#selects.entries()) {
      select.onchange = () => {
        const { axes } = scene.slice;
        const column = select.selectedIndex;
        // Choosing the column that the other axis has swaps the two.
        session.configure({
          "view.axes": axes.includes(column) ? axes.toReversed() : axes.with(axis, column),
        });
      };
    }
    find("[data-means]", HTMLElement, this).onclick = () => session.configure({ "view.slice": null });
  }

  draw() {
    const { axes, held, width } = scene.slice;
    if (width <= 2) return;
    const { data } = session.experiment;
    const bounds = /** @type {Range[]} */ (data.bounds);
    const names = held.map((_, column) => columnName(data, column));
    if (this.#listed !== JSON.stringify([names, bounds])) {
      this.#listed = JSON.stringify([names, bounds]);
      for (const select of this.#selects)
        select.replaceChildren(...names.map((name) => el("option", {}, name)));
      this.#held.replaceChildren(...names.map((name, column) => heldField(name, column, bounds[column])));
    }
    for (const [axis, select] of this.#selects.entries()) select.selectedIndex = axes[axis];
    for (const [column, field] of findAll("label", this.#held).entries()) {
      const slider = find("input", HTMLInputElement, field);
      field.hidden = axes.includes(column);
      slider.valueAsNumber = shareOf(held[column], bounds[column]);
      slider.ariaValueText = formatWithin(held[column], bounds[column]);
      setText(find(".number", HTMLElement, field), slider.ariaValueText);
    }
  }
}

/** @param {string} name @param {number} column @param {Range} range */
function heldField(name, column, [low, high]) {
  const slider = el("input", { type: "range", min: 0, max: 1, step: 0.01, "aria-label": name });
  slider.oninput = () => {
    session.configure({
      "view.slice": scene.slice.held.with(column, low + (high - low) * slider.valueAsNumber),
    });
  };
  return el("label", {}, el("span", { title: name }, name), slider, el("span", { class: "number" }));
}

customElements.define("np-slice-controls", SliceControls);
