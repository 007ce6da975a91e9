/** Train, Step, Reset, the speed and the counters. */

import { session } from "../state/session.js";
import { closest, find, setText } from "../ui/dom.js";
import { formatCount, formatPlain } from "../ui/format.js";
import { View } from "../ui/view.js";
import { actions } from "./actions.js";

/** Epochs a second. @type {Api.View["speed"][]} */
const SPEEDS = ["auto", 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60, 200, 1000, "max"];

/** @param {Api.View["speed"]} speed */
function stopFor(speed) {
  const stop = SPEEDS.findIndex((other) => other === speed || Number(other) >= Number(speed));
  return stop < 0 ? SPEEDS.length - 1 : stop;
}

/** @param {Api.View["speed"]} speed */
function describe(speed) {
  if (speed === "auto") return "automatic";
  return speed === "max" ? "flat out" : `${formatPlain(speed, 4)} epoch${speed === 1 ? "" : "s"}/s`;
}

/** @param {number} stops */
export function shiftSpeed(stops) {
  const speed = SPEEDS[stopFor(session.experiment.view.speed) + stops];
  if (speed) session.configure({ "view.speed": speed });
}

class Speed extends HTMLElement {
  slider = find("input", HTMLInputElement, this);
  text = find("span", HTMLElement, this);

  connectedCallback() {
    const { slider } = this;
    slider.max = String(SPEEDS.length - 1);
    slider.oninput = () =>
      session.loaded && session.configure({ "view.speed": SPEEDS[slider.valueAsNumber] });
    session.on("setup", () => {
      const { speed } = session.experiment.view;
      slider.valueAsNumber = stopFor(speed);
      slider.ariaValueText = this.text.textContent = describe(speed);
    });
  }
}

class Counters extends View {
  static watches = ["frame"];
  epoch = find("[data-testid=epoch]", HTMLElement, this);
  iteration = find("[data-testid=iteration]", HTMLElement, this);

  draw() {
    const { epoch, iteration } = session.frame ?? session.experiment.progress;
    setText(this.epoch, formatCount(epoch));
    setText(this.iteration, formatCount(iteration));
  }
}

class RunBar extends HTMLElement {
  connectedCallback() {
    this.addEventListener("click", (event) => {
      const name = closest(event, "[data-action]")?.dataset.action;
      if (name) session.ready.then(actions[name]);
    });
    session.on("playing", () => {
      const button = this.button("train");
      find("span", HTMLElement, button).textContent = session.playing ? "Pause" : "Train";
      find("use", SVGElement, button).setAttribute("href", session.playing ? "#icon-pause" : "#icon-play");
    });
    session.on("undo", () => {
      this.button("undo").disabled = !session.steps.past.length;
      this.button("redo").disabled = !session.steps.future.length;
    });
  }

  /** @param {string} action */
  button(action) {
    return find(`[data-action=${action}]`, HTMLButtonElement, this);
  }
}

customElements.define("np-speed", Speed);
customElements.define("np-counters", Counters);
customElements.define("np-run-bar", RunBar);
