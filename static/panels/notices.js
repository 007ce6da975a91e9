/** Tells the user about refusals, a lost connection and storage that does not work. */

import { session } from "../state/session.js";
import { find, setText } from "../ui/dom.js";
import { toast } from "../ui/toast.js";

let toldOfStorage = false;

session.addEventListener("refusal", (event) =>
  toast(/** @type {CustomEvent} */ (event).detail, { error: true }),
);

session.on("shelved", () => {
  toast("Your points are kept under Recent.", {
    action: { label: "Bring them back", run: () => session.undo() },
  });
});

session.on("connection", () => {
  const offline = !session.link.isOpen;
  document.body.toggleAttribute("data-offline", offline);
  document.body.toggleAttribute("data-following", session.following);
  setText(find("#connection"), offline ? "Offline. Reconnecting… You can keep drawing." : "");
  if (session.saver.failed && !toldOfStorage && !document.documentElement.hasAttribute("data-embed")) {
    toldOfStorage = true;
    toast("This browser is not letting the page save. To keep your work, save it as a file.");
  }
});
