/** The teacher's dialog for handing out an experiment or a lesson. */

import { find } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { onSubmit } from "./parts.js";
import { lessons, offer } from "./sources.js";

/** @import { Source } from "./sources.js" */

/** @param {import("./room.js").Room} room @param {() => Promise<Source[]>} experiments */
export function setUpHandOut(room, experiments) {
  const dialog = find("#room-hand-out", HTMLDialogElement);
  const select = find("select", HTMLSelectElement, dialog);
  /** @type {() => Source | undefined} */
  let chosen = () => undefined;
  const form = onSubmit("#room-hand-out form", async (values) => {
    const source = chosen();
    const title = values.title.trim() || source?.title?.slice(0, 80) || "Experiment";
    const questions = new Set(values.questions.split("\n").map((line) => line.trim()));
    await room.request("hand_out", {
      title,
      questions: [...questions].filter(Boolean),
      ...(await source?.read()),
    });
    form.reset();
    dialog.close();
    toast(`Handed out “${title}”.`);
  });
  dialog.addEventListener("open", async () => {
    select.replaceChildren(); // Until the list is ready, nothing out of date can be chosen.
    const groups = { Experiments: await experiments(), Lessons: await lessons() };
    chosen = offer(select, groups);
  });
}
