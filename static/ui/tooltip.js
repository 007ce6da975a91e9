/** Anything with `data-help` explains itself on hover, focus or tap. */

import { closest, el } from "./dom.js";

const HOVER_DELAY_MS = 550;
const TAP_SHOWN_MS = 4000;
const GAP = 8;

const tip = el("div", { id: "tooltip", role: "tooltip", popover: "manual" });
document.body.append(tip);

/** @type {Element | null} */
let described = null;
/** @type {HTMLElement | null} */
let pointedAt = null;
let timer = 0;
let tapped = false;

/** @param {HTMLElement} owner @param {Element} control */
function show(owner, control = owner) {
  hide();
  if (!owner.isConnected || !owner.dataset.help) return;
  tip.textContent = owner.dataset.help;
  tip.showPopover();
  if (!control.hasAttribute("aria-describedby")) {
    described = control;
    control.setAttribute("aria-describedby", tip.id);
  }
  const box = owner.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = tip;
  let left = box.left + (box.width - width) / 2;
  let top = box.bottom + GAP + height < innerHeight ? box.bottom + GAP : box.top - GAP - height;
  // In a column of controls it goes to the side, where it covers no neighbour.
  if (
    owner.closest("[data-help-aside]") &&
    (box.right + width + GAP < innerWidth || box.left > width + GAP)
  ) {
    left = box.left < innerWidth / 2 ? box.right + GAP : box.left - GAP - width;
    top = box.top + (box.height - height) / 2;
  }
  tip.style.left = `${Math.max(GAP, Math.min(left, innerWidth - width - GAP))}px`;
  tip.style.top = `${Math.max(GAP, Math.min(top, innerHeight - height - GAP))}px`;
}

function hide() {
  clearTimeout(timer);
  tapped = false;
  tip.togglePopover(false);
  described?.removeAttribute("aria-describedby");
  described = null;
}

document.addEventListener("pointerover", (event) => {
  const owner = closest(event, "[data-help]");
  if (event.pointerType === "touch" || owner === pointedAt) return;
  pointedAt = owner;
  hide();
  if (owner && !event.buttons) timer = setTimeout(() => show(owner), HOVER_DELAY_MS);
});

document.addEventListener("pointerdown", (event) => {
  hide();
  const owner = closest(event, "[data-help]");
  if (!owner || event.pointerType !== "touch" || closest(event, "canvas")) return;
  // A tap on a control is meant to work it, so there the finger has to rest; a label or figure answers at once.
  const delay = closest(event, "button, input, select, a, summary") ? HOVER_DELAY_MS : 0;
  timer = setTimeout(() => {
    show(owner);
    tapped = true;
    timer = setTimeout(hide, TAP_SHOWN_MS);
  }, delay);
  tapped = true;
  if (delay)
    document.addEventListener("pointerup", () => tip.matches(":popover-open") || hide(), { once: true });
});

document.addEventListener("focusin", (event) => {
  const [owner, control] = [closest(event, "[data-help]"), closest(event, ":focus-visible")];
  if (!owner || !control || owner === pointedAt) return;
  // Focus may be coming back from a popover that is still closing, and until it has no other can open.
  hide();
  timer = setTimeout(() => show(owner, control));
});

// A tap on a label also takes the focus from elsewhere, which must not take the label's help with it.
document.addEventListener("focusout", () => tapped || hide());
document.addEventListener("pointercancel", hide);
document.addEventListener("keydown", hide);
document.addEventListener("wheel", hide, { passive: true });
