/** `<np-thumbnail preset="xor">`: a preset's real points, painted as the plot would paint them. */

import { Boundary } from "../paint/boundary.js";
import { api } from "../ui/api.js";

/** @type {Promise<Record<string, Api.Data>> | undefined} */
let samples;

class Thumbnail extends Boundary {
  static watches = ["connection"];
  #shown = false;

  async draw() {
    if (this.#shown) {
      super.draw();
      return;
    }
    samples ??= api("api/presets/samples");
    // A failure is tried again when the connection returns.
    const data = (await samples.catch(() => void (samples = undefined)))?.[this.getAttribute("preset") ?? ""];
    if (!data) return;
    this.#shown = true;
    const view = { palette: this.getAttribute("preset")?.startsWith("playground") ? "playground" : "standard" };
    this.show({ experiment: /** @type {Api.Experiment} */ ({ data, view }) });
  }
}

customElements.define("np-thumbnail", Thumbnail);
