/** The code, link and QR code that bring students in, and the test with a phone. */

import { address, api } from "../../ui/api.js";
import { findAll } from "../../ui/dom.js";
import { toast } from "../../ui/toast.js";
import { complain, formatCode, onPress, showIf, showTexts } from "../parts.js";

/** @param {import("../room.js").Room} room */
export function setUpInvitation(room) {
  const { code } = room.membership;
  showTexts({ "room-code": formatCode(code) });

  /** @param {string} invite @param {"join" | "check"} kind @returns {Promise<Api.Invitation>} */
  const showQr = async (invite, kind) => {
    const invitation = await api("api/invitations", {
      base: address(""),
      code,
      invite,
      check: kind === "check",
    });
    for (const image of findAll(`img[data-qr="${kind}"]`))
      Object.assign(image, { src: invitation.qr, hidden: false });
    findAll(`a[data-link="${kind}"]`)[0].setAttribute("href", invitation.url);
    return invitation;
  };
  /** @param {Api.Joined} joined */
  const show = async ({ invite }) => {
    const [{ url, address: place }] = await Promise.all([
      showQr(String(invite), "join"),
      showQr(String(invite), "check"),
    ]);
    showTexts({ address: place.url.replace(/^https:\/\/|\/$/g, "") });
    showIf({ "reach-computer": place.reach === "computer", "reach-network": place.reach === "network" });
    onPress({ "copy-link": () => copy(url) });
  };
  room.on("joined", (joined) => show(joined).catch(complain));

  room.on("presence", (/** @type {Api.Presence} */ { phone_check }) => {
    showIf({ "phone-reached": phone_check, "phone-awaited": !phone_check });
  });
}

/** Over plain HTTP there is no `navigator.clipboard`. @param {string} url */
function copy(url) {
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", url);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  toast(document.execCommand("copy") ? "Link copied." : url);
  document.removeEventListener("copy", fill);
}
