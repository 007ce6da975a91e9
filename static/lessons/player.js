/** Plays a lesson's scripts, which are ordinary socket messages, on the page's own session. */

import { session } from "../state/session.js";
import { find, findAll } from "../ui/dom.js";

/** @typedef {import("../state/link.js").Message} Message */
/** @typedef {{hurry: boolean, signal: AbortSignal}} Manner */

const GLIDE_MS = 900;
const BEAT_MS = 450;
const TOOLS = [
  ["add", "edit_points"],
  ["move", "tool_move"],
];

/**
 * The messages that bring the playground to where a step starts.
 * @param {Api.LessonStep[]} steps @param {number} index @returns {Message[]}
 */
export function leadUp(steps, index) {
  const { opening } = steps[index];
  const before = opening
    ? [opening]
    : [...leadUp(steps, index - 1), ...(steps[index - 1].task?.script ?? [])];
  return /** @type {Message[]} */ (before);
}

/** Makes the playground look as the step wants it. @param {Api.LessonStep} step */
export function dress({ hidden, page: { show, tab, select } }) {
  session.configure({ "view.hidden": hidden, "view.tab": tab });
  // With so few settings on show, none should be folded away.
  find("#lesson").toggleAttribute("data-few-controls", show !== null);
  if (show) for (const fold of findAll("np-settings details")) fold.toggleAttribute("open", true);
  if (show) session.setTool(TOOLS.find(([, control]) => !hidden.includes(control))?.[0] ?? "probe");
  if (select && session.hasNeuron(select[0], select[1]))
    session.select({ layer: select[0], neuron: select[1] });
}

/**
 * @param {Message[]} script @param {Api.LessonStep} step @param {Manner} manner
 * @returns {Promise<boolean>} whether it was played to the end
 */
export async function play(script, step, manner) {
  for (const message of script) {
    if (staged(manner) && message.type !== "play")
      await new Promise((resolve) => setTimeout(resolve, BEAT_MS));
    if (manner.signal.aborted || !(await perform(message, step, manner))) return false;
  }
  return !manner.signal.aborted;
}

/** Whether edits are acted out, with pauses and gliding lines. @param {Manner} manner */
function staged({ hurry }) {
  return !hurry && !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** @param {Message} message @param {Api.LessonStep} step @param {Manner} manner */
async function perform(message, step, manner) {
  if (message.type === "load") return session.open(dressed(message.experiment, step));
  if (message.type === "play") return train(manner);
  if (message.type === "weights" && staged(manner)) return glide(message, manner.signal);
  return session.send(message);
}

/** Spares the page a flash of the controls that the step hides. @param {Api.Experiment} experiment @param {Api.LessonStep} step */
export function dressed(experiment, { hidden, page: { tab } }) {
  return { ...experiment, view: { ...experiment.view, hidden, tab } };
}

/** Trains until the run stops by itself. @param {Manner} manner */
async function train({ hurry, signal }) {
  const { speed } = session.experiment.view;
  if (hurry) session.configure({ "view.speed": "max" });
  if (!(await session.send({ type: "play" }))) return false;
  await until("playing", () => !session.playing, signal);
  if (hurry) session.configure({ "view.speed": speed });
  return Boolean(session.frame?.stopped);
}

/** Moves a neuron's line as a hand would, and ends on the exact weights. @param {Message} message @param {AbortSignal} signal */
async function glide(message, signal) {
  const { layer, neuron, weights } = /** @type {Api.SetWeights} */ (message);
  if (!session.hasNeuron(layer, neuron)) return session.send(message);
  const from = session.weightsOf(layer, neuron);
  const start = performance.now();
  session.select({ layer, neuron });
  for (let now = start; now - start < GLIDE_MS; now = await new Promise(requestAnimationFrame)) {
    if (signal.aborted) return false;
    const share = Math.sin((Math.PI / 2) * Math.max(0, (now - start) / GLIDE_MS)) ** 2;
    const between = weights.map((to, index) =>
      to === null ? null : from[index] + share * (to - from[index]),
    );
    session.setWeights(layer, neuron, between, message);
  }
  return !signal.aborted && session.setWeights(layer, neuron, weights, message);
}

/** Resolves once the condition holds, or on abort. @param {string} event @param {() => boolean} condition @param {AbortSignal} signal */
export async function until(event, condition, signal) {
  while (!condition() && !signal.aborted) {
    await new Promise((resolve) => {
      session.addEventListener(event, resolve, { once: true, signal });
      signal.addEventListener("abort", resolve, { once: true });
    });
  }
}
