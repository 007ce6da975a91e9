/** The room bar above the playground and lessons. */

import { session } from "../../state/session.js";
import { request } from "../../ui/api.js";
import { find } from "../../ui/dom.js";
import { loadStyles } from "../../ui/styles.js";
import { goToPlayground, takeErrand } from "../errands.js";
import { enter } from "../memberships.js";
import { complain, onPress, showIf, showTexts } from "../parts.js";
import { Room } from "../room.js";

/** @import { Errand } from "../errands.js" */

/**
 * @typedef {object} Part What the bar holds for one role.
 * @property {() => string} status
 * @property {Partial<Record<Errand["kind"], (errand: Errand) => Promise<unknown>>>} errands
 */

/** @param {import("../memberships.js").Membership} membership */
export async function openBar(membership) {
  const role = membership.name === null ? "teacher" : "student";
  const [{ setUp }, markup] = await Promise.all([
    role === "teacher" ? import("./teacher.js") : import("./student.js"),
    request(`classroom/bar/${role}`).then((response) => response.text()),
    loadStyles("static/styles/room.css"),
  ]);
  find("#room-slot").innerHTML = markup; // Our own template, with nothing of any user's in it.
  const room = new Room(session.link, membership);
  /** In a lesson, the lesson's own experiment must stay. @param {Errand} errand */
  const run = async (errand) =>
    session.saver.scope === "playground" ? part.errands[errand.kind]?.(errand) : goToPlayground(errand);
  /** @type {Part} */
  const part = setUp(room, run);

  const show = () => {
    showTexts({
      "room-title": membership.title,
      "room-status": room.farewell || room.trouble || part.status(),
    });
    showIf({ "in-room": !room.farewell, "out-of-room": room.farewell });
    find(".room-bar").classList.toggle("alert", Boolean(room.trouble || room.state?.paused));
  };
  room.on("status room you entered changed", show);
  session.on("connection", show);
  show();

  let errand = takeErrand();
  const runErrand = () => {
    if (!errand || !room.joined || !room.state || !session.online) return;
    run(errand).catch(complain);
    errand = null;
  };
  room.on("entered", runErrand);
  session.on("connection", runErrand);
  onPress({
    leave: () => [enter(null), location.reload()],
    dismiss: () => find(".room-bar").remove(),
  });
  return room;
}
