/** How these dialogs show that they are waiting, and what went wrong. */

import { find } from "../ui/dom.js";

/** @param {HTMLElement} dialog @param {string | null} problem */
export function showProblem(dialog, problem) {
  const notice = find("[data-problem]", HTMLElement, dialog);
  notice.hidden = !problem;
  notice.textContent = problem?.replace(/^\w/, (letter) => letter.toUpperCase()) ?? "";
  if (problem) notice.scrollIntoView({ block: "nearest" });
}

/** @type {WeakMap<HTMLElement, AbortController>} */
const underWay = new WeakMap();

/**
 * Dims `part` of a dialog until the work is done. Newer work on the same part aborts the older.
 * @param {HTMLElement} part @param {(signal: AbortSignal) => Promise<unknown>} work
 */
export async function attempt(part, work) {
  const dialog = /** @type {HTMLElement} */ (part.closest("dialog"));
  const mine = new AbortController();
  underWay.get(part)?.abort();
  underWay.set(part, mine);
  part.ariaBusy = "true";
  showProblem(dialog, null);
  try {
    await work(mine.signal);
  } catch (error) {
    if (!mine.signal.aborted) showProblem(dialog, /** @type {Error} */ (error).message);
  }
  if (!mine.signal.aborted) part.ariaBusy = null;
}
