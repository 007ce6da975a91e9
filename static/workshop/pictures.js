/** Small pictures in the shape of `data.image`: each first-layer neuron's weights, and the newest examples. */

import { clamp } from "../geometry/scale.js";
import { scene } from "../paint/scene.js";
import { session } from "../state/session.js";
import { el, setText } from "../ui/dom.js";
import { formatNumber, neuronName } from "../ui/format.js";
import { View } from "../ui/view.js";

const MOST_EXAMPLES = 14;

/** One canvas pixel for each value; the style sheet enlarges it without blurring. @param {Element} holder @param {string[]} colours */
function paintPicture(holder, colours) {
  const [width, height] = session.experiment.data.image ?? [1, 1];
  const canvas = Object.assign(/** @type {HTMLCanvasElement} */ (holder.firstElementChild), {
    width,
    height,
  });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  for (const [at, colour] of colours.entries()) {
    context.fillStyle = colour;
    context.fillRect(at % width, Math.floor(at / width), 1, 1);
  }
}

/** Keeps `count` children, so that the keyboard's place survives a redraw. @param {HTMLElement} list @param {number} count @param {(at: number) => HTMLElement} make */
function resize(list, count, make) {
  while (list.children.length > count) list.lastElementChild?.remove();
  while (list.children.length < count) list.append(make(list.children.length));
  return /** @type {HTMLElement[]} */ ([...list.children]);
}

export class WeightPictures extends View {
  static watches = ["setup", "frame", "focus"];
  /** Each neuron's output for the drawing. @type {number[]} */
  outputs = [];

  draw() {
    if (!scene.ready) return;
    const { model, palette } = scene;
    const buttons = resize(this, model.sizes[1], (neuron) => this.#button(neuron));
    const pictures = buttons.map((_, neuron) => this.#pixelWeights(neuron));
    // One scale for all, so that a neuron with small weights looks faint.
    const reach = pictures.flat().reduce((most, weight) => Math.max(most, Math.abs(weight)), 1);
    const classes = model.last === 0 ? session.experiment.data.class_names : null;
    for (const [neuron, button] of buttons.entries()) {
      const weights = pictures[neuron];
      const name = classes?.[model.outputCount === 1 ? 1 : neuron];
      const marked = [session.selected, session.hovered].some(
        (id) => id?.layer === 0 && id.neuron === neuron,
      );
      paintPicture(
        button,
        weights.map((weight) => palette.level(0.5 + weight / reach / 2)),
      );
      setText(button.children[1], name ?? String(neuron + 1));
      button.classList.toggle("marked", marked);
      button.style.setProperty("--amount", `${100 * clamp(this.outputs[neuron] ?? 0, 0, 1)}%`);
      const listed = weights.map((weight) => formatNumber(weight, 1)).join(", ");
      button.ariaLabel = `${name ?? neuronName(model.sizes, 0, neuron)}: weights from the top left, ${listed}`;
    }
  }

  /** @param {number} neuron */
  #button(neuron) {
    const id = { layer: 0, neuron };
    const listeners = {
      onclick: () => session.select(id),
      onpointerenter: () => session.hover(id),
      onpointerleave: () => session.hover(null),
    };
    return el("button", { type: "button", ...listeners }, el("canvas"), el("span"));
  }

  /** A pixel that is switched off has no weight, and a derived input has no pixel. @param {number} neuron */
  #pixelWeights(neuron) {
    const weights = scene.model.neuron(0, neuron);
    const picture = new Array(scene.slice.width).fill(0);
    for (const [input, { kind, columns }] of session.layout.inputs.entries()) {
      if (kind === "plain") picture[columns[0]] = weights[1 + input];
    }
    return picture;
  }
}

/** Sends `pick`, with the row's index as its detail, when a picture is chosen. */
class ExamplePictures extends View {
  static watches = ["setup", "points", "frame"];

  draw() {
    if (!scene.ready) return;
    const { model, palette } = scene;
    const { learn, class_names: names } = session.experiment.data;
    const [rows, labels] = [learn?.x.slice(-MOST_EXAMPLES) ?? [], learn?.y.slice(-MOST_EXAMPLES) ?? []];
    const pass = model.runRows(rows);
    for (const [at, button] of resize(this, rows.length, (at) => this.#button(at)).entries()) {
      const row = rows.length - 1 - at;
      const misread = model.answer(pass, row) !== labels[row];
      paintPicture(
        button,
        rows[row].map(
          (ink) => `color-mix(in srgb, ${palette.ink} ${100 * clamp(ink, 0, 1)}%, ${palette.surface})`,
        ),
      );
      button.classList.toggle("misread", misread);
      button.ariaLabel = `${names?.[labels[row]]}${misread ? ", misread" : ""}`;
      button.dataset.help = button.ariaLabel;
    }
  }

  /** @param {number} fromNewest */
  #button(fromNewest) {
    const pick = () => {
      const detail = (session.experiment.data.learn?.y.length ?? 0) - 1 - fromNewest;
      this.dispatchEvent(new CustomEvent("pick", { detail, bubbles: true }));
    };
    return el("button", { type: "button", onclick: pick }, el("canvas"));
  }
}

customElements.define("np-weight-pictures", WeightPictures);
customElements.define("np-example-pictures", ExamplePictures);
