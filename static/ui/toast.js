/** Short messages that come and go. */

import { el, find, icon } from "./dom.js";

const MOST_SHOWN = 3;
const SHOWN_MS = { note: 4500, error: 12_000 };

/** @param {string} text @param {{error?: boolean, action?: {label: string, run: () => void}}} [options] */
export function toast(text, { error = false, action } = {}) {
  const shelf = find("#toasts");
  for (const old of [...shelf.children]) if (old.firstChild?.textContent === text) old.remove();
  const dismiss = () => note.remove();
  const note = el(
    "div",
    { class: error ? "toast error" : "toast", role: error ? "alert" : "status" },
    el("span", {}, text),
    action && el("button", { type: "button", onclick: () => [dismiss(), action.run()] }, action.label),
    el(
      "button",
      { type: "button", class: "quiet square", "aria-label": "Dismiss", onclick: dismiss },
      icon("close"),
    ),
  );
  shelf.append(note);
  if (shelf.children.length > MOST_SHOWN) shelf.firstElementChild?.remove();
  // Showing it anew lifts it above any dialog that has opened since.
  shelf.togglePopover(false);
  shelf.togglePopover(true);
  setTimeout(dismiss, SHOWN_MS[error || action ? "error" : "note"]);
}

/** For `.catch(toastError)`. @param {unknown} error */
export function toastError(error) {
  toast(error instanceof Error ? error.message : String(error), { error: true });
}
