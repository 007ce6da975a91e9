/** Listens for links, drops, pastes and the three dialogs. What deals with them loads on first use. */

import { opening } from "../state/opening.js";
import { session } from "../state/session.js";
import { closest, find } from "../ui/dom.js";
import { toastError } from "../ui/toast.js";

const incoming = () => import("./incoming.js");
const addressHoldsLink = () => location.hash.includes("=");
const mayOpen = () => !session.following && !session.experiment?.view.hidden.includes("open");
/** @param {DragEvent} event */
const carriesFile = (event) => event.dataTransfer?.types.includes("Files");

opening.links.push(async () =>
  addressHoldsLink() ? (await incoming()).readExperiment(location.hash) : null,
);

addEventListener("hashchange", () => addressHoldsLink() && offer(location.href));

for (const name of ["open", "share", "export"]) {
  const content = find(`#${name}-dialog > .stack`);
  content.parentElement?.addEventListener("open", async () => {
    content.inert = true; // Until its code is here, a press would be lost.
    await import(`./${name}-dialog.js`).then((dialog) => dialog.refresh(), toastError);
    content.inert = false;
  });
}

const hint = find("#drop-hint");
document.addEventListener("dragover", (event) => {
  if (!carriesFile(event)) return;
  event.preventDefault(); // Otherwise the browser leaves the page to show the file.
  hint.hidden = !mayOpen();
});
document.addEventListener("dragleave", (event) => {
  if (!event.relatedTarget) hint.hidden = true;
});
document.addEventListener("drop", (event) => {
  hint.hidden = true;
  if (!carriesFile(event)) return;
  event.preventDefault();
  const file = event.dataTransfer?.files[0];
  if (file && mayOpen()) offer(file);
});

document.addEventListener("paste", (event) => {
  if (closest(event, "input:not([type=checkbox], [type=range]), textarea") || !mayOpen()) return;
  // Copied cells come with a picture of themselves, so text goes first.
  const pasted = event.clipboardData?.getData("text/plain") || event.clipboardData?.files[0];
  if (pasted) offer(pasted);
});

/** @param {File | string} given */
function offer(given) {
  incoming()
    .then((module) => module.take(given))
    .catch(toastError);
}
