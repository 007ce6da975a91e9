/** The Backprop tab: one update, one number at a time. */

import "./backprop/gradient-sizes.js";
import { sameNeuron } from "../geometry/neuron-id.js";
import { clamp } from "../geometry/scale.js";
import { session } from "../state/session.js";
import { closest, el, find, setText } from "../ui/dom.js";
import { formatCount } from "../ui/format.js";
import { toastError } from "../ui/toast.js";
import { View } from "../ui/view.js";
import { tag } from "./backprop/traced.js";
import { Tracer } from "./backprop/tracer.js";
import { number } from "./backprop/working.js";
import { spotlight } from "./diagram/spotlight.js";

/** @import { Stage, Walk } from "./backprop/walk.js" */

const MOST_NAMED = 4;
const MOST_EARLIER = 12;

/** "x₁ = 1, x₂ = 0 → t = 1". @param {Walk} walk */
function exampleText(walk) {
  /** @param {string[]} items */
  const listed = (items) =>
    [...items.slice(0, MOST_NAMED), ...(items.length > MOST_NAMED ? ["…"] : [])].join(", ");
  const { inputs, targets } = walk.trace;
  const named = inputs.map(
    (input, neuron) => `${walk.symbol({ layer: -1, neuron })}\u00a0=\u00a0${tag(input)}`,
  );
  return `${listed(named)} →\u00a0t\u00a0=\u00a0${listed(targets.map(tag))}`;
}

/** The results just before this step, newest first, as they would stand on paper. @param {Walk} walk @param {number} position */
function earlierLines(walk, position) {
  return Array.from({ length: Math.min(position, MOST_EARLIER) }, (_, back) => {
    const { title, symbol, value } = walk.stepAt(position - 1 - back);
    return el("div", {}, el("dt", {}, title), el("dd", {}, `${symbol} = ${number(value)}`));
  });
}

class Backprop extends View {
  static watches = ["setup", "points", "frame", "focus", "connection"];

  #tracer = new Tracer(this.invalidate);
  #field = find("[name=example]", HTMLInputElement, this);
  #example = 0;
  /** Among the steps of all stages. */
  #position = 0;
  #followed = session.selected;
  /** @type {{ walk: Walk, position: number } | null} */
  #shown = null;
  /** The example's row, while it is ringed in the feature space. @type {number[] | null} */
  #ringed = null;
  #applying = Promise.resolve();

  mount() {
    /** @type {Record<string, () => void>} */
    const actions = {
      back: () => this.#go(this.#position - 1),
      next: () => this.#go(this.#position + 1),
      apply: () => this.#apply(),
      reference: () => {
        import("../workshop/recipes.js").then(
          ({ openRecipe }) => openRecipe({ kind: "reference_step" }),
          toastError,
        );
      },
    };
    this.addEventListener("click", (event) => actions[closest(event, "button")?.dataset.action ?? ""]?.());
    this.addEventListener("keydown", (event) => {
      const action = actions[{ ArrowLeft: "back", ArrowRight: "next" }[event.key] ?? ""];
      if (!action || event.target === this.#field) return;
      event.preventDefault();
      action();
    });
    this.#field.addEventListener("input", () => {
      if (this.#field.value && this.#field.validity.valid) this.#example = this.#field.valueAsNumber - 1;
      this.invalidate();
    });
    this.#field.addEventListener("blur", this.invalidate);
    session.on("opened", () => {
      [this.#example, this.#position] = [0, 0];
    });
    session.on("spotlight", () => {
      if (spotlight.owner === this) return;
      if (this.#ringed && session.probe === this.#ringed) session.setProbe(null);
      this.#shown = this.#ringed = null;
    });
  }

  /** @param {string} name */
  #part(name) {
    return find(`[data-part=${name}]`, HTMLElement, this);
  }

  get #rows() {
    return session.experiment.data.learn?.x ?? [];
  }

  draw() {
    const rows = this.#rows;
    this.#example = clamp(this.#example, 0, Math.max(0, rows.length - 1));
    this.#field.max = String(Math.max(1, rows.length));
    if (document.activeElement !== this.#field) this.#field.value = String(this.#example + 1);
    this.#tracer.refresh(this.#example);
    const { walk, refusal } = this.#tracer;
    setText(this.#part("notice"), refusal || "Working it out…");
    this.#part("notice").toggleAttribute("hidden", !!walk);
    this.#part("walk").toggleAttribute("hidden", !walk);
    find("np-gradient-sizes", HTMLElement, this).hidden = !rows.length;
    if (!walk) {
      setText(this.#part("example"), "");
      spotlight.shine(this, null);
      return;
    }
    this.#position = clamp(this.#position, 0, walk.length - 1);
    this.#followSelection(walk);
    if (this.#shown?.walk !== walk || this.#shown.position !== this.#position) this.#show(walk);
    if (spotlight.owner === this && rows.length && (this.#ringed !== rows[this.#example] || !session.probe)) {
      this.#ringed = rows[this.#example];
      session.setProbe(this.#ringed);
    }
  }

  /** Selecting a neuron jumps to its turn, in this stage if it has one there. @param {Walk} walk */
  #followSelection(walk) {
    if (session.selected === this.#followed) return;
    this.#followed = session.selected;
    for (const { first, steps } of [walk.stageAt(this.#position), ...walk.stages]) {
      const at = steps.findIndex(({ neuron }) => sameNeuron(neuron, session.selected));
      if (at < 0) continue;
      this.#position = first + at;
      return;
    }
  }

  /** @param {Walk} walk */
  #show(walk) {
    const position = this.#position;
    const stage = walk.stageAt(position);
    const { title, symbol, formula, value, note, light } = walk.stepAt(position);
    const texts = {
      example: exampleText(walk),
      position: `${formatCount(position + 1)} of ${formatCount(walk.length)}`,
      symbols: formula[0],
      equals: formula[1] && "=",
      numbers: formula[1].replaceAll(" × ", "\u00a0×\u00a0"), // A line never breaks inside a product.
      value: number(value),
      title,
      symbol,
      note,
    };
    for (const [name, text] of Object.entries(texts)) setText(this.#part(name), text);
    this.#part("step").ariaLive = session.playing ? "off" : "polite";
    this.#showStages(walk, stage);
    this.#part("earlier").replaceChildren(...earlierLines(walk, position));
    const isLast = position === walk.length - 1;
    find("[data-action=back]", HTMLElement, this).ariaDisabled = String(position === 0);
    find("[data-action=next]", HTMLElement, this).ariaDisabled = String(isLast);
    find("[data-action=apply]", HTMLElement, this).classList.toggle("primary", isLast);
    spotlight.shine(this, light);
    this.#shown = { walk, position };
  }

  /** @param {Walk} walk @param {Stage} current */
  #showStages({ stages }, current) {
    const bar = this.#part("stages");
    if (bar.textContent !== stages.map(({ name }) => name).join("")) {
      const jump = (/** @type {number} */ at) => this.#go(this.#tracer.walk?.stages[at].first ?? 0);
      bar.replaceChildren(
        ...stages.map(({ name }, at) => el("button", { type: "button", onclick: () => jump(at) }, name)),
      );
    }
    for (const [at, stage] of stages.entries()) bar.children[at].ariaPressed = String(stage === current);
  }

  /** Numbers that move cannot be followed, so walking pauses the run. @param {number} position */
  #go(position) {
    if (session.playing && !session.following) session.send({ type: "pause" });
    this.#position = clamp(position, 0, (this.#tracer.walk?.length ?? 1) - 1);
    this.invalidate();
  }

  /** Presses are taken in turn, each with the weights that the one before has left. */
  #apply() {
    this.#applying = this.#applying.then(async () => {
      if (session.playing && !(await session.send({ type: "pause" }))) return;
      await session.current();
      await this.#tracer.load(this.#example);
      const { walk } = this.#tracer;
      if (!walk) return;
      const {
        seed,
        network,
        progress: { iteration, optimizer_steps, optimizer_memory },
      } = walk.trace.experiment;
      const progress = { ...walk.progress, iteration, optimizer_steps, optimizer_memory };
      if (!(await session.send({ type: "restore", seed, network, progress }, {}))) return;
      [this.#example, this.#position] = [(this.#example + 1) % this.#rows.length, 0];
      this.invalidate();
    });
  }
}

customElements.define("np-backprop", Backprop);
