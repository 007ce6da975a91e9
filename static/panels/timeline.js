/** Scrubs back through the moments that the server has kept. */

import { LiveQuestion } from "../state/live-question.js";
import { session } from "../state/session.js";
import { find, setText } from "../ui/dom.js";
import { formatCount, formatNumber } from "../ui/format.js";
import { latestOnly } from "../ui/latest.js";
import { View } from "../ui/view.js";

/** @param {number} epoch */
const formatEpoch = (epoch) =>
  Number.isInteger(epoch) || epoch > 100 ? formatCount(epoch) : formatNumber(epoch, 1);

class Timeline extends View {
  static watches = ["frame", "playing", "connection"];
  slider = find("input", HTMLInputElement, this);
  text = find("span", HTMLElement, this);
  /** @type {LiveQuestion<Api.Timeline>} */
  moments = new LiveQuestion("timeline", this.invalidate);
  held = false;
  rewind = latestOnly((/** @type {number} */ iteration) => session.send({ type: "rewind", iteration }));

  mount() {
    this.slider.onpointerdown = () => {
      this.held = true;
      if (session.playing) session.send({ type: "pause" });
    };
    for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => (this.held = false));
    this.slider.oninput = async () => {
      const iteration = this.moments.answer?.iteration[this.slider.valueAsNumber];
      if (iteration !== undefined) await this.rewind(iteration);
      this.invalidate();
    };
  }

  draw() {
    // While it plays the thumb is at the end, so the list is needed only once, to tell that there is a past.
    const known = this.moments.answer?.iteration.length ?? 0;
    if (!session.following && (!session.playing || known < 2)) this.moments.refresh();
    const { iteration, epoch } = this.moments.answer ?? { iteration: [], epoch: [] };
    const last = Math.max(0, iteration.length - 1);
    const now = session.playing ? -1 : iteration.findIndex((at) => at >= (session.frame?.iteration ?? 0));
    const place = now < 0 ? last : now;
    this.slider.disabled = !last || !session.online || session.following;
    if (this.slider.max !== String(last)) this.slider.max = String(last);
    if (!this.held && !this.rewind.busy && this.slider.valueAsNumber !== place)
      this.slider.valueAsNumber = place;
    const text =
      place < last ? `epoch ${formatEpoch(epoch[place])} of ${formatEpoch(epoch[last])}` : last ? "now" : "";
    setText(this.text, text);
    this.slider.ariaValueText = text;
  }
}

customElements.define("np-timeline", Timeline);
