/** The diagnosis with its one-click remedy, and why a run has paused itself. */

import { session } from "../state/session.js";
import { find, setText } from "../ui/dom.js";

/** @typedef {{kind: string, text: string, remedy_label?: string, remedy?: Record<string, any>[]}} Message */

/** @type {Record<string, string>} */
const STOPS = {
  epochs: "Paused at the epoch that is set under Stopping.",
  until: "Paused: the target that is set under Stopping has been reached.",
  early: "Stopped early: the validation error no longer fell, so the best weights are back.",
  diverged:
    "Training diverged: the steps were so large that the numbers blew up. The last good weights are kept. Lower the learning rate and train again.",
};
const GOOD_NEWS = ["converged", "epochs", "until", "early"];

/** @returns {Message | null} */
function message() {
  const { frame, experiment } = session;
  const advice = experiment.view.diagnosis ? frame?.advice : null;
  const stopped = frame?.stopped;
  if (stopped && STOPS[stopped] && !(advice && stopped === "diverged"))
    return { kind: stopped, text: STOPS[stopped] };
  return advice ?? null;
}

class Advice extends HTMLElement {
  notice = find(".notice", HTMLElement, this);
  text = find("p", HTMLElement, this);
  remedy = find(".remedy", HTMLElement, this);
  /** @type {Message | null} */
  shown = null;
  /** The kind that the user has waved away. It may speak again once it has stopped applying. */
  dismissed = "";

  connectedCallback() {
    find(".dismiss", HTMLElement, this).onclick = () => this.dismiss();
    this.remedy.onclick = async () => {
      const steps = this.shown?.remedy ?? [];
      const gesture = {};
      this.dismiss();
      for (const step of steps) if (!(await session.send({ type: "", ...step }, gesture))) return;
    };
    session.on("frame setup", () => this.show());
  }

  dismiss() {
    this.dismissed = this.shown?.kind ?? "";
    this.show();
  }

  show() {
    const now = message();
    if (now?.kind !== this.dismissed) this.dismissed = "";
    const shown = this.dismissed ? null : now;
    if (shown?.text === this.shown?.text && shown?.remedy_label === this.shown?.remedy_label) return;
    this.shown = shown;
    this.notice.hidden = !shown;
    if (!shown) return;
    this.notice.className = `notice ${GOOD_NEWS.includes(shown.kind) ? "good" : shown.kind === "diverged" ? "error" : "warn"}`;
    setText(this.text, shown.text);
    setText(this.remedy, shown.remedy_label ?? "");
    this.remedy.hidden = !shown.remedy?.length;
  }
}

customElements.define("np-advice", Advice);
