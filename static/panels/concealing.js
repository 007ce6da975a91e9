/** Hides the controls that `view.hidden` names, and any group that is left with none. */

import { session } from "../state/session.js";
import { findAll } from "../ui/dom.js";

/** Call it after adding controls to the page. */
export function conceal() {
  const hidden = new Set(session.experiment.view.hidden);
  for (const element of findAll("[data-control], [data-group-of-controls]")) {
    element.toggleAttribute("data-concealed", hidden.has(String(element.dataset.control)));
  }
  // Innermost first, so that a group sees which of its own groups have gone.
  for (const group of findAll("[data-group-of-controls]").reverse()) {
    const controls = findAll("[data-control]:not([data-group-of-controls])", group);
    const gone = (/** @type {Element} */ control) =>
      group.contains(control.closest("[data-concealed], [hidden][data-when]"));
    if (controls.every(gone)) group.toggleAttribute("data-concealed", true);
  }
}

// After the other listeners, which decide what is irrelevant.
session.on("setup", () => queueMicrotask(conceal));
