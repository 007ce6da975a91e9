/** Takes the learner through a lesson: sets each step up, has the server check its goal, and keeps the record. */

import { LiveQuestion } from "../state/live-question.js";
import { session } from "../state/session.js";
import { el, find, findAll } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { dress, leadUp, play, until } from "./player.js";
import { progress } from "./progress.js";
import { StepCard } from "./step-card.js";

export class Guide extends EventTarget {
  index = 0;
  /** @type {StepCard | null} */
  #card = null;
  /** Null while a step is being set up: an answer about the run before must not count. @type {LiveQuestion<Api.Verdict> | null} */
  #goal = null;
  #script = new AbortController();
  #busy = false;
  /** @type {Element | null} */
  #announcement = null;

  /** @param {string} id @param {Api.Lesson} lesson */
  constructor(id, lesson) {
    super();
    this.id = id;
    this.lesson = lesson;
    this.dots = lesson.steps.map((_, index) =>
      el("button", { type: "button", onclick: () => this.go(index) }, index + 1),
    );
    find("#lesson-steps").append(...this.dots);
    find("#lesson-back").onclick = () => this.go(this.index - 1);
    find("#lesson-next").onclick = () => this.go(this.index + 1);
    session.on("frame setup points connection", () => this.#check());
    progress.addEventListener("change", () => this.#draw());
  }

  get step() {
    return this.lesson.steps[this.index];
  }

  /** @param {number} index @param {boolean} carryOn whether the playground already holds this step's work */
  async begin(index, carryOn) {
    this.index = index;
    const controls = {
      record: (/** @type {Partial<Api.StepProgress>} */ changes) => this.#record(changes),
      showMe: () => this.#showMe(),
      restart: () => this.#run(true),
    };
    this.#card = new StepCard(this.step, this.#recordOf(index), controls);
    find("#lesson-step").replaceChildren(this.#card.element);
    this.#goal = null;
    this.#announcement?.remove();
    this.#record({});
    await this.#run(!carryOn);
  }

  /** The learner's own solution carries on into the next step, unless that opens something else. @param {number} index */
  go(index) {
    if (index === this.index) return;
    const ready = !this.#busy && (!this.step.task || Boolean(this.#goal?.answer?.met));
    this.begin(index, index === this.index + 1 && ready && !this.lesson.steps[index].opening);
    this.#card?.heading.focus({ preventScroll: true });
    find("#lesson-step").scrollTop = 0;
    find("#lesson").scrollIntoView({ block: "nearest" });
  }

  #showMe() {
    this.#record({ shown: true });
    // On a phone the plot is below the text.
    reveal(findAll(".stage, .details").find((part) => part.checkVisibility()));
    this.#run(true, /** @type {import("./player.js").Message[]} */ (this.step.task?.script));
  }

  /** @param {boolean} restart @param {import("./player.js").Message[]} demonstration */
  async #run(restart, demonstration = []) {
    this.#script.abort();
    this.#script = new AbortController();
    const [{ signal }, { step, index }] = [this.#script, this];
    this.#goal = null;
    this.#setBusy(true);
    await until("connection", () => session.online && !session.following, signal);
    if (session.playing && !signal.aborted) await session.send({ type: "pause" });
    if (restart) await play(leadUp(this.lesson.steps, index), step, { hurry: true, signal });
    if (signal.aborted) return;
    dress(step);
    this.dispatchEvent(new Event("arrived"));
    this.#goal = new LiveQuestion("goal", () => this.#check());
    this.#check();
    if (await play(demonstration, step, { hurry: false, signal })) dress(step);
    if (!signal.aborted) this.#setBusy(false);
  }

  /** @param {boolean} busy */
  #setBusy(busy) {
    this.#busy = busy;
    find("#lesson").dataset.busy = String(busy);
    this.#draw();
  }

  #check() {
    const { task } = this.step;
    // While following a teacher, the run on screen is not the learner's.
    if (!task || !this.#goal || session.following) return;
    this.#goal.refresh({ goal: task.goal });
    const verdict = this.#goal.answer;
    if (!verdict) return;
    this.#card?.showChecks(verdict.checks);
    if (verdict.met && !this.#card?.task.hidden && !this.#recordOf(this.index).solved) {
      this.#record({ solved: true });
      this.#announce();
    }
  }

  /** On a phone the text has scrolled away, and moving the page would tear the plot from under a finger. */
  #announce() {
    const run = () => reveal(this.#card?.after);
    if (getComputedStyle(find("#lesson-step")).overflowY === "auto") return run();
    toast("Task done.", { action: { label: "Read on", run } });
    this.#announcement = find("#toasts").lastElementChild;
  }

  /** @param {number} index */
  #recordOf(index) {
    return progress.step(this.id, this.lesson.steps[index].id);
  }

  /** @param {Partial<Api.StepProgress>} changes */
  #record(changes) {
    const { id, title, prediction, task, question } = this.step;
    const now = { ...this.#recordOf(this.index), ...changes, title };
    const done =
      (!prediction || now.prediction !== null) &&
      (!task || now.solved) &&
      (!question || !!now.answer?.trim());
    progress.record(this.id, this.lesson, id, { ...now, done });
    if (!changes.prediction) return;
    reveal(task ? this.#card?.task : this.#card?.after);
    this.#check();
  }

  #draw() {
    const records = this.lesson.steps.map((_, index) => this.#recordOf(index));
    this.#card?.update(records[this.index], this.#busy);
    this.dots.forEach((dot, index) => {
      const { done } = records[index];
      dot.classList.toggle("done", done);
      dot.setAttribute(
        "aria-label",
        `${index + 1}. ${this.lesson.steps[index].title}${done ? " (done)" : ""}`,
      );
      dot.setAttribute("aria-current", index === this.index ? "step" : "false");
    });
    const last = this.index === records.length - 1;
    find("#lesson-back").hidden = this.index === 0;
    find("#lesson-next").hidden = last;
    find("#lesson-onward").hidden = !last;
    for (const onward of ["#lesson-next", "#lesson-onward"]) {
      find(onward).classList.toggle("primary", records[this.index].done);
    }
    find("#lesson-unsaved").hidden = !progress.unsaved;
  }
}

/** @param {Element | undefined} element */
function reveal(element) {
  element?.scrollIntoView({ block: "nearest", behavior: "smooth" });
}
