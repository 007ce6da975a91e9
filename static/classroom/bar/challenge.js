/** The dialog in which a student opens a challenge and spends attempts on it. */

import { session } from "../../state/session.js";
import { find } from "../../ui/dom.js";
import { readStored, writeStored } from "../../ui/storage.js";
import { watchChallenge } from "../challenge-view.js";
import { formatScore, onPress, onSubmit, plural, showTexts } from "../parts.js";

/** @param {import("../room.js").Room} room @param {() => Promise<unknown>} openChallenge */
export function setUpChallenge(room, openChallenge) {
  const dialog = find("#room-challenge", HTMLDialogElement);
  const submit = find("[type=submit]", HTMLButtonElement, dialog);
  /** The same network keeps its attempt's name, so sending it again after a lost reply costs nothing. */
  let last = { network: "", attempt: "" };

  const show = () => {
    const { challenge } = room.state ?? {};
    if (!challenge || !room.you) return;
    const { attempts, rank } = room.you;
    const scores = attempts.map(({ score }) => formatScore(challenge, score)).join(", ");
    const left = challenge.attempts - attempts.length;
    showTexts({
      "own-attempts": attempts.length ? `Your attempts: ${scores}. You are in place ${rank}.` : "",
      "attempts-left": `${plural(left, "attempt")} left`,
    });
    const isOpen = !session.following && readStored("challenge", "sessionStorage") === challenge.id;
    submit.disabled = left <= 0;
    submit.classList.toggle("primary", isOpen);
    find("[data-do=open-challenge]").classList.toggle("primary", !isOpen);
  };
  dialog.addEventListener("open", show);
  room.on("room you", show);
  watchChallenge(room, () => room.standings);
  onPress({
    "open-challenge": () => {
      dialog.close();
      writeStored("challenge", room.state?.challenge?.id, "sessionStorage");
      return openChallenge();
    },
  });
  onSubmit("#room-challenge form", async () => {
    if (session.following)
      throw new Error("This is the teacher's network. Open the challenge, and train your own.");
    const { data, network } = await session.current();
    const text = JSON.stringify(network);
    if (text !== last.network)
      last = { network: text, attempt: crypto.getRandomValues(new Uint32Array(2)).join("-") };
    const experiment = { data: { ...data, test: null }, network };
    await room.request("submit", { challenge: room.state?.challenge?.id, attempt: last.attempt, experiment });
  });
}
