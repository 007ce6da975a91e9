/** The teacher's part of the room bar: presenting, pausing, handing out and training the crowd's data. */

import { session } from "../../state/session.js";
import { address } from "../../ui/api.js";
import { find } from "../../ui/dom.js";
import { readStored, writeStored } from "../../ui/storage.js";
import { Crowd } from "../crowd.js";
import { setUpHandOut } from "../hand-out.js";
import { formatCode, onPress, showIf, showRunning, showTexts } from "../parts.js";
import { CrowdTraining } from "./crowd-training.js";
import { sendPointer } from "./pointer.js";

/** @param {import("../room.js").Room} room @param {(errand: import("../errands.js").Errand) => Promise<unknown>} run @returns {import("./bar.js").Part} */
export function setUp(room, run) {
  /** The presentation that this tab began, which it takes up again after a reload or on a new socket. @type {string | null} */
  let stream = readStored("stream", "sessionStorage");
  const isPresenting = () => stream !== null && stream === room.state?.stream;
  const consoleLink = find("#room-console", HTMLAnchorElement);
  consoleLink.href = address("classroom/console").href;
  const training = new CrowdTraining(room, new Crowd(room));

  /** @param {{on: boolean, resume?: string}} wanted */
  const present = async (wanted) => {
    stream = await room.request("present", wanted);
    writeStored("stream", stream, "sessionStorage");
    room.dispatchEvent(new Event("changed"));
  };
  room.on("entered", () => stream && present({ on: true, resume: stream }).catch(() => {}));
  room.on("room changed", () => {
    session.pace.watchedElsewhere = isPresenting();
    // A presentation lives in this tab, so the console opens beside it.
    consoleLink.target = isPresenting() ? "neuroplane-console" : "";
    showRunning({ present: isPresenting(), pause: room.state?.paused, "train-crowd": training.on });
    showIf({ crowd: room.state?.crowd_open || training.on });
  });
  showTexts({ "room-code": formatCode(room.membership.code) });
  onPress({
    present: () => present({ on: !isPresenting() }),
    pause: () => room.request("set_room", { paused: !room.state?.paused }),
    "train-crowd": () => (training.on ? training.stop() : run({ kind: "crowd" })),
  });
  sendPointer(room, isPresenting);
  setUpHandOut(room, async () => [
    { label: "What is on screen", read: async () => ({ experiment: await session.current() }) },
  ]);

  return {
    status() {
      if (room.state?.paused) return "Everyone is paused.";
      if (isPresenting()) return "The class sees this run.";
      return room.state?.stream ? "You are presenting from another window." : "";
    },
    errands: {
      present: () => present({ on: true }),
      crowd: () => training.start(),
      async hand_in({ student, hand_in }) {
        const { experiment } = await room.request("open_work", { student, hand_in });
        await session.open(experiment);
      },
    },
  };
}
