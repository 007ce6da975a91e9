/** Light or dark, and projector mode. Each change fires `np-theme` on the document. */

import { findAll } from "./dom.js";
import { readStored, writeStored } from "./storage.js";

const root = document.documentElement;
const systemDark = matchMedia("(prefers-color-scheme: dark)");

/** @param {string} theme */
function setTheme(theme) {
  root.dataset.theme = theme;
  document.dispatchEvent(new Event("np-theme"));
}

export function isProjector() {
  return root.hasAttribute("data-projector");
}

/** @param {boolean} on */
export function setProjector(on) {
  root.toggleAttribute("data-projector", on);
  writeStored("projector", on, "sessionStorage");
  for (const button of findAll("[data-projector-switch]")) button.ariaPressed = String(on);
  document.dispatchEvent(new Event("np-theme"));
}

for (const button of findAll("[data-theme-switch]")) {
  button.onclick = () => {
    const theme = root.dataset.theme === "dark" ? "light" : "dark";
    // Choosing what the system shows anyway goes back to following the system.
    writeStored("theme", (theme === "dark") === systemDark.matches ? null : theme);
    setTheme(theme);
  };
}
for (const button of findAll("[data-projector-switch]")) button.onclick = () => setProjector(!isProjector());

systemDark.onchange = () => setTheme(readStored("theme") ?? (systemDark.matches ? "dark" : "light"));
if (readStored("projector", "sessionStorage")) setProjector(true);
