/** A student's part of the room bar. */

import { lessonAddress } from "../../lessons/shelf.js";
import { session } from "../../state/session.js";
import { openDialog } from "../../ui/dialog.js";
import { readStored, writeStored } from "../../ui/storage.js";
import { toast } from "../../ui/toast.js";
import { complain, formatCode, onPress, showIf, showTexts } from "../parts.js";
import { setUpChallenge } from "./challenge.js";
import { Following } from "./following.js";
import { reportProgress, setUpHandIn } from "./hand-in.js";
import { setUpPlacing } from "./placing.js";
import { showPointer } from "./pointer.js";

/** @param {import("../room.js").Room} room @param {(errand: import("../errands.js").Errand) => Promise<unknown>} run @returns {import("./bar.js").Part} */
export function setUp(room, run) {
  const following = new Following(room);
  const takeCopy = () => run({ kind: "copy" });
  /** @param {object} experiment @param {string} title */
  const open = async (experiment, title) => {
    await following.stepOut();
    if (await session.open(experiment)) toast(`Opened “${title}”. Your earlier work is under Recent.`);
  };
  const openHandOut = async () => {
    const notice = room.state?.hand_out;
    if (!notice) return;
    writeStored("hand-out", notice.id);
    await (notice.kind === "experiment" ? run({ kind: "hand_out" }) : openLesson());
  };
  const openLesson = async () => {
    const { lesson } = await room.request("fetch", { what: "hand_out" });
    await following.stepOut();
    location.assign(await lessonAddress(lesson));
  };

  const show = () => {
    const { state, you } = room;
    showTexts({ name: you?.name ?? "", "hand-out-title": state?.hand_out?.title ?? "" });
    showIf({
      following: session.following,
      "own-work": !session.following,
      "may-follow": state?.stream && !session.following,
      "hand-out": state?.hand_out,
      "new-hand-out": state?.hand_out && state.hand_out.id !== readStored("hand-out"),
    });
  };
  room.on("room you", show);
  session.on("connection opened", show);

  /** @type {Api.RoomState | null} */
  let before = null;
  room.on("room", (/** @type {Api.RoomState} */ state) => {
    // What happens during class opens by itself. Whoever arrives later gets a button.
    if (before && !document.hidden) {
      if (state.hand_out?.id !== before.hand_out?.id) openHandOut().catch(complain);
      else if (state.challenge?.id !== before.challenge?.id) openDialog("room-challenge");
      else if (state.crowd_open && !before.crowd_open) openDialog("room-crowd");
    }
    before = state;
  });
  session.on("blocked", () =>
    toast("You are following the teacher.", {
      action: { label: "Take a copy", run: () => takeCopy().catch(complain) },
    }),
  );

  const { personalCode } = room.membership;
  showTexts({
    "room-code": formatCode(room.membership.code),
    "personal-code": formatCode(personalCode ?? ""),
  });
  onPress({
    "take-copy": takeCopy,
    "own-work": () => following.stepOut(),
    follow: () => following.follow(),
    "open-hand-out": openHandOut,
  });
  showPointer(room);
  setUpPlacing(room);
  setUpChallenge(room, () => run({ kind: "challenge" }));
  setUpHandIn(room);
  reportProgress(room);

  return {
    status() {
      if (room.state?.paused) return "The teacher has paused everyone.";
      return session.following ? "Following the teacher" : "";
    },
    errands: {
      copy: () => following.stepOut({ copy: true }),
      hand_out: async () =>
        open(
          (await room.request("fetch", { what: "hand_out" })).experiment,
          room.state?.hand_out?.title ?? "",
        ),
      challenge: async () =>
        open(await room.request("fetch", { what: "challenge" }), room.state?.challenge?.title ?? ""),
    },
  };
}
