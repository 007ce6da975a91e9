/** The Resonance tab: the server groups the training points, and this plays the grouping point by point. */

import { scene } from "../paint/scene.js";
import { LiveQuestion } from "../state/live-question.js";
import { session } from "../state/session.js";
import { el, find, setText } from "../ui/dom.js";
import { formatCount, formatPlain } from "../ui/format.js";
import { View } from "../ui/view.js";
import { BoxPlot, boxesAfter } from "./box-plot.js";

// A replay starts at a pace that can be read, and speeds up so that it ends soon however many points there are.
const FIRST_PAUSE_MS = 700;
const SPEEDING_UP = 0.92;
const SHORTEST_PAUSE_MS = 30;
const MOST_LISTED = 30;

/** @param {number} count @param {string} one @param {string} many */
const counted = (count, one, many) => `${formatCount(count)} ${count === 1 ? one : many}`;

/** What happened to the point that was shown last. @param {Api.Grouping} grouping @param {number} seen */
function story({ box, refusals, rows }, seen) {
  if (!rows) return "Click in the square to add points. Their classes play no part.";
  if (!seen) return "No point has been shown yet.";
  const [taker, refused] = [box[seen - 1], refusals[seen - 1]];
  const fate = box.indexOf(taker) === seen - 1 ? "starts" : "joins";
  const reason = refused ? `: ${counted(refused, "box", "boxes")} tried first would grow too large` : "";
  return `Point ${formatCount(seen)} ${fate} box ${taker + 1}${reason}.`;
}

class Resonance extends View {
  static watches = ["setup", "points", "connection"];
  /** @type {LiveQuestion<Api.Grouping>} */
  #grouping = new LiveQuestion("resonance", this.invalidate, 50);
  #plot = find("np-box-plot", BoxPlot, this);
  #rate = find("#resonance-rate", HTMLInputElement, this);
  #step = find("#resonance-step", HTMLInputElement, this);
  #replay = find("[data-replays]", HTMLElement, this);
  /** How many points are shown. Infinity takes in those that are added later. */
  #seen = Infinity;
  #timer = 0;

  mount() {
    this.#rate.addEventListener("input", this.invalidate);
    this.#step.addEventListener("input", () => this.#goTo(this.#step.valueAsNumber));
    find("[data-advances]", HTMLElement, this).addEventListener("click", () => this.#goTo(this.#next));
    this.#replay.addEventListener("click", () =>
      this.#timer ? this.#goTo(this.#seen) : this.#play(FIRST_PAUSE_MS),
    );
    session.on("opened", () => this.#goTo(Infinity));
  }

  draw() {
    if (!scene.ready) return;
    const { vigilance } = session.experiment.view;
    const rate = this.#rate.valueAsNumber;
    this.#grouping.refresh({ vigilance, rate, axes: scene.slice.axes }, [session.experiment]);
    const grouping = this.#grouping.answer;
    const total = grouping?.box.length ?? 0;
    const seen = Math.min(this.#seen, total);
    Object.assign(this.#plot, { grouping, seen }).draw();
    Object.assign(this.#step, { max: total, value: seen });
    this.#say("[data-rate]", String(rate));
    this.#say("[data-step]", formatCount(seen));
    setText(this.#replay, this.#timer ? "Stop" : "Replay");
    // A screen reader could not keep up with a replay.
    find("#resonance-story").ariaBusy = String(Boolean(this.#timer));
    if (grouping) this.#describe(grouping, seen);
    else this.#say("#resonance-story", this.#grouping.refusal);
  }

  /** @param {Api.Grouping} grouping @param {number} seen */
  #describe(grouping, seen) {
    const boxes = boxesAfter(grouping, seen);
    const first = seen < grouping.rows ? `${formatCount(seen)} of ` : "";
    this.#say("[data-testid=box-count]", counted(boxes.length, "box", "boxes"));
    this.#say("[data-seen]", `for ${first}${counted(grouping.rows, "point", "points")}`);
    this.#say("#resonance-story", story(grouping, seen));
    const items = boxes.slice(0, MOST_LISTED).map((corners, box) => {
      const [lowX, lowY, highX, highY] = corners.map((value) => formatPlain(value, 3));
      return el("li", {}, `Box ${box + 1}: ${lowX} to ${highX} across, ${lowY} to ${highY} up`);
    });
    find("[data-list]", HTMLElement, this).replaceChildren(...items);
  }

  /** @param {string} selector @param {string} text */
  #say(selector, text) {
    setText(find(selector, HTMLElement, this), text);
  }

  /** After the last point comes the first again. */
  get #next() {
    return this.#seen === Infinity ? 1 : this.#seen + 1;
  }

  /** Also ends a replay. @param {number} seen */
  #goTo(seen) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#seen = seen < (this.#grouping.answer?.box.length ?? 0) ? seen : Infinity;
    this.invalidate();
  }

  /** @param {number} pause Milliseconds until the next point. */
  #play(pause) {
    const atOnce = Math.max(1, Math.floor(SHORTEST_PAUSE_MS / pause));
    this.#goTo(this.#next + atOnce - 1);
    if (this.#seen === Infinity || !this.visible) return;
    this.#timer = window.setTimeout(
      () => this.#play(pause * SPEEDING_UP),
      Math.max(SHORTEST_PAUSE_MS, pause),
    );
  }
}

customElements.define("np-resonance", Resonance);
