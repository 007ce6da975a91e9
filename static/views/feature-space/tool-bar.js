/** `<np-plot-tools>`: the tools, and the class or value that new points get. */

import { clamp } from "../../geometry/scale.js";
import { markIcon, SHAPES } from "../../paint/marks.js";
import { scene } from "../../paint/scene.js";
import { session } from "../../state/session.js";
import { closest, el, find, findAll, icon, setText } from "../../ui/dom.js";
import { View } from "../../ui/view.js";
import { className, formatWithin } from "./words.js";

// With more classes than this, only the chosen one shows its name.
const MOST_NAMED = 3;

class ToolBar extends View {
  static watches = ["setup", "points", "tool"];
  #classes = find(".brush-classes", HTMLElement, this);
  #value = find(".brush-value", HTMLElement, this);
  #slider = find("input", HTMLInputElement, this.#value);
  #listed = "";

  mount() {
    this.addEventListener("click", (event) => {
      const { tool, brush } = closest(event, "[data-tool], [data-brush]")?.dataset ?? {};
      if (brush) pickBrush(Number(brush));
      if (tool) session.setTool(tool);
      if (tool === "probe") session.configure({ "view.tab": "probe" });
    });
    this.#slider.oninput = () => {
      const [low, high] = scene.slice.target ?? [0, 1];
      pickBrush(Number((low + (high - low) * this.#slider.valueAsNumber).toPrecision(6)));
    };
    session.on("setup", fitBrush);
    session.on("setup tool", () => {
      if (session.probe && session.tool !== "probe" && session.experiment.view.tab !== "probe")
        session.setProbe(null);
    });
  }

  draw() {
    const { slice, palette } = scene;
    for (const button of findAll("[data-tool]", this))
      button.ariaPressed = String(button.dataset.tool === session.tool);
    this.#classes.hidden = slice.target !== null;
    this.#value.hidden = !slice.target || slice.isLine;
    if (!slice.target) {
      this.#drawClasses();
      return;
    }
    const [low, high] = slice.target;
    this.#slider.valueAsNumber = (session.brush - low) / (high - low);
    this.#slider.ariaValueText = formatWithin(session.brush, slice.target);
    this.#slider.style.setProperty("--ramp", [0, 0.5, 1].map((level) => palette.level(level)).join());
    setText(find("output", HTMLElement, this.#value), this.#slider.ariaValueText);
  }

  #drawClasses() {
    const { palette } = scene;
    const { data } = session.experiment;
    const count = Math.max(classCount(data), session.brush + 1);
    const names = Array.from({ length: count }, (_, label) => className(data, label));
    const listed = JSON.stringify([names, palette.classes]);
    if (listed !== this.#listed) {
      const hadFocus = this.#classes.contains(document.activeElement);
      const buttons = names.map((name, label) => {
        const help = `New points are ${name}, drawn as a ${SHAPES[label].name}.`;
        const attributes = {
          type: "button",
          class: "quiet",
          "aria-label": name,
          "data-brush": label,
          "data-help": help,
        };
        return el("button", attributes, markIcon(label, palette), el("span", {}, name));
      });
      const more = {
        type: "button",
        class: "quiet square",
        "aria-label": "New class",
        "data-brush": count,
        "data-help": "Draw points of one more class.",
      };
      this.#classes.replaceChildren(
        ...buttons,
        ...(count < SHAPES.length ? [el("button", more, icon("plus"))] : []),
      );
      this.#classes.classList.toggle("many", count > MOST_NAMED);
      if (hadFocus) buttons[session.brush].focus();
      this.#listed = listed;
    }
    for (const [label, button] of findAll("button", this.#classes).slice(0, count).entries()) {
      button.ariaPressed = String(label === session.brush);
    }
  }
}

/** Offline, points can be of a class that the network has yet to get. @param {Api.Data} data */
function classCount({ class_names, learn }) {
  return (learn?.y ?? []).reduce((count, label) => Math.max(count, label + 1), class_names?.length ?? 2);
}

/** Choosing what to draw also picks up a tool that draws. @param {number} brush */
function pickBrush(brush) {
  session.setTool(session.tool === "spray" ? "spray" : "add", brush);
}

export function pickNextClass() {
  pickBrush((session.brush + 1) % classCount(session.experiment.data));
}

/** Other data may not have the brush's class or value. */
function fitBrush() {
  const { target } = scene.slice;
  const { brush } = session;
  const isClass =
    Number.isInteger(brush) &&
    brush >= 0 &&
    brush <= Math.min(classCount(session.experiment.data), SHAPES.length - 1);
  const fitted = target ? clamp(brush, ...target) : isClass ? brush : 0;
  if (fitted !== brush) session.setTool(session.tool, fitted);
}

customElements.define("np-plot-tools", ToolBar);
