/** Something for the playground to do once this tab gets there, such as opening a hand-in. */

import { address } from "../ui/api.js";
import { readStored, writeStored } from "../ui/storage.js";

/** @typedef {{kind: "present" | "copy" | "crowd" | "challenge" | "hand_out" | "hand_in", student?: string, hand_in?: string}} Errand */

/** @param {Errand} errand */
export function goToPlayground(errand) {
  writeStored("errand", errand, "sessionStorage");
  location.assign(address(""));
}

/** @returns {Errand | null} */
export function takeErrand() {
  const errand = readStored("errand", "sessionStorage");
  writeStored("errand", null, "sessionStorage");
  return errand;
}
