/** The network diagram. Its markup is templates/views/diagram.html. */

import { CanvasView } from "../paint/canvas-view.js";
import { scene } from "../paint/scene.js";
import { session } from "../state/session.js";
import { closest, find, findAll } from "../ui/dom.js";
import { arrange, firstShowing, nearestLink } from "./diagram/arrange.js";
import { Handles, switchInput } from "./diagram/handles.js";
import { paintDiagram } from "./diagram/paint.js";
import { roomForNames } from "./diagram/paint-nodes.js";
import { picture, sourcesOf } from "./diagram/picture.js";
import { spotlight } from "./diagram/spotlight.js";
import { WeightEditor } from "./diagram/weight-editor.js";

/** @import { Link, Picture } from "./diagram/picture.js" */

const FEW_ROWS = 5;
const REACH = { mouse: 7, touch: 16 };

class Diagram extends CanvasView {
  static watches = ["setup", "frame", "focus", "refine", "spotlight"];

  #scroller = find(".diagram-scroller", HTMLElement, this);
  #sheet = find(".diagram-sheet", HTMLElement, this);
  #editor = new WeightEditor(this.invalidate);
  #handles = new Handles({
    turn: (layer, first) => {
      this.#firsts[layer + 1] = first;
      this.invalidate();
    },
    go: (layer, row) => {
      this.#turnTo(layer, row);
      this.#arrange();
      this.#handles.focus(layer, row);
      this.invalidate();
    },
    edit: ({ layer, neuron }, button) => {
      const { left, width, bottom } = button.getBoundingClientRect();
      session.select({ layer, neuron });
      this.#editor.open(
        { layer, neuron, input: session.experiment.network.bias ? 0 : 1 },
        left + width / 2,
        bottom - 8,
      );
    },
  });
  /** The first node on screen in each column. @type {number[]} */
  #firsts = [];
  /** @type {Picture | null} */
  #picture = null;
  #arrangedFor = "";
  #followed = "";
  /** @type {Link | null} */
  #pointed = null;

  mount() {
    this.#sheet.append(this.#handles.element);
    this.append(this.#editor.element);
    this.canvas.addEventListener(
      "pointermove",
      (event) => event.pointerType !== "touch" && this.#point(this.#linkAt(event)),
    );
    this.canvas.addEventListener("pointerleave", () => this.#point(null));
    this.canvas.addEventListener("click", (event) => {
      const link = this.#linkAt(/** @type {PointerEvent} */ (event));
      if (!link) session.select(null);
      else if (spotlight.light?.pick) spotlight.light.pick(link);
      else this.#editor.open(link, event.clientX, event.clientY);
    });
    find(".diagram-tools", HTMLElement, this).addEventListener("click", (event) => {
      const { derived, action } = closest(event, "button")?.dataset ?? {};
      const { view } = session.experiment ?? {};
      if (!view) return;
      if (derived) switchInput({ derived });
      if (action === "biases") session.configure({ "view.show_biases": !view.show_biases });
      if (action !== "add_layer" && action !== "remove_layer") return;
      session.editInTurn(() => {
        const layer = session.experiment.network.hidden.length - Number(action === "remove_layer");
        return layer < 0 ? null : { type: "neuron", action, layer };
      });
    });
  }

  /** @param {CanvasRenderingContext2D} context */
  paint(context) {
    if (!scene.ready) return;
    this.#editor.refresh();
    this.#arrange();
    this.#follow();
    const shown = this.#arrange();
    for (const label of [0, 1]) this.style.setProperty(`--class-${label}`, scene.palette.classes[label]);
    paintDiagram(context, shown, this.#editor.id ?? this.#pointed);
    this.#handles.refresh();
  }

  /** Lays the diagram out anew, if anything that decides its layout has changed. */
  #arrange() {
    const { experiment, layout } = scene.model;
    const { network, view, data } = experiment;
    const room = {
      width: this.#scroller.clientWidth,
      height: this.height,
      biasRow: network.bias && view.show_biases,
      firsts: this.#firsts,
      names: roomForNames(this.context, scene.model.outputCount > 1 ? (data.class_names ?? []) : []),
    };
    const facts = JSON.stringify([
      room,
      layout.sizes,
      network.bias,
      network.ignored,
      network.derived,
      view.hidden,
      data.feature_names,
    ]);
    if (this.#picture && facts === this.#arrangedFor) return this.#picture;
    this.#arrangedFor = facts;
    const sources = sourcesOf(experiment, layout);
    const plan = arrange([sources.length, ...layout.sizes.slice(1)], room);
    this.#picture = picture(plan, sources, network.bias);
    this.#pointed = null;
    this.#sheet.style.minWidth = plan.width > room.width ? `${plan.width}px` : "";
    this.toggleAttribute(
      "data-tall",
      plan.columns.some(({ count }) => count > FEW_ROWS),
    );
    this.#handles.build(this.#picture);
    this.#refreshTools(experiment, layout.column_means.length);
    this.canvas.ariaLabel = `Network diagram with layers of ${layout.sizes.join(", ")}, from the inputs to the output.`;
    return this.#picture;
  }

  /** @param {Api.Experiment} experiment @param {number} columns */
  #refreshTools({ network, view }, columns) {
    for (const chip of findAll("[data-derived]", this)) {
      const name = /** @type {Api.Network["derived"][number]} */ (chip.dataset.derived);
      chip.ariaPressed = String(network.derived.includes(name));
      chip.hidden = columns < 2 && name.includes("x2");
    }
    Object.assign(find("[data-action=biases]", HTMLElement, this), {
      ariaPressed: String(view.show_biases),
      hidden: !network.bias,
    });
    find("[data-action=remove_layer]", HTMLButtonElement, this).disabled = !network.hidden.length;
  }

  /** Brings on screen whatever has just been selected, lit or opened in the editor. */
  #follow() {
    const { light } = spotlight;
    const weight = this.#editor.id ?? (light?.weights.length === 1 ? light.weights[0] : null);
    const id = weight ?? light?.neuron ?? session.selected;
    const key = `${id?.layer} ${id?.neuron} ${weight?.input}`;
    if (key === this.#followed) return;
    this.#followed = key;
    const x = id && this.#picture?.plan.columns[id.layer + 1]?.x;
    if (!id || !x) return;
    const sources = sourcesOf(scene.model.experiment, scene.model.layout);
    /** @param {number} layer @param {number} neuron */
    const reveal = (layer, neuron) =>
      this.#turnTo(layer, layer < 0 ? sources.findIndex((source) => source.neuron === neuron) : neuron);
    reveal(id.layer, id.neuron);
    if (weight?.input) reveal(id.layer - 1, weight.input - 1);
    const { scrollLeft, clientWidth } = this.#scroller;
    if (x < scrollLeft + 40 || x > scrollLeft + clientWidth - 20)
      this.#scroller.scrollLeft = x - clientWidth / 2;
  }

  /** @param {number} layer @param {number} row */
  #turnTo(layer, row) {
    const column = this.#picture?.plan.columns[layer + 1];
    if (column) this.#firsts[layer + 1] = firstShowing(column, row);
  }

  /** @param {PointerEvent} event */
  #linkAt(event) {
    const [x, y] = this.pointerAt(event);
    const links = this.#picture?.links ?? [];
    // A bias's dot lies among the links that end beside it, and would otherwise never be the nearest.
    const dot = nearestLink(
      links.filter(({ isDot }) => isDot),
      { x, y },
      REACH.mouse,
    );
    return dot ?? nearestLink(links, { x, y }, event.pointerType === "touch" ? REACH.touch : REACH.mouse);
  }

  /** @param {Link | null} link */
  #point(link) {
    if (link === this.#pointed) return;
    this.#pointed = link;
    this.canvas.classList.toggle("pointing", link !== null);
    this.invalidate();
  }
}

customElements.define("np-diagram", Diagram);
