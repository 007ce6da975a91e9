/** Making a lesson beside the playground. The draft is the lesson file's text, kept in this browser. */

import { session } from "../state/session.js";
import { api } from "../ui/api.js";
import { openDialog } from "../ui/dialog.js";
import { el, find, findAll } from "../ui/dom.js";
import { download } from "../ui/download.js";
import { readStored, writeStored } from "../ui/storage.js";
import { toast, toastError } from "../ui/toast.js";
import { onFileChosen } from "./files.js";
import { lessonAddress } from "./shelf.js";

const KEY = "lesson-draft";
const MOST_UNDONE = 20;
const source = find("#draft-text", HTMLTextAreaElement);
/** Earlier texts. @type {string[]} */
const past = [];
let title = "lesson";

source.value = readStored(KEY)?.text ?? "";
review();

onSubmit("#add-step", async (field, form) => {
  const show = form.has("all") ? null : form.getAll("show");
  const step = { title: field("title"), text: field("text"), show, experiment: await session.current() };
  return { title: field("lesson") || undefined, step };
});

onSubmit("#add-task", async (field) => {
  const option = find("#task-measure", HTMLSelectElement).selectedOptions[0];
  const amount =
    field("amount").replace(",", ".").replace("%", "").trim() + ("share" in option.dataset ? "%" : "");
  const goal = `${field("measure")} ${field("comparison")} ${amount}`;
  return { task: { do: field("do"), goal, hint: field("hint"), solved: await session.current() } };
});

onSubmit("#add-question", async (field) => {
  const lines = (/** @type {string} */ name) =>
    field(name)
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
  const [question, answer] = [field("question"), field("answer")];
  if (!answer && !field("others")) return { write: { question } };
  // In alphabetical order, so that the place of the right one tells nothing.
  return { predict: { question, answer, choices: [answer, ...lines("others")].sort() } };
});

find("#draft-try").onclick = () =>
  lessonAddress({ text: source.value }).then((url) => location.assign(url), toastError);
find("#draft-download").onclick = () => download(`${fileName(title)}.md`, source.value, "text/markdown");
find("#draft-undo").onclick = () => replace(past.pop() ?? "", { remember: false });
find("#draft-clear").onclick = () => replace("");
find("#draft-check").onclick = () => review({ rehearse: true });
find("#draft-editor").addEventListener("close", () => review());
source.addEventListener("input", keep);
onFileChosen("#draft-open", async (text) => {
  if (!(await replace(text))) openDialog("draft-editor");
});

/** @param {string} selector @param {(field: (name: string) => string, form: FormData) => Promise<object>} addition */
function onSubmit(selector, addition) {
  const form = find(selector, HTMLFormElement);
  const [fault, submit] = [
    find("[role=alert]", HTMLElement, form),
    find("[type=submit]", HTMLButtonElement, form),
  ];
  form.onsubmit = async (event) => {
    event.preventDefault();
    const fields = new FormData(form);
    const inputs = /** @type {HTMLInputElement[]} */ (findAll("textarea, input:not([type])", form));
    const sent = new Map(inputs.map((input) => [input, input.value]));
    submit.disabled = true;
    fault.textContent = "";
    try {
      const added = await addition((name) => String(fields.get(name) ?? "").trim(), fields);
      /** @type {Api.Draft} */
      const { text, lesson } = await api("api/lessons/extend", { text: source.value, ...added });
      remember();
      source.value = text;
      keep();
      draw(lesson, []);
      for (const [input, value] of sent) if (input.value === value) input.value = "";
      toast("Saved in your lesson.");
    } catch (error) {
      fault.textContent = /** @type {Error} */ (error).message;
      fault.scrollIntoView({ block: "nearest" });
    }
    submit.disabled = false;
  };
}

/** @param {string} text */
function replace(text, options = { remember: true }) {
  if (options.remember) remember();
  source.value = text;
  keep();
  return review();
}

function remember() {
  past.push(source.value);
  past.splice(0, past.length - MOST_UNDONE);
}

function keep() {
  if (!writeStored(KEY, { version: 1, text: source.value })) {
    toast("This browser cannot keep the draft. Download it before you leave.", { error: true });
  }
}

/** Has the server read the draft, and shows its steps or its faults. @returns {Promise<boolean>} whether it is sound */
async function review({ rehearse = false } = {}) {
  const text = source.value;
  if (rehearse) find("#draft-report").replaceChildren("Playing the lesson…");
  /** @type {Api.LessonReview} */
  const { lesson, faults } = text.trim()
    ? await api("api/lessons/review", { text, rehearse }).catch((error) => ({
        lesson: null,
        faults: [{ line: null, cause: error.message }],
      }))
    : { lesson: null, faults: [] };
  if (text !== source.value) return false;
  draw(lesson, faults);
  if (rehearse && lesson && !faults.length)
    find("#draft-report").append("Every task can be done, and every claim holds.");
  return !faults.length;
}

/** @param {Api.Lesson | null} lesson @param {Api.LessonFault[]} faults */
function draw(lesson, faults) {
  const empty = !source.value.trim();
  title = lesson?.title ?? title;
  find("#draft-title").textContent = lesson?.title ?? "Make a lesson";
  find("#draft-steps").replaceChildren(...(lesson?.steps ?? []).map(outlineItem));
  for (const list of ["#draft-faults", "#draft-report"]) find(list).replaceChildren(...faults.map(faultItem));
  for (const element of findAll("[data-needs-draft]")) element.hidden = empty;
  for (const element of findAll("[data-needs-no-draft]")) element.hidden = !empty;
  find("#draft-undo").hidden = !past.length;
}

/** @param {Api.LessonStep} step */
function outlineItem({ title, prediction, task, question }) {
  const parts = [prediction && "prediction", task && "task", question && "question"].filter(Boolean);
  return el("li", {}, title, ...parts.map((part) => el("span", { class: "badge" }, part)));
}

/** @param {Api.LessonFault} fault */
function faultItem({ line, cause }) {
  const jump =
    line && el("button", { type: "button", class: "small", onclick: () => selectLine(line) }, `Line ${line}`);
  return el("p", { class: "notice warn" }, jump, el("span", {}, cause));
}

/** @param {number} number */
function selectLine(number) {
  openDialog("draft-editor");
  const lines = source.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
  source.focus();
  source.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  source.scrollTo(0, (source.scrollHeight * (number - 4)) / lines.length);
}

/** A name that the server's lesson folder accepts. @param {string} text */
function fileName(text) {
  return (text.toLowerCase().match(/[a-z0-9]+/g) ?? ["lesson"]).join("-").slice(0, 60);
}
