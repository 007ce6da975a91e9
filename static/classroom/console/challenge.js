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

  onSubmit("#new-challenge form", async ({ title, neurons, attempts, derived, deadline }) => {
    await room.request("start_challenge", {
      title: title.trim() || chosen().title || "Challenge",
      neurons: Number(neurons),
      attempts: Number(attempts),
      derived: Boolean(derived),
      deadline: deadline ? new Date(deadline).getTime() / 1000 : null,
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
