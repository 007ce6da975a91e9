/** The Open dialog. */

import { find } from "../ui/dom.js";
import { attempt, showProblem } from "./attempt.js";
import { take } from "./incoming.js";

const dialog = find("#open-dialog");
const form = find("#open-form", HTMLFormElement);
const picker = find("#open-file", HTMLInputElement);
const pasted = find("textarea", HTMLTextAreaElement, form);

export function refresh() {
  showProblem(dialog, null);
}

function takePicked() {
  const file = picker.files?.[0];
  picker.value = ""; // So that the same file can be picked again once it is corrected.
  if (file) attempt(form, () => take(file));
}

picker.addEventListener("change", takePicked);
find("#open-choose").addEventListener("click", () => picker.click());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(form, () => take(pasted.value));
});
