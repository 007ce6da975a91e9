/** The challenge's rules, clock and leaderboard, as the teacher and the students both see them. */

import { el, find } from "../ui/dom.js";
import { formatScore, formatTime, plural, showIf, showTexts } from "./parts.js";

/** @import { Room } from "./room.js" */

/** @param {Room} room */
function isRunning({ state, now }) {
  const challenge = state?.challenge;
  return Boolean(challenge && !challenge.ended && now < (challenge.deadline ?? Infinity));
}

/** @param {Room} room @param {() => Api.Placing[]} standings @returns {() => void} Draws it again. */
export function watchChallenge(room, standings) {
  const showClock = () => {
    const running = isRunning(room);
    showTexts({ "challenge-clock": running ? timeLeft(room.state?.challenge?.deadline, room.now) : "Ended" });
    showIf({ "challenge-running": running });
  };
  const show = () => {
    const challenge = room.state?.challenge;
    showIf({ challenge });
    showClock();
    if (!challenge) return;
    const derived = challenge.derived ? "Derived inputs are allowed." : "No derived inputs.";
    showTexts({
      "challenge-title": challenge.title,
      "challenge-rules": `At most ${plural(challenge.neurons, "hidden neuron")} and ${plural(challenge.attempts, "attempt")}. ${derived} The lowest error on the secret test points wins; in a tie, fewer neurons.`,
      "challenge-unit": challenge.task === "classification" ? "Wrong" : "Error",
    });
    const rows = standings().map(({ rank, name, score, neurons, attempts }) =>
      el(
        "tr",
        { class: name === room.you?.name && "own" },
        el("td", {}, rank),
        el("th", { scope: "row", class: "text" }, name),
        [formatScore(challenge, score), neurons, attempts].map((value) => el("td", {}, value)),
      ),
    );
    find(".leaderboard tbody").replaceChildren(...rows);
    showIf({ standings: rows.length, "no-standings": !rows.length });
  };
  room.on("room leaderboard you", show);
  setInterval(showClock, 500);
  return show;
}

/** @param {number | null | undefined} deadline @param {number} now */
function timeLeft(deadline, now) {
  if (!deadline) return "No deadline";
  const seconds = Math.ceil(deadline - now);
  if (seconds > 3600) return `Until ${formatTime(deadline)}`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")} left`;
}
