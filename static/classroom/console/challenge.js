/** The console's panel for setting a challenge and watching its leaderboard. */

import { confirmAction } from "../../ui/dialog.js";
import { find, findAll } from "../../ui/dom.js";
import { watchChallenge } from "../challenge-view.js";
import { onPress, onSubmit, showIf } from "../parts.js";
import { offer, recentWork } from "../sources.js";

/** @param {import("../room.js").Room} room @param {import("./class.js").Class} students */
export function setUpChallenge(room, students) {
  const dialog = find("#new-challenge", HTMLDialogElement);
  const select = find("select", HTMLSelectElement, dialog);
  const presets = findAll("option", select).map((option) => ({
    label: String(option.textContent),
    title: String(option.textContent),
    read: async () => ({ experiment: { data: { preset: option.getAttribute("value") } } }),
  }));
  let chosen = offer(select, { "Data sets": presets });
  dialog.addEventListener("open", async () => {
    chosen = offer(select, { "Data sets": presets, "Your recent work": await recentWork() });
  });
  const minutes = find("[name=minutes]", HTMLSelectElement, dialog);
  const date = find("[name=date]", HTMLInputElement, dialog);
  minutes.onchange = () => {
    date.required = minutes.value === "date";
    showIf({ dated: date.required });
  };
  const deadline = () => {
    if (date.required) return new Date(date.value).getTime() / 1000;
    return minutes.value ? room.now + 60 * Number(minutes.value) : null;
  };

  onSubmit("#new-challenge form", async ({ title, neurons, attempts, derived }) => {
    await room.request("start_challenge", {
      title: title.trim() || chosen().title || "Challenge",
      neurons: Number(neurons),
      attempts: Number(attempts),
      derived: Boolean(derived),
      deadline: deadline(),
      ...(await chosen().read()),
    });
    dialog.close();
  });
  onPress({
    "end-challenge": async () =>
      (await confirmAction("End the challenge? No more attempts will be taken.", "End it")) &&
      room.request("end_challenge"),
  });

  const standings = () =>
    students.list
      .flatMap(({ standing, label }) => (standing ? [{ ...standing, name: label }] : []))
      .sort((a, b) => a.rank - b.rank);
  students.onChange(watchChallenge(room, standings));
  room.on("room", ({ challenge }) => showIf({ "no-challenge": !challenge }));
}
