/** The console's table of students, and each student's work. */

import { confirmAction, openDialog } from "../../ui/dialog.js";
import { el, find, setText } from "../../ui/dom.js";
import { download } from "../../ui/download.js";
import { formatError, formatPercent } from "../../ui/format.js";
import { goToPlayground } from "../errands.js";
import {
  complain,
  formatCode,
  formatScore,
  formatTime,
  onPress,
  onSubmit,
  showIf,
  showTexts,
} from "../parts.js";
import { Rows } from "./rows.js";

/** @import { Student } from "./class.js" */

/** @param {Api.WrittenAnswer[]} answers */
function answerList(answers) {
  const pair = (/** @type {Api.WrittenAnswer} */ { question, answer }) => [
    el("dt", {}, question),
    el("dd", {}, answer || "No answer"),
  ];
  return el("dl", { class: "answers" }, answers.flatMap(pair));
}

/** @param {string} part @param {Api.Score | null} score */
function scoreText(part, score) {
  if (!score) return "";
  return ` · ${part} ${score.miss === null ? `error ${formatError(score.error)}` : `${formatPercent(score.miss)} wrong`}`;
}

/** @param {Api.LessonSummary} lesson */
function lessonCard({ title, done, total, shown, answers }) {
  const help = shown ? ` · “Show me” used in ${shown}` : "";
  return el(
    "section",
    { class: "work" },
    el("h3", {}, title),
    el("p", { class: "hint" }, `Lesson · ${done} of ${total} steps${help}`),
    answerList(answers),
  );
}

/** @param {import("../room.js").Room} room @param {import("./class.js").Class} students */
export function setUpRoster(room, students) {
  const dialog = find("#student", HTMLDialogElement);
  const works = find("[data-works]");
  let opened = "";

  /** @param {string} student @param {Api.HandInNotice} notice */
  const handInCard = async (student, { id, title, at, learn, test }) => {
    /** @type {Api.HandedIn} */
    const { answers } = await room.request("open_work", { student, hand_in: id });
    const onclick = () => goToPlayground({ kind: "hand_in", student, hand_in: id });
    return el(
      "section",
      { class: "work" },
      el("h3", {}, title),
      el("button", { type: "button", onclick }, "Open in the playground"),
      el("p", { class: "hint" }, formatTime(at), scoreText("training", learn), scoreText("test", test)),
      answerList(answers),
    );
  };
  /** @param {Student} student */
  const open = async ({ id, label, hand_ins }) => {
    /** @type {Api.Coursework} */
    const { lessons } = await room.request("open_work", { student: id });
    const cards = [
      ...(await Promise.all(hand_ins.map((notice) => handInCard(id, notice)))),
      ...lessons.map(lessonCard),
    ];
    opened = id;
    works.replaceChildren(
      ...(cards.length ? cards : [el("p", { class: "muted" }, "Nothing handed in, and no lesson begun.")]),
    );
    find("#student-title").textContent = label;
    find("form", HTMLFormElement, dialog).reset();
    showIf({ "new-code": false });
    openDialog("student");
  };

  const rows = new Rows(find(".roster tbody"), (id) => {
    const onclick = () => open(/** @type {Student} */ (students.withId(id))).catch(complain);
    const name = el("button", { type: "button", class: "quiet", onclick });
    const presence = el("span", { class: "badge" });
    const [now, progress, handIns, score] = ["text", "text", "text", ""].map((kind) =>
      el("td", { class: kind }),
    );
    now.append(presence);
    return {
      element: el("tr", {}, el("th", { scope: "row" }, name), now, progress, handIns, score),
      show({ label, online, lesson, standing, hand_ins }) {
        const challenge = room.state?.challenge;
        setText(name, label);
        setText(presence, online ? "Online" : "Away");
        presence.classList.toggle("good", online);
        setText(progress, lesson ? `${lesson.title}: ${lesson.done} of ${lesson.total}` : "–");
        setText(handIns, hand_ins.map(({ title }) => title).join(", ") || "–");
        setText(
          score,
          standing && challenge ? `${formatScore(challenge, standing.score)} · place ${standing.rank}` : "–",
        );
      },
    };
  });
  students.onChange(() => rows.show(students.list));

  onSubmit("#student form", async ({ name }) => {
    await room.request("rename", { student: opened, name });
    dialog.close();
  });
  onPress({
    export: async () =>
      download(`room-${room.membership.code}.csv`, await room.request("export_grades"), "text/csv"),
    async "renew-code"() {
      const question =
        "Show a new personal code here? The student's devices are signed out until they type it.";
      if (!(await confirmAction(question, "Show a new code"))) return;
      showTexts({ "personal-code": formatCode(await room.request("renew_code", { student: opened })) });
      showIf({ "new-code": true });
    },
    async remove() {
      if (
        !(await confirmAction(
          "Remove this student? Their points, scores and hand-ins are deleted.",
          "Remove",
        ))
      )
        return;
      await room.request("remove", { student: opened });
      dialog.close();
    },
  });
}
