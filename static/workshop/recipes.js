/** Opening the experiment that the server builds from a recipe. */

import { session } from "../state/session.js";
import { api } from "../ui/api.js";
import { latestOnly } from "../ui/latest.js";

/** @typedef {NonNullable<Api.View["recipe"]>} Recipe */
/** @typedef {{ kind: string } & Record<string, any>} Choices A recipe in which fields may be left to their defaults. */

/** @typedef {{ recipe: Choices, gesture: unknown, refused: (error: Error) => void }} Order */

/** The newest order, until it has been opened or refused. @type {Order | null} */
let wanted = null;
/** The state just after the latest build. @type {unknown[]} */
let asBuilt = [];

const state = () => [
  session.weights,
  session.experiment.data.learn,
  JSON.stringify(session.experiment.training),
];

/** The recipe of the open experiment, or null once other data has taken its place. @returns {Recipe | null} */
export function builtRecipe() {
  const { data, view } = session.experiment;
  const { recipe } = view;
  if (!recipe || data.preset !== null) return null;
  const width =
    recipe.kind === "gate" ? recipe.inputs : ({ columns: 1, characters: 15 }[String(recipe.kind)] ?? 2);
  const task = recipe.kind === "columns" || recipe.kind === "fuzzy" ? "regression" : "classification";
  return data.feature_names?.length === width && data.task === task ? recipe : null;
}

/** As `builtRecipe`, but with the changes that are still on their way to the server. @returns {Choices | null} */
export function latestRecipe() {
  const built = builtRecipe();
  return wanted && wanted.recipe.kind === built?.kind ? { ...built, ...wanted.recipe } : built;
}

/**
 * Builds and opens a recipe. Of those that pile up during a drag, only the newest is built.
 * @param {Choices} recipe @param {unknown} [gesture] Calls that share it are one undo step.
 * @param {(error: Error) => void} [refused]
 */
export async function openRecipe(recipe, gesture, refused = (error) => session.refuse(error)) {
  wanted = { recipe, gesture, refused };
  session.emit("recipe");
  await carryOut(wanted);
}

const carryOut = latestOnly(async (/** @type {Order} */ order) => {
  await build(order.recipe, order.gesture).catch(order.refused);
  if (wanted === order) wanted = null;
  session.emit("recipe");
});

/** @param {Choices} recipe @param {unknown} gesture */
async function build(recipe, gesture) {
  /** @type {Api.Built} */
  const { experiment } = await api("api/build", { recipe });
  const { axes, slice, recipe: spelledOut } = experiment.view;
  const view = { ...session.experiment.view, axes, slice, recipe: spelledOut };
  // A build that nobody has touched can be made again, so it must not push real work out of the recent list.
  const shelve = state().some((part, index) => part !== asBuilt[index]);
  if (await session.open({ ...experiment, view }, gesture, { shelve })) asBuilt = state();
}
