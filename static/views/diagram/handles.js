/** The real buttons that lie over the painted diagram: one for each node, and each column's heading and pager. */

import { sameNeuron } from "../../geometry/neuron-id.js";
import { session } from "../../state/session.js";
import { el, icon } from "../../ui/dom.js";
import { formatNumber, neuronName } from "../../ui/format.js";
import { captionOf, marksOf } from "./paint.js";

/** @import { Column } from "./arrange.js" */
/** @import { Node, Picture, Source } from "./picture.js" */

/** @template {HTMLElement} T @param {T} element @param {Record<string, number>} box In pixels. */
function place(element, box) {
  for (const [side, pixels] of Object.entries(box)) element.style.setProperty(side, `${pixels}px`);
  return element;
}

/** @param {string} name @param {string} label @param {() => void} onclick @param {boolean} [disabled] */
function iconButton(name, label, onclick, disabled = false) {
  return el(
    "button",
    {
      type: "button",
      class: "quiet small square",
      "aria-label": label,
      "data-help": `${label}.`,
      "data-key": label,
      disabled,
      onclick,
    },
    icon(name),
  );
}

/** @param {string} control */
function isHidden(control) {
  return session.experiment.view.hidden.includes(control);
}

/** Whether `view.hidden` takes away an input's switch. @param {Source} source */
function isLocked({ derived, column }) {
  const setting = derived ? "network.derived" : "network.ignored";
  return isHidden(setting) || isHidden(`${setting}.${derived ?? column}`);
}

/** @param {Pick<Source, "column" | "derived">} source */
export function switchInput({ column, derived }) {
  /** @template T @param {T[]} list @param {T} item */
  const toggled = (list, item) =>
    list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
  session.editInTurn(() => {
    const { network } = session.experiment;
    const changes = derived
      ? { "network.derived": toggled(network.derived, derived) }
      : { "network.ignored": toggled(network.ignored, column) };
    return { type: "configure", changes };
  });
}

/** Takes away the selected neuron, or else the last, and with the only one its layer. @param {number} layer */
function shrink(layer) {
  session.editInTurn(() => {
    const count = session.experiment.network.hidden[layer];
    if (!count) return null;
    if (count === 1) return { type: "neuron", action: "remove_layer", layer };
    const neuron = session.selected?.layer === layer ? session.selected.neuron : count - 1;
    return { type: "neuron", action: "prune", layer, neuron };
  });
}

/** Over a column: what it is, and for a hidden layer the buttons that change its size. @param {Column} column @param {number} layer */
function heading({ x, count }, layer) {
  const { sizes } = session.layout;
  const isHiddenLayer = layer >= 0 && layer < sizes.length - 2;
  if (!isHiddenLayer || isHidden("network.hidden")) {
    const text = isHiddenLayer
      ? `Layer ${layer + 1}`
      : `${layer < 0 ? "Input" : "Output"}${count > 1 ? "s" : ""}`;
    return place(el("div", { class: "diagram-heading" }, text), { left: x });
  }
  return place(
    el(
      "div",
      { class: "diagram-heading" },
      iconButton(
        "minus",
        count === 1 ? `Remove layer ${layer + 1}` : `Remove a neuron from layer ${layer + 1}`,
        () => shrink(layer),
      ),
      el("b", { class: "number" }, count),
      iconButton("plus", `Add a neuron to layer ${layer + 1}`, () => session.editNeuron("add", layer)),
    ),
    { left: x },
  );
}

/** @param {Column} column @param {number} layer @param {(first: number) => void} turn */
function pager({ x, count, first, ys }, layer, turn) {
  const what = layer < 0 ? "inputs" : `neurons of layer ${layer + 1}`;
  return place(
    el(
      "div",
      { class: "diagram-pager" },
      iconButton("left", `Earlier ${what}`, () => turn(first - ys.length), first === 0),
      el("span", { class: "number" }, `${first + 1}–${first + ys.length}`, el("br"), `of ${count}`),
      iconButton("right", `Later ${what}`, () => turn(first + ys.length), first + ys.length === count),
    ),
    { left: x },
  );
}

export class Handles {
  element = el("div", { class: "diagram-handles" });
  /** @type {Map<HTMLElement, Node>} */
  #nodes = new Map();
  /** The node that Tab reaches; the arrow keys reach the rest. */
  #tabStop = "0 0";

  /** @param {{ turn: (layer: number, first: number) => void, go: (layer: number, row: number) => void, edit: (node: Node, button: HTMLElement) => void }} diagram */
  constructor(diagram) {
    this.diagram = diagram;
  }

  /** @param {Picture} picture */
  build({ plan, columns }) {
    const focused =
      this.element.contains(document.activeElement) &&
      /** @type {HTMLElement} */ (document.activeElement).dataset.key;
    this.#nodes = new Map(columns.flat().map((node) => [this.#button(node, columns), node]));
    this.element.replaceChildren(
      ...plan.columns.map((column, at) => heading(column, at - 1)),
      ...this.#nodes.keys(),
      ...plan.columns.flatMap((column, at) =>
        column.paged ? pager(column, at - 1, (first) => this.diagram.turn(at - 1, first)) : [],
      ),
    );
    (this.#find(this.#tabStop) ?? [...this.#nodes.keys()][0]).tabIndex = 0;
    if (focused) this.#find(focused)?.focus({ preventScroll: true });
  }

  /** @param {number} layer @param {number} row */
  focus(layer, row) {
    this.#find(`${layer} ${row}`)?.focus();
  }

  /** Keeps each button's state and words up to date. */
  refresh() {
    for (const [button, node] of this.#nodes) {
      const pressed = String(node.source ? node.neuron >= 0 : sameNeuron(node, session.selected));
      const label = labelOf(node);
      if (button.ariaPressed !== pressed) button.ariaPressed = pressed;
      if (button.ariaLabel !== label) button.ariaLabel = label;
    }
  }

  /** @param {string} key @returns {HTMLElement | null} */
  #find(key) {
    return this.element.querySelector(`[data-key="${key}"]`);
  }

  /** @param {Node} node @param {Node[][]} columns */
  #button(node, columns) {
    const { x, y, radius, layer, neuron, row, source } = node;
    const key = `${layer} ${row}`;
    const id = source ? null : { layer, neuron };
    const locked = source && isLocked(source);
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      const across = { ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0;
      const down = { ArrowUp: -1, ArrowDown: 1 }[event.key] ?? 0;
      const beside = columns[layer + 1 + across];
      if (down) this.diagram.go(layer, row + down);
      else if (across && beside)
        this.diagram.go(
          layer + across,
          beside.toSorted((a, b) => Math.abs(a.y - y) - Math.abs(b.y - y))[0].row,
        );
      else if (event.key === "Enter" && id) this.diagram.edit(node, button);
      else if (!across) return;
      event.preventDefault();
    };
    const button = el("button", {
      type: "button",
      class: "diagram-node",
      tabindex: -1,
      "data-key": key,
      "aria-disabled": locked && "true",
      onkeydown,
      onclick: () =>
        source ? locked || switchInput(source) : session.select(sameNeuron(id, session.selected) ? null : id),
      ondblclick: () => id && this.diagram.edit(node, button),
      onpointerenter: (/** @type {PointerEvent} */ event) =>
        event.pointerType !== "touch" && session.hover(id),
      onpointerleave: () => session.hover(null),
      onpointerover: () => {
        button.dataset.help = helpOf(node, locked);
      },
      onfocus: () => {
        for (const other of this.#nodes.keys()) other.tabIndex = other === button ? 0 : -1;
        this.#tabStop = key;
        button.dataset.help = helpOf(node, locked);
        if (button.matches(":focus-visible")) session.hover(id);
      },
      onblur: () => sameNeuron(id, session.hovered) && !button.matches(":hover") && session.hover(null),
    });
    const reach = Math.max(12, radius);
    return place(button, { left: x - reach, top: y - reach, width: 2 * reach, height: 2 * reach });
  }
}

/** @param {Node} node */
function labelOf(node) {
  const name = node.source
    ? `Input ${node.source.symbol}`
    : neuronName(session.layout.sizes, node.layer, node.neuron);
  return [name, captionOf(node), ...marksOf(node)].filter(Boolean).join(", ");
}

/** @param {Node} node @param {boolean} [locked] */
function helpOf(node, locked) {
  if (node.source)
    return `${labelOf(node)}.${locked ? "" : ` Press to switch it ${node.neuron < 0 ? "on" : "off"}.`}`;
  const mean = formatNumber(session.usefulnessOf(node.layer, node.neuron)?.mean);
  return `${labelOf(node)}: mean output ${mean}. Click to select it; double-click or Enter to type its weights.`;
}
