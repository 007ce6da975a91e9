/** The lesson page: fetches the lesson, and picks it up where the learner left it. */

import { opening } from "../state/opening.js";
import { session } from "../state/session.js";
import { api } from "../ui/api.js";
import { el, find } from "../ui/dom.js";
import { readStored, writeStored } from "../ui/storage.js";
import { Guide } from "./guide.js";
import { dressed, leadUp } from "./player.js";
import { readLesson, shelf } from "./shelf.js";

const served = find("#lesson").dataset.lesson;
const id = served || (new URLSearchParams(location.search).get("id") ?? "");
const placeKey = `lesson-place:${id}`;
const loading = served ? api(`api/lessons/${served}`) : readShelved();
let hasOwnWork = true;

session.saver.scope = `lesson:${id}`;
opening.links = [];
opening.fallback = async () => {
  hasOwnWork = false;
  const first = (await loading.catch(() => null))?.steps[0];
  return first ? dressed(first.opening.experiment, first) : {};
};
loading.then(start).catch((error) => {
  find("#lesson-step").replaceChildren(el("p", { class: "notice warn", role: "alert" }, error.message));
});

async function readShelved() {
  const text = shelf.list().find((lesson) => lesson.id === id)?.text;
  if (!text) throw new Error("This lesson file is not in this browser. Open the file on the Lessons page.");
  return readLesson(text);
}

/** @param {Api.Lesson} lesson */
async function start(lesson) {
  document.title = `${lesson.title} · Neuroplane`;
  find("#lesson-title").textContent = lesson.title;
  await session.ready;
  const guide = new Guide(id, lesson);
  /** Changes when the author changes how a step starts, so that work on the old version is not carried on. @param {number} index */
  const fingerprint = (index) =>
    [...JSON.stringify(leadUp(lesson.steps, index))].reduce((sum, c) => (31 * sum + c.charCodeAt(0)) | 0, 0);
  guide.addEventListener("arrived", () => {
    const place = { step: guide.step.id, fingerprint: fingerprint(guide.index) };
    writeStored(placeKey, place, "sessionStorage");
    writeStored(placeKey, place);
  });
  // Like the work itself, this tab's own place comes before the browser's latest.
  const place = readStored(placeKey, "sessionStorage") ?? readStored(placeKey);
  const index = Math.max(
    0,
    lesson.steps.findIndex((step) => step.id === place?.step),
  );
  await guide.begin(index, hasOwnWork ? place?.fingerprint === fingerprint(index) : index === 0);
}
