/** The list of earlier work to go back to. */

import { session } from "../state/session.js";
import { readWork } from "../state/store.js";
import { el, find } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { presetLabel } from "./presets.js";

const dialog = find("#recent", HTMLDialogElement);
const times = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

/** @param {string} id */
async function reopen(id) {
  const work = await readWork(id).catch(() => null);
  if (!work) toast("That work can no longer be read.", { error: true });
  else if (await session.reopen(work)) dialog.close();
}

/** @param {import("../state/store.js").Entry} entry */
function item({ id, preset, detail, savedAt }) {
  const parts = [
    el("strong", {}, presetLabel(preset)),
    el("span", { class: "hint" }, times.format(savedAt)),
    el("span", { class: "hint" }, detail),
  ];
  return el("li", {}, el("button", { type: "button", class: "quiet", onclick: () => reopen(id) }, parts));
}

dialog.addEventListener("open", async () => {
  const items = (await session.saver.recent()).map(item);
  find("ul", HTMLElement, dialog).replaceChildren(
    ...(items.length ? items : [el("li", { class: "muted" }, "Nothing earlier yet.")]),
  );
});
