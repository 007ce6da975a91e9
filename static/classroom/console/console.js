/** The teacher's console. */

import { Link } from "../../state/link.js";
import { address } from "../../ui/api.js";
import { confirmAction } from "../../ui/dialog.js";
import { find, findAll } from "../../ui/dom.js";
import { download } from "../../ui/download.js";
import { readStored, writeStored } from "../../ui/storage.js";
import { goToPlayground } from "../errands.js";
import { setUpHandOut } from "../hand-out.js";
import { currentMembership } from "../memberships.js";
import { formatCode, formatDate, onPress, onSubmit, showIf, showRunning, showTexts } from "../parts.js";
import { Room } from "../room.js";
import { recentWork } from "../sources.js";
import { setUpChallenge } from "./challenge.js";
import { Class } from "./class.js";
import { setUpCrowd } from "./crowd.js";
import { setUpInvitation } from "./invitation.js";
import { setUpRoster } from "./roster.js";
import { setUpWall } from "./wall.js";

/** @param {string} name */
function showPanel(name) {
  writeStored("console-panel", name, "sessionStorage");
  for (const button of findAll("[data-panel]")) {
    button.ariaPressed = String(button.dataset.panel === name);
    find(`#panel-${button.dataset.panel}`).hidden = button.dataset.panel !== name;
  }
}

/** @param {boolean} folded */
function foldInvitation(folded) {
  writeStored("folded", folded, "sessionStorage");
  showIf({ folded, unfolded: !folded });
  onPress({
    fold: () => [foldInvitation(!folded), find("[data-do=fold]:not([hidden], [hidden] *)").focus()],
  });
}

/** @param {Room} room */
function setUpRoom(room) {
  const { code, token } = room.membership;
  room.on("status room", () => {
    const { state, trouble, farewell } = room;
    showTexts({ trouble, farewell, "room-title": room.membership.title });
    showIf({
      trouble,
      farewell,
      "in-room": !farewell,
      presenting: state?.stream,
      "hand-out": state?.hand_out,
    });
    if (!state) return;
    showTexts({ expires: formatDate(state.expires), "hand-out-title": state.hand_out?.title ?? "" });
    showRunning({ pause: state.paused, lock: state.locked });
    showIf({ locked: state.locked });
  });
  onPress({
    present: () => goToPlayground({ kind: "present" }),
    "stop-presenting": () => room.request("present", { on: false }),
    pause: () => room.request("set_room", { paused: !room.state?.paused }),
    lock: () => room.request("set_room", { locked: !room.state?.locked }),
    // A file, since this page may be on the projector.
    "save-key": () =>
      download(
        `room-${code}-key.txt`,
        `Room code: ${formatCode(code)}\nTeacher's key: ${token}\n`,
        "text/plain",
      ),
    async close() {
      const question =
        "Close the room for good? All its scores, hand-ins and answers are deleted, so export them first.";
      if (await confirmAction(question, "Close the room")) await room.request("close_room");
    },
  });
  onSubmit("#room-rename form", async ({ title }, form) => {
    await room.request("set_room", { title });
    form.closest("dialog")?.close();
  });
}

const membership = currentMembership();
if (membership?.name === null) {
  // This tab may have a copy of the presenting tab's storage, and would show a hand-in to the whole class.
  writeStored("stream", null, "sessionStorage");
  const room = new Room(new Link(), membership);
  const students = new Class(room);
  setUpRoom(room);
  setUpInvitation(room);
  setUpHandOut(room, recentWork);
  for (const setUp of [setUpWall, setUpCrowd, setUpChallenge, setUpRoster]) setUp(room, students);
  for (const button of findAll("[data-panel]"))
    button.onclick = () => showPanel(String(button.dataset.panel));
  showPanel(readStored("console-panel", "sessionStorage") ?? "wall");
  foldInvitation(readStored("folded", "sessionStorage") ?? false);
  room.link.addEventListener("open", () => room.join());
  room.link.connect();
} else location.replace(address("classroom"));
