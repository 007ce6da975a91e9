/** `<np-probe>`: one input's way through the network, neuron by neuron. */

import { sameNeuron } from "../geometry/neuron-id.js";
import { shareOf } from "../geometry/scale.js";
import { colourRange } from "../paint/heatmap.js";
import { markIcon } from "../paint/marks.js";
import { scene } from "../paint/scene.js";
import { session } from "../state/session.js";
import { el, find, setText } from "../ui/dom.js";
import { formatNumber, neuronName, parseNumber } from "../ui/format.js";
import { View } from "../ui/view.js";
import { columnName, formatWithin, verdict } from "./feature-space/words.js";

// A layer wider than this starts folded.
const MOST_UNFOLDED = 16;

class Probe extends View {
  static watches = ["setup", "frame", "focus"];
  #verdict = find(".probe-verdict", HTMLElement, this);
  /** @type {HTMLInputElement[]} */
  #fields = [];
  /** @type {ReturnType<typeof layerTable>[]} */
  #tables = [];
  #builtFor = "";
  #marked = "";

  draw() {
    const { model, slice, palette, grid } = scene;
    const { data } = model.experiment;
    const columns = slice.isLine ? [0] : slice.axes;
    const names = columns.map((column) => columnName(data, column));
    if (this.#builtFor !== JSON.stringify([model.sizes, columns, names])) {
      this.#builtFor = JSON.stringify([model.sizes, columns, names]);
      this.#build(columns, names);
    }
    // A tab that has just been left may be drawn once more, and must not bring the probe back.
    if (session.probe?.length !== slice.width && this.checkVisibility()) session.setProbe(slice.held);
    const row = session.probe ?? slice.held;
    for (const [axis, field] of this.#fields.entries()) {
      const text = formatWithin(row[columns[axis]], axis ? slice.y : slice.x);
      if (field !== document.activeElement && field.value !== text)
        Object.assign(field, { value: text, ariaInvalid: null });
    }

    const { answer, name, confidence } = verdict(model, slice, row);
    const [mark, title, sureness] = this.#verdict.children;
    const marked = model.classifies && answer >= 0 ? palette.classes[answer] : "";
    if (marked !== this.#marked) mark.replaceChildren(marked && markIcon(answer, palette));
    this.#marked = marked;
    setText(title, name);
    setText(sureness, confidence);

    const { sums, outputs } = model.trace(row);
    for (const [layer, { details, rows }] of this.#tables.entries()) {
      if (!details.open) continue;
      for (const [neuron, { line, sum, output }] of rows.entries()) {
        setText(sum, formatNumber(sums[layer][neuron]));
        setText(output, formatNumber(outputs[layer][neuron]));
        const level = shareOf(outputs[layer][neuron], colourRange(grid, layer, neuron));
        const namesClass = layer === model.last && model.outputCount > 1;
        const shade = namesClass
          ? palette.tint(neuron, Math.min(1, Math.max(0, level)) * palette.wash)
          : palette.level(level, palette.wash);
        output.style.backgroundColor = shade;
        line.classList.toggle(
          "lit",
          [session.selected, session.hovered].some((id) => sameNeuron(id, { layer, neuron })),
        );
      }
    }
  }

  /** @param {number[]} columns @param {string[]} names */
  #build(columns, names) {
    this.#fields = columns.map((column) => {
      const field = el("input", { type: "text", inputmode: "decimal", autocomplete: "off" });
      field.oninput = () => {
        const value = parseNumber(field.value);
        field.ariaInvalid = value === null ? "true" : null;
        if (value !== null && session.probe) session.setProbe(session.probe.with(column, value));
      };
      field.onblur = this.invalidate;
      return field;
    });
    const labels = this.#fields.map((field, axis) => el("label", {}, el("span", {}, names[axis]), field));
    find(".probe-inputs", HTMLElement, this).replaceChildren(...labels);
    this.#tables = session.layout.sizes.slice(1).map((_, layer) => layerTable(layer));
    for (const { details } of this.#tables) details.ontoggle = this.invalidate;
    find(".probe-layers", HTMLElement, this).replaceChildren(...this.#tables.map(({ details }) => details));
  }
}

/** @param {number} layer */
function layerTable(layer) {
  const { sizes } = session.layout;
  const rows = Array.from({ length: sizes[layer + 1] }, (_, neuron) => {
    const [sum, output] = [el("td"), el("td")];
    const button = el(
      "button",
      { type: "button" },
      neuron + 1,
      el("span", { class: "visually-hidden" }, ` (${neuronName(sizes, layer, neuron)})`),
    );
    const line = el("tr", {}, el("th", { scope: "row" }, button), sum, output);
    line.onpointerenter = () => session.hover({ layer, neuron });
    line.onpointerleave = () => session.hover(null);
    line.onclick = () => session.select({ layer, neuron });
    return { line, sum, output };
  });
  const heads = [el("th", {}, "No."), el("th", {}, el("i", {}, "d")), el("th", {}, el("i", {}, "y"))];
  const details = el(
    "details",
    { open: rows.length <= MOST_UNFOLDED },
    el("summary", { class: "eyebrow" }, layer === sizes.length - 2 ? "Output" : `Hidden ${layer + 1}`),
    el(
      "table",
      {},
      el("thead", {}, el("tr", {}, heads)),
      el(
        "tbody",
        {},
        rows.map(({ line }) => line),
      ),
    ),
  );
  return { details, rows };
}

customElements.define("np-probe", Probe);
