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

class RunBar extends View {
  static watches = ["setup", "frame"];
  static whileUnseen = true;
  speed = find("#speed", HTMLInputElement);
  speedText = find("#speed-text");
  epoch = find("[data-testid=epoch]");
  iteration = find("[data-testid=iteration]");

  mount() {
    this.addEventListener("click", (event) => {
      const name = closest(event, "[data-action]")?.dataset.action;
      if (name) session.ready.then(actions[name]);
    });
    this.speed.max = String(SPEEDS.length - 1);
    this.speed.oninput = () =>
      session.loaded && session.configure({ "view.speed": SPEEDS[this.speed.valueAsNumber] });
    session.on("playing", () => {
      const button = find("[data-action=train]");
      find("span", HTMLElement, button).textContent = session.playing ? "Pause" : "Train";
      find("use", SVGElement, button).setAttribute("href", session.playing ? "#icon-pause" : "#icon-play");
    });
    session.on("undo", () => {
      find("[data-action=undo]", HTMLButtonElement).disabled = !session.steps.past.length;
      find("[data-action=redo]", HTMLButtonElement).disabled = !session.steps.future.length;
    });
  }

  draw() {
    const { epoch, iteration } = session.frame ?? session.experiment.progress;
    setText(this.epoch, formatCount(epoch));
    setText(this.iteration, formatCount(iteration));
    const { speed } = session.experiment.view;
    if (this.speedText.textContent === describe(speed)) return;
    this.speed.value = String(stopFor(speed));
    this.speed.ariaValueText = this.speedText.textContent = describe(speed);
  }
}

customElements.define("np-run-bar", RunBar);
