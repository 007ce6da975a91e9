/** A tree of ticks for the page's panels and the controls in them. */

import { api } from "../ui/api.js";
import { el, icon } from "../ui/dom.js";

/** @typedef {Record<string, {label: string, parents: string[]}>} Parts */

export class PartsChooser {
  /** Names for `view.hidden`. @type {Set<string>} */
  hidden = new Set();
  /** @type {Parts | null} */
  #parts = null;

  /** @param {HTMLElement} root @param {() => void} changed */
  constructor(root, changed) {
    this.root = root;
    this.changed = changed;
    root.addEventListener("change", (event) => {
      const { value, checked } = /** @type {HTMLInputElement} */ (event.target);
      const others = [...this.hidden].filter((name) => name !== value);
      this.hide(checked ? others : [...others, value]);
    });
  }

  async load() {
    if (this.#parts) return;
    this.#parts = await api("api/controls");
    this.root.replaceChildren(...this.#branches(undefined));
    this.#tick();
  }

  /** @param {string[]} names */
  hide(names) {
    this.hidden = new Set(names);
    this.#tick();
    this.changed();
  }

  #tick() {
    for (const tick of this.root.querySelectorAll("input")) {
      tick.disabled = Boolean(this.#parts?.[tick.value].parents.some((name) => this.hidden.has(name)));
      tick.checked = !tick.disabled && !this.hidden.has(tick.value);
    }
  }

  /** @param {string | undefined} parent @returns {HTMLElement[]} */
  #branches(parent) {
    const children = Object.entries(this.#parts ?? {}).filter(([, { parents }]) => parents.at(-1) === parent);
    return children.map(([name, { label }]) => {
      const tick = el("label", { class: "check" }, el("input", { type: "checkbox", value: name }), label);
      const inside = this.#branches(name);
      if (!inside.length) return tick;
      const group = el(
        "div",
        { class: "share-groups", role: "group", "aria-label": label, hidden: true },
        inside,
      );
      const fold = () => {
        group.hidden = !group.hidden;
        opener.ariaExpanded = String(!group.hidden);
      };
      const count = `${inside.length} parts`;
      const attributes = {
        class: "quiet small",
        "aria-label": `${count} of ${label}`,
        "aria-expanded": "false",
      };
      const opener = el("button", { type: "button", ...attributes, onclick: fold }, count, icon("down"));
      return el("div", { class: "share-branch" }, tick, opener, group);
    });
  }
}
