/** The course page: progress on each lesson, progress files, and the user's own lesson files. */

import { api } from "../ui/api.js";
import { confirmAction } from "../ui/dialog.js";
import { el, find, findAll } from "../ui/dom.js";
import { download } from "../ui/download.js";
import { toast } from "../ui/toast.js";
import { onFileChosen } from "./files.js";
import { progress } from "./progress.js";
import { lessonAddress, shelf, shelvedAddress } from "./shelf.js";

find("#save-progress").onclick = () =>
  download("neuroplane-progress.json", JSON.stringify(progress.all(), null, 2), "application/json");

find("#clear-progress").onclick = async () => {
  if (await confirmAction("Forget all progress and answers in this browser?", "Clear progress")) {
    progress.replace({ version: 1, lessons: {} });
  }
};

onFileChosen("#open-progress", async (text) => {
  progress.replace(await api("api/lessons/progress", { here: progress.all(), file: text }));
  toast("The file's progress has been added to yours.");
});

onFileChosen("#open-lesson", async (text) => location.assign(await lessonAddress({ text })));

progress.addEventListener("change", draw);
addEventListener("pageshow", draw);

function draw() {
  const files = shelf.list();
  find("#own-lessons").replaceChildren(...files.map(shelvedItem));
  find("#own-part").hidden = !files.length;
  const begun = new Map(progress.summary().map((line) => [line.id, line]));
  const items = findAll("[data-lesson]");
  for (const item of items) {
    const { done = 0, total = 1, shown = 0 } = begun.get(item.dataset.lesson ?? "") ?? {};
    item.classList.toggle("done", done === total);
    const words = done === total ? "Done" : `${done} of ${total} steps`;
    const parts = [el("progress", { value: done, max: total, "aria-hidden": "true" }), words];
    if (shown) parts.push(` · Show me ${shown}×`);
    find(".lesson-progress", HTMLElement, item).replaceChildren(...(done || shown ? parts : []));
  }
  drawOnward(items, [...begun.keys()]);
}

/** Offers the lesson left unfinished last, or else the next on the core path. @param {HTMLElement[]} items @param {string[]} recent */
function drawOnward(items, recent) {
  const open = items.filter((item) => !item.classList.contains("done"));
  const unfinished = recent.map((id) => open.find((item) => item.dataset.lesson === id)).find(Boolean);
  const next = unfinished ?? open.find((item) => "core" in item.dataset) ?? open[0];
  const onward = find("#course-onward", HTMLAnchorElement);
  onward.hidden = !next;
  find("#course-count").textContent = recent.length
    ? `${items.length - open.length} of ${items.length} done`
    : "";
  if (!next) return;
  const link = find("a", HTMLAnchorElement, next);
  onward.href = link.href;
  onward.textContent = `${recent.length ? "Continue" : "Start"}: ${link.textContent}`;
}

/** @param {import("./shelf.js").Shelved} lesson */
function shelvedItem({ id, title }) {
  const onclick = async () => {
    if (!(await confirmAction(`Remove "${title}" from this browser? Your progress stays.`, "Remove"))) return;
    shelf.remove(id);
    draw();
  };
  return el(
    "li",
    { class: "card", "data-lesson": id },
    el("h3", {}, el("a", { href: shelvedAddress(id) }, title)),
    el(
      "p",
      { class: "lesson-facts" },
      el("button", { type: "button", class: "small", "aria-label": `Remove ${title}`, onclick }, "Remove"),
      el("span", { class: "lesson-progress" }),
    ),
  );
}
