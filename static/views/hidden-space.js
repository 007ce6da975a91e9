/** `<np-hidden-space>`: the choice of layer and neurons, and the morph, for the picture of a hidden space. */

import { scene } from "../paint/scene.js";
import { session } from "../state/session.js";
import { el, find, findAll, setText } from "../ui/dom.js";
import { View } from "../ui/view.js";
import { HiddenPlot } from "./hidden-space/plot.js";

const MORPH_MS = 2400;
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

class HiddenSpace extends View {
  static watches = ["setup"];
  #plot = find("np-hidden-plot", HiddenPlot, this);
  #selects = /** @type {HTMLSelectElement[]} */ (findAll("select", this));
  #slider = find("input", HTMLInputElement, this);
  #shape = "";
  #animation = 0;
  /** @type {import("../state/run-state.js").NeuronId | null} */
  #followed = null;

  mount() {
    const [layers, ...axes] = this.#selects;
    layers.onchange = () => this.#show(layers.selectedIndex, firstPair(layers.selectedIndex));
    for (const [axis, select] of axes.entries()) {
      select.onchange = () => {
        const { layer, pair } = this.#plot;
        const neuron = select.selectedIndex;
        this.#show(layer, pair.includes(neuron) ? pair.toReversed() : pair.with(axis, neuron));
      };
    }
    this.#slider.oninput = () => {
      cancelAnimationFrame(this.#animation);
      this.#setMorph(this.#slider.valueAsNumber);
    };
    find("[data-morph]", HTMLElement, this).onclick = () => this.#playMorph();
    find("[data-strongest]", HTMLElement, this).onclick = () =>
      this.#show(this.#plot.layer, strongestPair(this.#plot.layer));
    session.on("focus", () => {
      // Taking hold of a plane here selects it, which must not carry the view off to its layer.
      if (this.#plot.isHeld) this.#followed = session.selected;
      if (session.selected !== this.#followed) this.invalidate();
    });
  }

  draw() {
    const { sizes, last } = scene.model;
    const { selected } = session;
    let { layer, pair } = this.#plot;
    if (this.#shape !== String(sizes)) {
      const sameDepth = this.#selects[0].length === last + 1;
      const names = sizes.slice(1).map((_, index) => (index === last ? "Output" : `Hidden ${index + 1}`));
      this.#selects[0].replaceChildren(...names.map((name) => el("option", {}, name)));
      if (!sameDepth || layer > last) layer = Math.max(0, last - 1);
      if (!sameDepth || Math.max(...pair) >= sizes[layer + 1]) pair = firstPair(layer);
      this.#shape = String(sizes);
    }
    if (selected && selected !== this.#followed && selected.layer === last && last > 0) {
      // An output is best seen as a plane in the space below it.
      if (layer !== last - 1) [layer, pair] = [last - 1, firstPair(last - 1)];
    } else if (selected && selected !== this.#followed) {
      const others = (selected.layer === layer ? pair : firstPair(selected.layer)).filter(
        (neuron) => neuron !== selected.neuron,
      );
      if (selected.layer !== layer || others.length === 2) pair = [selected.neuron, others[0]];
      layer = selected.layer;
    }
    this.#followed = selected;
    this.#show(layer, pair);
  }

  /** @param {number} layer @param {number[]} pair */
  #show(layer, pair) {
    const { sizes, last } = scene.model;
    const width = sizes[layer + 1];
    const [layers, ...axes] = this.#selects;
    layers.selectedIndex = layer;
    for (const [axis, select] of axes.entries()) {
      if (select.length !== width) {
        select.replaceChildren(
          ...Array.from({ length: width }, (_, neuron) => el("option", {}, `Neuron ${neuron + 1}`)),
        );
      }
      select.selectedIndex = pair[axis];
      select.disabled = width < 2;
    }
    find("[data-strongest]", HTMLElement, this).hidden = width <= 2 || layer === last;
    find(".badge", HTMLElement, this).hidden = width <= 2 || layer === last;
    setText(find("#hidden-caption"), caption(width, layer, last));
    if (layer !== this.#plot.layer || String(pair) !== String(this.#plot.pair)) this.#plot.planes.release();
    Object.assign(this.#plot, { layer, pair });
    this.#plot.invalidate();
  }

  #playMorph() {
    cancelAnimationFrame(this.#animation);
    if (prefersStillness.matches) {
      this.#setMorph(Number(this.#plot.morph < 1));
      return;
    }
    const start = performance.now();
    const advance = () => {
      const time = Math.min(1, (performance.now() - start) / MORPH_MS);
      this.#setMorph((1 - Math.cos(Math.PI * time)) / 2);
      if (time < 1) this.#animation = requestAnimationFrame(advance);
    };
    advance();
  }

  /** @param {number} morph */
  #setMorph(morph) {
    this.#slider.valueAsNumber = this.#plot.morph = morph;
    this.#plot.invalidate();
  }
}

/** @param {number} width @param {number} layer @param {number} last */
function caption(width, layer, last) {
  if (layer === last) return "Each point is placed by the network's outputs.";
  if (width > 2)
    return `The next layer's planes, with the other ${width > 3 ? `${width - 2} neurons` : "neuron"} held at the mean.`;
  return "This is all that the next layer sees, so its straight lines have to do the rest. Drag them.";
}

/** What a layer shows until the user chooses. @param {number} layer */
function firstPair(layer) {
  const { sizes, last } = scene.model;
  return layer < last && sizes[layer + 1] > 2 ? strongestPair(layer) : [0, 1];
}

/** The two neurons that move the next layer's sums the most. @param {number} layer */
function strongestPair(layer) {
  const { model } = scene;
  const pulls = Array.from({ length: model.sizes[layer + 1] }, (_, neuron) => {
    const outgoing = Array.from(
      { length: model.sizes[layer + 2] },
      (_, next) => model.neuron(layer + 1, next)[neuron + 1],
    );
    return { neuron, pull: Math.hypot(...outgoing) * (session.usefulnessOf(layer, neuron)?.volatility ?? 1) };
  });
  return pulls
    .sort((a, b) => b.pull - a.pull)
    .slice(0, 2)
    .map(({ neuron }) => neuron);
}

customElements.define("np-hidden-space", HiddenSpace);
