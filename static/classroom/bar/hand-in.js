/** What a student gives the teacher: hand-ins, and progress in lessons. */

import { progress } from "../../lessons/progress.js";
import { session } from "../../state/session.js";
import { el, find } from "../../ui/dom.js";
import { readStored, writeStored } from "../../ui/storage.js";
import { toast } from "../../ui/toast.js";
import { formatTime, gathered, onSubmit, showIf } from "../parts.js";

/** @import { Room } from "../room.js" */

const OPEN_QUESTION = "What did you find?";
const GATHER_MS = 1000;

/** @param {Room} room */
export function setUpHandIn(room) {
  const dialog = find("#room-hand-in", HTMLDialogElement);
  const draftKey = `answers:${room.membership.token.split(".")[0]}`;
  /** Written answers by question, which outlast a reload. @type {Record<string, string>} */
  const drafts = readStored(draftKey) ?? {};
  let questions = [OPEN_QUESTION];

  const form = onSubmit("#room-hand-in form", async (values) => {
    if (session.following)
      throw new Error("The teacher's run is on screen. Go back to your own work to hand it in.");
    const answers = questions.map((question, index) => ({ question, answer: values[`answer-${index}`] }));
    await room.request("hand_in", { title: values.title, answers, experiment: await session.current() });
    dialog.close();
    toast(`Handed in “${values.title}”. The server has stored it.`);
  });

  const field = (/** @type {string} */ question, /** @type {number} */ index) => {
    const keep = () => writeStored(draftKey, Object.assign(drafts, { [`? ${question}`]: answer.value }));
    const answer = el("textarea", { name: `answer-${index}`, rows: 3, maxlength: 10_000, oninput: keep });
    answer.value = drafts[`? ${question}`] ?? "";
    return el("label", { class: "field" }, el("span", {}, question), answer);
  };
  dialog.addEventListener("open", () => {
    const handOut = room.state?.hand_out;
    const earlier = room.you?.hand_ins ?? [];
    questions = handOut?.questions.length ? handOut.questions : [OPEN_QUESTION];
    find("[name=title]", HTMLInputElement, form).value = handOut?.title ?? "My work";
    find("[data-answers]", HTMLElement, form).replaceChildren(...questions.map(field));
    find("ul", HTMLElement, form).replaceChildren(
      ...earlier.map(({ title, at }) => el("li", {}, `${title}, ${formatTime(at)}`)),
    );
    showIf({ "handed-in": earlier.length });
  });
}

/** @param {Room} room */
export function reportProgress(room) {
  let reported = "";
  const report = async () => {
    const lessons = progress
      .summary()
      .slice(0, 100)
      .map((line) => ({ ...line, answers: answersIn(line.id) }));
    const text = JSON.stringify(lessons);
    if (!room.joined || !lessons.length || text === reported) return;
    try {
      await room.request("report_progress", { lessons });
      reported = text;
    } catch {
      retry(); // The browser has it all, so a later report makes up for this one.
    }
  };
  const retry = gathered(report, 10 * GATHER_MS);
  room.on("entered", report);
  progress.addEventListener("change", gathered(report, GATHER_MS));
}

/** @param {string} lessonId @returns {Api.WrittenAnswer[]} */
function answersIn(lessonId) {
  return Object.values(progress.all().lessons[lessonId].steps).flatMap(
    ({ title, prediction, question, answer }) => [
      ...(prediction ? [{ question: `${title} (prediction)`, answer: prediction }] : []),
      ...(answer ? [{ question: question ?? title, answer }] : []),
    ],
  );
}
