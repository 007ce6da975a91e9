/** The dialog in which a student adds points to the crowd data. */

import { markIcon } from "../../paint/marks.js";
import { currentPalette } from "../../paint/palette.js";
import { el, find } from "../../ui/dom.js";
import { Crowd } from "../crowd.js";
import { CrowdPad } from "../crowd-pad.js";
import { complain, onPress, plural, showIf, showTexts } from "../parts.js";

/** @param {import("../room.js").Room} room */
export function setUpPlacing(room) {
  const dialog = find("#room-crowd", HTMLDialogElement);
  const pad = find("np-crowd-pad", CrowdPad);
  const classes = find(".segmented", HTMLElement, dialog);
  const crowd = new Crowd(room);
  let brush = 0;

  const choose = (/** @type {number} */ label) => {
    brush = label;
    for (const [index, button] of [...classes.children].entries())
      button.ariaPressed = String(index === label);
  };
  const showClasses = () => {
    const count = room.state?.crowd_classes ?? 2;
    const button = (/** @type {unknown} */ _, /** @type {number} */ label) =>
      el(
        "button",
        { type: "button", onclick: () => choose(label) },
        markIcon(label, currentPalette()),
        `Class ${label}`,
      );
    classes.replaceChildren(...Array.from({ length: count }, button));
    choose(Math.min(brush, count - 1));
  };

  pad.onPlace = (x) => room.request("add_point", { x, y: brush }).catch(complain);
  pad.show(crowd.rows);
  crowd.addEventListener("change", () => pad.show(crowd.rows));
  dialog.addEventListener("open", () => [showClasses(), crowd.watch(true)]);
  dialog.addEventListener("close", () => crowd.watch(false));
  room.on("room you", () => {
    const { state, you } = room;
    showIf({ crowd: state?.crowd_open });
    showTexts({
      "points-left": `${plural(Math.max(0, (state?.crowd_points ?? 0) - (you?.points ?? 0)), "point")} left`,
    });
    if (classes.children.length !== state?.crowd_classes) showClasses();
    if (!state?.crowd_open) dialog.close();
  });
  onPress({ "take-back": () => room.request("take_back_point") });
}
