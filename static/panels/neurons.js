/** The Neurons tab. Only the rows in sight exist, so thousands of neurons cost no more than a dozen. */

import { clamp } from "../geometry/scale.js";
import { currentPalette } from "../paint/palette.js";
import { LiveQuestion } from "../state/live-question.js";
import { session } from "../state/session.js";
import { neuronIndex } from "../state/weights.js";
import { closest, el, find, findAll, setText } from "../ui/dom.js";
import { formatNumber, neuronName } from "../ui/format.js";
import { View } from "../ui/view.js";

/** @typedef {import("../state/run-state.js").NeuronId} NeuronId */

const WEIGHTS_SHOWN = 9;
const SPARE_ROWS = 3;
const COLUMNS = 8;

/** @param {NeuronId | null} id @param {NeuronId} other */
const same = (id, other) => id?.layer === other.layer && id.neuron === other.neuron;

/** @param {"muted" | "frozen"} list @param {NeuronId} id */
const isIn = (list, id) =>
  session.experiment.network[list].some(([layer, neuron]) => same(id, { layer, neuron }));

/** @param {NeuronId} id */
const isHidden = ({ layer }) => layer < session.layout.sizes.length - 2;

/** @param {number} index among all neurons @returns {NeuronId} */
function neuronAt(index) {
  const { sizes } = session.layout;
  let [layer, neuron] = [0, index];
  while (neuron >= sizes[layer + 1]) neuron -= sizes[++layer];
  return { layer, neuron };
}

/** @param {NeuronId} id */
function shortName(id) {
  const { sizes } = session.layout;
  if (!isHidden(id)) return sizes.at(-1) === 1 ? "Out" : `Out ${id.neuron + 1}`;
  return sizes.length > 3 ? `${id.layer + 1}.${id.neuron + 1}` : String(id.neuron + 1);
}

class NeuronTable extends View {
  static watches = ["frame", "setup", "focus", "connection"];
  /** @type {LiveQuestion<Api.Importance>} */
  importance = new LiveQuestion("importance", this.invalidate, 400);
  table = find("table", HTMLTableElement, this);
  body = this.table.tBodies[0];
  /** @type {NeuronId | null} */
  revealed = null;

  mount() {
    this.onscroll = this.invalidate;
    this.addEventListener("click", (event) => {
      const id = this.neuronIn(event);
      this.revealed = id && !same(session.selected, id) ? id : null;
      if (id) session.select(this.revealed);
    });
    this.addEventListener("pointermove", (event) => session.hover(this.neuronIn(event)));
    this.onpointerleave = () => session.hover(null);
    this.addEventListener("keydown", (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      session.select(neuronAt(clamp(this.selectedIndex + step, 0, this.count - 1)));
    });
  }

  get count() {
    return neuronIndex(session.layout.sizes, session.layout.sizes.length - 1, 0);
  }

  get selectedIndex() {
    const { selected, layout } = session;
    return selected ? neuronIndex(layout.sizes, selected.layer, selected.neuron) : -1;
  }

  /** @param {Event} event */
  neuronIn(event) {
    const row = closest(event, "tbody tr");
    return row && neuronAt(Number(row.ariaRowIndex) - 2);
  }

  draw() {
    if (session.layout.sizes.length > 2) this.importance.refresh();
    const { count, body, clientHeight } = this;
    // The heading is as high as a row.
    const height = this.table.rows[0].getBoundingClientRect().height;
    this.style.setProperty("--rows", String(count + 1));
    if (session.selected && session.selected !== this.revealed) {
      const top = this.selectedIndex * height;
      this.scrollTop = clamp(this.scrollTop, top + 2 * height - clientHeight, top);
    }
    this.revealed = session.selected;
    const shown = Math.min(count, Math.ceil(clientHeight / height) + 2 * SPARE_ROWS);
    const first = clamp(Math.floor(this.scrollTop / height) - SPARE_ROWS, 0, count - shown);
    this.style.setProperty("--first", String(first));
    this.table.ariaRowCount = String(count + 1);
    while (body.rows.length > shown) body.deleteRow(-1);
    while (body.rows.length < shown) {
      const name = el(
        "th",
        { scope: "row" },
        el(
          "button",
          { type: "button", tabindex: -1 },
          el("i"),
          el("span"),
          el("span", { class: "visually-hidden" }),
        ),
      );
      body.append(
        el(
          "tr",
          {},
          name,
          Array.from({ length: COLUMNS - 1 }, () => el("td")),
        ),
      );
    }
    for (const [index, row] of [...body.rows].entries()) this.fill(row, first + index);
  }

  /** @param {HTMLTableRowElement} row @param {number} index */
  fill(row, index) {
    const id = neuronAt(index);
    const { layer, neuron } = id;
    const weights = session.weightsOf(layer, neuron);
    const use = session.usefulnessOf(layer, neuron);
    const listed = weights.slice(0, WEIGHTS_SHOWN).map((weight) => formatNumber(weight, 1));
    const states = [isIn("muted", id) ? "muted" : use?.useless && "useless", isIn("frozen", id) && "frozen"];
    const texts = [
      `[${listed.join(", ")}${weights.length > WEIGHTS_SHOWN ? ", …" : ""}]`,
      formatNumber(Math.hypot(...weights.slice(1)), 1),
      formatNumber(use?.mean),
      formatNumber(use?.volatility),
      formatNumber(this.importance.answer?.importance[layer]?.[neuron], 3),
      use ? (use.crosses ? "yes" : "no") : "–",
      states.filter(Boolean).join(", ") || (use ? "useful" : "–"),
    ];
    for (const [column, text] of texts.entries()) setText(row.cells[column + 1], text);
    const button = find("button", HTMLElement, row);
    setText(find("span", HTMLElement, row), shortName(id));
    find("i", HTMLElement, row).style.background = currentPalette(session.experiment.view.palette).level(
      use?.colour ?? 0.5,
    );
    setText(
      find(".visually-hidden", HTMLElement, row),
      ` (${neuronName(session.layout.sizes, layer, neuron)})`,
    );
    button.ariaPressed = String(same(session.selected, id));
    row.ariaRowIndex = String(index + 2);
    row.classList.toggle("hovered", same(session.hovered, id));
    row.classList.toggle("useless", states[0] === "useless");
  }
}

class NeuronActions extends View {
  static watches = ["frame", "setup", "focus"];
  buttons = /** @type {HTMLButtonElement[]} */ (findAll("button", this));

  mount() {
    for (const button of this.buttons) {
      button.onclick = async () => {
        const action = /** @type {Api.EditNeuron["action"]} */ (
          `${button.ariaPressed === "true" ? "un" : ""}${button.value}`
        );
        const done = await session.editNeuron(action, session.selected?.layer, session.selected?.neuron);
        // The numbers shift, so the selection would name another neuron.
        if (done && action.startsWith("prune")) session.select(null);
      };
    }
  }

  draw() {
    const { selected, experiment } = session;
    const [shake, mute, freeze, prune, pruneAll] = this.buttons;
    freeze.disabled = !selected;
    shake.disabled = mute.disabled = prune.disabled = !selected || !isHidden(selected);
    mute.ariaPressed = String(!!selected && isIn("muted", selected));
    freeze.ariaPressed = String(!!selected && isIn("frozen", selected));
    pruneAll.disabled = !experiment.network.hidden.some((size, layer) =>
      Array.from({ length: size }).some((_, neuron) => session.usefulnessOf(layer, neuron)?.useless),
    );
  }
}

customElements.define("np-neuron-table", NeuronTable);
customElements.define("np-neuron-actions", NeuronActions);
