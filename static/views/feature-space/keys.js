/** The keyboard on the plot: arrows steer a crosshair, and Enter stands for the mouse button. */

import { sameNeuron } from "../../geometry/neuron-id.js";
import { along } from "../../geometry/vector.js";
import { scene } from "../../paint/scene.js";
import { session } from "../../state/session.js";
import { find } from "../../ui/dom.js";
import { neuronName } from "../../ui/format.js";
import { nudge } from "./line-tools.js";
import { pickNextClass } from "./tool-bar.js";
import { axisTitles, className, formatWithin, verdict } from "./words.js";

/** @import { Plot } from "../../geometry/scale.js" */
/** @import { Point } from "../../geometry/vector.js" */
/** @import { Hand } from "./hand.js" */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// As shares of the plot.
const STRIDE = 1 / 25;
const FINE_STRIDE = 1 / 200;

/** @param {Hand} hand */
export function listenToKeys(hand) {
  const { view } = hand;
  // `:focus-visible` alone would also frame the plot for a mouse user who presses Space to train.
  view.canvas.onfocus = () => {
    view.dataset.keys = view.canvas.matches(":focus-visible") ? "new" : "";
  };
  view.canvas.onblur = () => {
    view.dataset.keys = "";
    if (hand.byKeyboard) hand.leave();
  };
  view.canvas.onkeydown = (event) => {
    const { plot } = view;
    if (!plot || event.ctrlKey || event.metaKey || event.altKey || !act(hand, plot, event)) return;
    if (hand.byKeyboard) view.dataset.keys = "used";
    event.preventDefault();
    event.stopPropagation();
  };
}

/** @param {Hand} hand @param {Plot} plot @param {KeyboardEvent} event @returns {boolean} Whether the key was the plot's. */
function act(hand, plot, { key, shiftKey }) {
  const { lines } = hand.view;
  const at = plot.confine(...(hand.at ?? [plot.left + plot.width / 2, plot.top + plot.height / 2]));
  if (key === "f") {
    nudge(lines, "flip");
    return true;
  }
  if (key === "c" && !scene.slice.target) {
    pickNextClass();
    say(className(session.experiment.data, session.brush));
    return true;
  }
  if (key === "Escape" && (hand.isPressed || session.selected)) {
    if (hand.isPressed) hand.leave();
    else session.select(null);
    return true;
  }
  if (!(key in ARROWS || key === "Enter" || key === "l")) return false;
  hand.byKeyboard = true;
  if (key in ARROWS) {
    const stride = (shiftKey ? FINE_STRIDE : STRIDE) * (ARROWS[key][0] ? plot.width : plot.height);
    const to = plot.confine(...along(at, ARROWS[key], stride));
    hand.move(to);
    say(describe(plot, to));
  } else if (key === "l") {
    const line =
      lines.all[lines.all.findIndex((one) => sameNeuron(one, session.selected)) + 1] ?? lines.all[0];
    if (!line) return true;
    hand.leave();
    session.select({ layer: line.layer, neuron: line.neuron });
    hand.at = line.anchor;
    say(`${neuronName(session.layout.sizes, line.layer, line.neuron)} selected`);
  } else if (hand.isPressed) {
    hand.release();
    say("Let go");
  } else {
    hand.press(at);
    const holds = shiftKey || session.tool === "move";
    if (!holds) hand.release();
    hand.view.invalidate();
    say(holds ? "Holding" : `${session.experiment.data.learn?.y.length} training points`);
  }
  return true;
}

/** @param {Plot} plot @param {Point} at */
function describe(plot, at) {
  const { model, slice } = scene;
  const [x, y] = plot.toValue(...at);
  const titles = axisTitles(model.experiment.data, slice);
  const { name, confidence } = verdict(model, slice, slice.rowAt(x, y));
  return `${titles.x} ${formatWithin(x, plot.x)}, ${titles.y} ${formatWithin(y, plot.y)}: ${name} ${confidence}`;
}

/** @param {string} text */
function say(text) {
  find("#plot-status").textContent = text;
}
