/** Choosing a built-in data set, and the columns of a real one. */

import { session } from "../state/session.js";
import { closest, find, findAll } from "../ui/dom.js";
import { latestOnly } from "../ui/latest.js";

/** @param {string | null} preset */
export function presetLabel(preset) {
  return (
    findAll("np-presets input").find((input) => input.getAttribute("value") === preset)?.ariaLabel ??
    "Your own points"
  );
}

class Presets extends HTMLElement {
  inputs = /** @type {HTMLInputElement[]} */ (findAll("input", this));
  /** @type {string | null | undefined} */
  shown;
  choose = latestOnly((/** @type {string} */ preset) => session.configure({ "data.preset": preset }));

  connectedCallback() {
    // A click, unlike a change, also brings back the chosen preset after it has been drawn on.
    this.addEventListener("click", async (event) => {
      const group = closest(event, "[data-group]")?.dataset.group;
      if (group) this.showGroup(group);
      if (!(event.target instanceof HTMLInputElement)) return;
      await session.ready;
      await this.choose(event.target.value);
      this.show();
    });
    session.on("setup", () => this.show());
  }

  /** @param {string} group */
  showGroup(group) {
    for (const button of findAll("[data-group]", this))
      button.ariaPressed = String(button.dataset.group === group);
    for (const label of findAll("[data-in-group]", this)) label.hidden = label.dataset.inGroup !== group;
  }

  show() {
    if (this.choose.busy) return;
    const { preset } = session.experiment.data;
    for (const input of this.inputs) input.checked = input.value === preset;
    find("#data-summary").textContent = presetLabel(preset);
    const group = this.inputs.find((input) => input.checked)?.parentElement?.dataset.inGroup;
    if (group && preset !== this.shown) this.showGroup(group);
    this.shown = preset;
  }
}

class Columns extends HTMLElement {
  selects = /** @type {HTMLSelectElement[]} */ (findAll("select", this));
  all = find("input", HTMLInputElement, this);
  offered = [...this.selects[0].options].map((option) => option.value);

  connectedCallback() {
    this.addEventListener("change", async (event) => {
      const [across, up] = this.selects.map((select) => select.value);
      const before = this.plotted;
      // Choosing the other axis's column swaps the two.
      const pair = across === up && event.target !== this.all ? before.toReversed() : [across, up];
      const rest = this.all.checked ? this.offered.filter((column) => !pair.includes(column)) : [];
      await session.configure({ "data.columns": [...new Set([...pair, ...rest])].filter(Boolean) });
      this.show();
    });
    session.on("setup", () => this.show());
  }

  get plotted() {
    const { data, view } = session.experiment;
    return view.axes.map((axis) => data.feature_names?.[axis] ?? "");
  }

  show() {
    for (const [axis, column] of this.plotted.entries()) this.selects[axis].value = column;
    this.all.checked = session.experiment.data.feature_names?.length === this.offered.length;
  }
}

customElements.define("np-presets", Presets);
customElements.define("np-columns", Columns);
