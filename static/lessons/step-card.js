/** One step on screen: its text, prediction, task and question. It shows the record, and reports what is done. */

import { session } from "../state/session.js";
import { address } from "../ui/api.js";
import { el, icon, setText } from "../ui/dom.js";

const LONGEST_ANSWER = 2000;

/**
 * @typedef {object} Controls
 * @property {(changes: Partial<Api.StepProgress>) => void} record
 * @property {() => void} showMe
 * @property {() => void} restart
 */

export class StepCard {
  #checks = el("ul", { class: "goal-checks", "aria-label": "Goal" });
  #shownChecks = "";
  #status = el("p", { class: "eyebrow", role: "status" });
  #verdict = el("strong");

  /** @param {Api.LessonStep} step @param {Api.StepProgress} record @param {Controls} controls */
  constructor(step, record, controls) {
    const { prediction, task, question } = step;
    this.step = step;
    this.heading = el("h3", { tabindex: -1 }, step.title);
    this.choices = (prediction?.choices ?? []).map((choice) =>
      button(choice, () => controls.record({ prediction: choice, right: choice === prediction?.answer })),
    );
    this.hint = prose(task?.hint_html, "hint-text");
    this.hintButton = button("Hint", () => controls.record({ hinted: true }));
    this.showButton = button("Show me", controls.showMe);
    const restart = button("Start over", controls.restart);
    restart.dataset.help = "Put the playground back as this step began. Undo brings your version back.";
    this.showButton.dataset.help = "Starts the step over and does the task for you. Your progress notes it.";
    this.task = el(
      "section",
      { class: "task", "aria-label": "Task" },
      [this.#status, prose(task?.html), this.#checks, this.hint],
      el("div", { class: "row" }, this.hintButton, this.showButton, restart),
    );
    this.outcome = el("div", { class: "outcome" }, this.#verdict, prose(prediction?.because_html));
    this.conclusion = prose(task?.then_html);
    const answer = el("textarea", { rows: 3, maxlength: LONGEST_ANSWER }, record.answer);
    answer.addEventListener("input", () =>
      controls.record({ question: question?.text, answer: answer.value }),
    );
    this.question = el(
      "label",
      { class: "question" },
      eyebrow("In your own words"),
      prose(question?.html),
      answer,
    );
    const predict = el(
      "fieldset",
      { class: "predict", hidden: !prediction },
      el("legend", {}, eyebrow("Predict"), prose(prediction?.html)),
      this.choices,
    );
    const endings = [this.outcome, this.conclusion, this.question];
    this.after = el("div", { class: "after-task", "aria-live": "polite" }, endings);
    const parts = [this.heading, prose(step.html), predict, this.task, this.after];
    this.element = el("div", { class: "step-card" }, parts);
  }

  /** Each part appears once those before it are dealt with. @param {Api.StepProgress} record @param {boolean} busy */
  update(record, busy) {
    const { prediction, task, question } = this.step;
    const predicted = !prediction || record.prediction !== null;
    const solved = predicted && (!task || record.solved);
    for (const choice of this.choices) {
      const chosen = choice.textContent === record.prediction;
      choice.setAttribute("aria-pressed", String(chosen));
      choice.setAttribute("aria-disabled", String(predicted));
      choice.hidden = predicted && !chosen;
    }
    this.task.hidden = !task || !predicted;
    this.task.classList.toggle("solved", solved);
    setText(this.#status, solved ? `Task done${record.shown ? ", with Show me" : ""}` : "Your task");
    this.hint.hidden = !record.hinted || solved;
    this.hintButton.hidden = solved;
    this.hintButton.setAttribute("aria-expanded", String(record.hinted));
    this.showButton.setAttribute("aria-disabled", String(busy));
    this.outcome.hidden = !prediction || !solved;
    this.outcome.classList.toggle("right", Boolean(record.right));
    setText(
      this.#verdict,
      record.right ? "You predicted it." : `Not what you predicted. ${prediction?.answer}.`,
    );
    this.conclusion.hidden = !solved;
    this.question.hidden = !question || !solved;
  }

  /** @param {Api.Check[]} checks */
  showChecks(checks) {
    const key = JSON.stringify(checks);
    if (key === this.#shownChecks) return;
    this.#shownChecks = key;
    const rows = checks.map(({ label, value, wanted, met }) =>
      el(
        "li",
        { class: met ? "met" : "" },
        el(
          "span",
          { class: "tick", role: "img", "aria-label": met ? "Met" : "Not yet" },
          met && icon("check"),
        ),
        el("span", {}, `${label}: `, el("strong", {}, value)),
        el("span", { class: "wanted" }, `goal: ${wanted}`),
      ),
    );
    this.#checks.replaceChildren(...rows);
  }
}

/** @param {string} label @param {() => void} onclick */
function button(label, onclick) {
  const element = el("button", { type: "button" }, label);
  // A disabled button would drop the keyboard's focus.
  element.addEventListener("click", () => element.getAttribute("aria-disabled") !== "true" && onclick());
  return element;
}

/** @param {string} text */
function eyebrow(text) {
  return el("span", { class: "eyebrow" }, text);
}

/** @param {string} html made by the server's Markdown renderer, which lets no markup through */
function prose(html = "", kind = "") {
  const element = el("div", { class: `prose ${kind}` });
  element.innerHTML = html;
  for (const link of element.querySelectorAll("a")) {
    Object.assign(link, { target: "_blank", rel: "noreferrer" });
    // Left to itself, Compare would start from the playground's work and not from the lesson's.
    if (link.href === address("compare").href)
      link.search = String(new URLSearchParams({ from: session.saver.scope }));
  }
  return element;
}
