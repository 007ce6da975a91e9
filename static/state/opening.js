/** Decides what a page opens with. Set these before the page's last module starts the session. */

import { readWork } from "./store.js";

/** @typedef {() => Promise<object | null> | object | null} Opener gives an experiment, or null to pass */

export const opening = {
  /** Ways in which the address can name an experiment. One that throws has its message shown. @type {Opener[]} */
  links: [fromQuery, fromShelf],
  /** What opens when there is neither a link nor saved work. @type {Opener} */
  fallback: () => ({}),
};

/** The experiment that the address asks for, if any. */
export async function linkedExperiment() {
  for (const opener of opening.links.toReversed()) {
    const experiment = await opener();
    if (experiment) return experiment;
  }
  return null;
}

/** `?preset=spiral&hidden=8,8&speed=60`. What is not a number goes as it is, for the server to refuse by name. */
function fromQuery() {
  const query = new URLSearchParams(location.search);
  const [preset, hidden, speed] = ["preset", "hidden", "speed"].map((name) => query.get(name));
  if (preset === null && hidden === null && speed === null) return null;
  const number = (/** @type {string} */ text) => (Number.isFinite(Number(text)) ? Number(text) : text);
  return {
    ...(preset !== null && { data: { preset } }),
    ...(hidden !== null && { network: { hidden: hidden.split(",").filter(Boolean).map(number) } }),
    ...(speed !== null && { view: { speed: number(speed) } }),
  };
}

/** `?work=ID`, as another of our pages hands an experiment over. */
async function fromShelf() {
  const id = new URLSearchParams(location.search).get("work");
  if (id === null) return null;
  const work = await readWork(id).catch(() => null);
  if (!work)
    throw new Error("This address names work that is not in this browser. To pass work on, use Share.");
  return work.held.experiment;
}
