/** The keyboard, and a presenter's clicker. A control that is hidden has no key either. */

import { session } from "../state/session.js";
import { isProjector, setProjector } from "../ui/appearance.js";
import { openDialog } from "../ui/dialog.js";
import { closest } from "../ui/dom.js";
import { actions } from "./actions.js";
import { shiftSpeed } from "./run-bar.js";

/** @type {Record<string, string>} */
const KEYS = { " ": "train", s: "step", r: "reset", n: "new_weights" };
/** @type {Record<string, string>} */
const CLICKER_KEYS = { pagedown: "train", pageup: "reset", b: "step", ".": "step" };
/** @type {Record<string, () => unknown>} */
const OTHER_KEYS = {
  "[": () => offered("#speed") && shiftSpeed(-1),
  "]": () => offered("#speed") && shiftSpeed(1),
  "?": () => openDialog("shortcuts"),
  p: () => setProjector(!isProjector()),
};

const TYPING = "textarea, [contenteditable], input:not([type=range], [type=checkbox], [type=radio])";

/** @param {string} selector */
function offered(selector) {
  return !document.querySelector(selector)?.closest("[data-concealed]");
}

/** @param {KeyboardEvent} event */
function commandFor(event) {
  const key = event.key.toLowerCase();
  let action;
  if (event.ctrlKey || event.metaKey) {
    action = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key];
  } else if (isProjector() && key in CLICKER_KEYS) {
    action = CLICKER_KEYS[key];
  } else if (
    event.altKey ||
    closest(event, key === " " ? "button, summary, select, [type=checkbox]" : "select")
  ) {
    return null;
  } else if (key in OTHER_KEYS) {
    return OTHER_KEYS[key];
  } else {
    action = KEYS[key];
  }
  if (!action || !offered(`[data-action=${action}]`)) return null;
  return event.repeat && !["step", "undo", "redo"].includes(action) ? () => {} : actions[action];
}

document.addEventListener("keydown", (event) => {
  if (!event.key || event.defaultPrevented || !session.loaded || closest(event, `dialog, ${TYPING}`)) return;
  const command = commandFor(event);
  if (!command) return;
  event.preventDefault();
  command();
});
