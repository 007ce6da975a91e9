/** The small box in which one weight is typed. Its arrows go through the neuron's other weights. */

import { clamp } from "../../geometry/scale.js";
import { session } from "../../state/session.js";
import { el, icon, setText } from "../../ui/dom.js";
import { hasWeight, WeightField } from "./weight-field.js";

/** @import { WeightId } from "./names.js" */

export class WeightEditor {
  #field = new WeightField({ layer: 0, neuron: 0, input: 0 }, 6);
  #title = el("span", { class: "hint", "aria-hidden": "true" });
  element = el(
    "div",
    { class: "weight-editor", popover: "auto", role: "dialog", "aria-label": "Weight editor" },
    this.#title,
    el(
      "button",
      {
        type: "button",
        class: "quiet square",
        "aria-label": "Previous weight",
        onclick: () => this.#step(-1),
      },
      icon("left"),
    ),
    this.#field.input,
    el(
      "button",
      { type: "button", class: "quiet square", "aria-label": "Next weight", onclick: () => this.#step(1) },
      icon("right"),
    ),
  );

  /** @param {() => void} changed Called when another weight, or none, is being edited. */
  constructor(changed) {
    this.changed = changed;
    this.element.addEventListener("toggle", changed);
    this.element.addEventListener("keydown", (event) => {
      const step = { PageUp: -1, PageDown: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      this.#step(step);
    });
  }

  /** The weight being edited. */
  get id() {
    return this.element.matches(":popover-open") ? this.#field.id : null;
  }

  /** @param {WeightId} id @param {number} x @param {number} y Where in the window it belongs. */
  open({ layer, neuron, input }, x, y) {
    const { element } = this;
    element.togglePopover(true);
    this.#show({ layer, neuron, input });
    const left = clamp(
      x - element.offsetWidth / 2,
      4,
      document.documentElement.clientWidth - element.offsetWidth - 4,
    );
    element.style.left = `${left + scrollX}px`;
    element.style.top = `${y + 16 + scrollY}px`;
  }

  refresh() {
    if (!this.id) return;
    if (!hasWeight(this.id)) return this.element.hidePopover();
    this.#field.refresh();
    setText(this.#title, this.#field.input.ariaLabel ?? "");
  }

  /** @param {number} step */
  #step(step) {
    if (!this.#field.commit()) return;
    const { layer, neuron, input } = this.#field.id;
    const first = session.experiment.network.bias ? 0 : 1;
    const count = session.layout.sizes[layer] + 1 - first;
    this.#show({ layer, neuron, input: first + ((input - first + step + count) % count) });
  }

  /** @param {WeightId} id */
  #show(id) {
    this.#field.id = id;
    this.refresh();
    this.#field.input.focus({ preventScroll: true });
    this.#field.input.select();
    this.changed();
  }
}
