/** `<np-line-controls>`: buttons that nudge the selected neuron's line, for those who would rather not drag. */

import { session } from "../../state/session.js";
import { closest, find, findAll, setText } from "../../ui/dom.js";
import { formatNumber, neuronName } from "../../ui/format.js";
import { View } from "../../ui/view.js";
import { canNudge, nudge } from "./line-tools.js";

/** @import { FeatureSpace } from "../feature-space.js" */

class LineControls extends View {
  static watches = ["setup", "frame", "focus", "refine"];
  #space = /** @type {FeatureSpace} */ (find("np-feature-space"));

  mount() {
    session.on("setup focus", () => {
      this.hidden = !session.selected;
    });
    this.addEventListener("click", (event) => {
      const { lines, canvas } = this.#space;
      const name = closest(event, "[data-nudge]")?.dataset.nudge;
      if (name) nudge(lines, name);
      if (!closest(event, "[data-deselect]")) return;
      session.select(null);
      canvas.focus();
    });
  }

  draw() {
    const { lines } = this.#space;
    if (!session.selected) return;
    const { layer, neuron } = session.selected;
    const confidence = Math.hypot(...session.weightsOf(layer, neuron).slice(1));
    setText(find("strong", HTMLElement, this), neuronName(session.layout.sizes, layer, neuron));
    setText(
      find(".hint", HTMLElement, this),
      lines.find(session.selected) ? `|w| ${formatNumber(confidence, 1)}` : "no line in view",
    );
    for (const button of findAll("[data-nudge]", this)) {
      button.toggleAttribute("disabled", !canNudge(lines, button.dataset.nudge ?? ""));
    }
  }
}

customElements.define("np-line-controls", LineControls);
