/** Small things that the classroom's pages share. */

import { el, find, findAll, setText } from "../ui/dom.js";
import { formatError, formatPercent } from "../ui/format.js";
import { toast } from "../ui/toast.js";
import { sentence } from "./room.js";

const times = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });
const dates = new Intl.DateTimeFormat("en", { dateStyle: "medium" });

/** @param {number} seconds since 1970 */
export function formatDate(seconds) {
  return dates.format(seconds * 1000);
}

/** @param {number} seconds since 1970 */
export function formatTime(seconds) {
  return times.format(seconds * 1000);
}

/** In two halves, which are easier to read out. @param {string} code */
export function formatCode(code) {
  return `${code.slice(0, code.length / 2)} ${code.slice(code.length / 2)}`;
}

/** @param {number} count @param {string} noun */
export function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** For `.catch(complain)`. @param {unknown} error */
export function complain(error) {
  toast(sentence(error), { error: true });
}

/** Writes each text into the elements with that `data-text`. @param {Record<string, string>} texts */
export function showTexts(texts) {
  for (const [name, text] of Object.entries(texts)) {
    for (const element of findAll(`[data-text="${name}"]`)) setText(element, text);
  }
}

/** Shows or hides the elements with each `data-if`. @param {Record<string, unknown>} conditions */
export function showIf(conditions) {
  for (const [name, holds] of Object.entries(conditions)) {
    for (const element of findAll(`[data-if="${name}"]`)) element.hidden = !holds;
  }
}

/** While its action is running, the button with each `data-do` offers to stop it. @param {Record<string, unknown>} states */
export function showRunning(states) {
  for (const [name, running] of Object.entries(states)) {
    for (const button of findAll(`[data-do="${name}"]`)) {
      button.dataset.start ??= button.textContent;
      setText(button, String(running ? button.dataset.undo : button.dataset.start));
      button.classList.toggle("running", Boolean(running));
    }
  }
}

/** What the buttons with each `data-do` do. A refusal is shown. @param {Record<string, () => unknown>} actions */
export function onPress(actions) {
  for (const [name, action] of Object.entries(actions)) {
    const run = async () => action();
    for (const button of findAll(`[data-do="${name}"]`)) button.onclick = () => run().catch(complain);
  }
}

/**
 * Sends a form once at a time. A refusal is shown inside it, and what was typed stays.
 * @param {string} selector @param {(values: Record<string, string>, form: HTMLFormElement) => Promise<unknown>} send
 */
export function onSubmit(selector, send) {
  const form = find(selector, HTMLFormElement);
  const problem = el("p", { class: "notice error", role: "alert", hidden: true });
  form.lastElementChild?.before(problem);
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    problem.hidden = true;
    try {
      await send(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form))), form);
    } catch (error) {
      problem.textContent = sentence(error);
      problem.hidden = false;
    }
    form.ariaBusy = null;
  };
  return form;
}

/** @param {Api.Challenge} challenge @param {number} score */
export function formatScore(challenge, score) {
  return challenge.task === "classification" ? formatPercent(score) : formatError(score);
}

/** The returned function has `run` called once, `ms` after the first of a burst of calls. @param {() => unknown} run @param {number} ms */
export function gathered(run, ms) {
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    setTimeout(() => {
      waiting = false;
      run();
    }, ms);
  };
}
