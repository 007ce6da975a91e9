/** The typed shape, and an activation for each hidden layer. */

import { session } from "../state/session.js";
import { el, find, findAll } from "../ui/dom.js";
import { toastError } from "../ui/toast.js";
import { hiddenLayersIn } from "./shape-text.js";

class Shape extends HTMLElement {
  input = find("input", HTMLInputElement, this);
  readout = find("[data-testid]", HTMLElement, this);
  /** Whether the field holds text that is not yet entered, which a late answer must not write over. */
  typing = false;

  connectedCallback() {
    this.input.oninput = () => {
      this.typing = true;
    };
    this.input.onblur = () => {
      this.typing = false;
    };
    this.input.onchange = async () => {
      this.typing = false;
      const text = this.input.value;
      await session.ready;
      try {
        await session.configure({ "network.hidden": hiddenLayersIn(text, session.layout.sizes) });
      } catch (error) {
        toastError(error);
      }
      this.show();
    };
    session.on("setup", () => this.readout.textContent !== this.shape && this.show());
  }

  get shape() {
    return `[${session.layout.sizes}]`;
  }

  show() {
    this.readout.textContent = this.shape;
    if (!this.typing) this.input.value = this.shape;
  }
}

class LayerActivations extends HTMLElement {
  connectedCallback() {
    this.onchange = async () => {
      const chosen = this.selects.map((select) => select.value);
      await session.configure({ "network.activation": new Set(chosen).size > 1 ? chosen : chosen[0] });
      this.show();
    };
    session.on("setup", () => this.show());
  }

  get selects() {
    return /** @type {HTMLSelectElement[]} */ (findAll("select", this));
  }

  show() {
    const depth = session.experiment.network.hidden.length;
    this.hidden = depth < 2;
    while (this.children.length > depth) this.lastElementChild?.remove();
    while (this.children.length < depth) {
      const options = findAll("[name='network.activation'] > :enabled").map((option) =>
        option.cloneNode(true),
      );
      const name = el("span", {}, `Layer ${this.children.length + 1}`);
      this.append(el("label", { class: "field inline" }, name, el("select", {}, options)));
    }
    for (const [layer, select] of this.selects.entries()) select.value = session.layout.activations[layer];
  }
}

customElements.define("np-shape", Shape);
customElements.define("np-layer-activations", LayerActivations);
