/** Native dialogs. A button with `data-opens="ID"` opens one, which then gets an `open` event. */

import { closest, el, find } from "./dom.js";

/** @param {string} id */
export function openDialog(id) {
  const dialog = find(`#${id}`, HTMLDialogElement);
  if (!dialog.open) dialog.showModal();
  dialog.dispatchEvent(new Event("open"));
  return dialog;
}

/** Ask before something that cannot be undone. @param {string} question @param {string} yes @returns {Promise<boolean>} */
export function confirmAction(question, yes) {
  const buttons = [
    el("button", { value: "" }, "Cancel"),
    el("button", { value: "yes", class: "primary" }, yes),
  ];
  const form = el("form", { method: "dialog", class: "actions" }, buttons);
  const dialog = el(
    "dialog",
    { "aria-label": yes, class: "narrow" },
    el("div", { class: "stack" }, el("p", {}, question), form),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}

document.addEventListener("click", (event) => {
  const id = closest(event, "[data-opens]")?.dataset.opens;
  if (id) openDialog(id);
  closest(event, "[data-closes]")?.closest("dialog")?.close();
  // A choice in a menu closes it.
  closest(event, ".menu :is(a, button)")
    ?.closest(/** @type {"div"} */ (".menu"))
    ?.togglePopover(false);
});

// A menu opens under its button.
document.addEventListener(
  "beforetoggle",
  (event) => {
    const menu = closest(event, ".menu");
    const button = menu && document.querySelector(`[popovertarget="${menu.id}"]`)?.getBoundingClientRect();
    if (!menu || !button) return;
    const onLeft = button.left < innerWidth / 2;
    menu.style.top = `${button.bottom + 4}px`;
    menu.style.left = onLeft ? `${button.left}px` : "auto";
    menu.style.right = onLeft ? "auto" : `${innerWidth - button.right}px`;
  },
  true,
);
