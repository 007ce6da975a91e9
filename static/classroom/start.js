/** Brings the room bar into the playground. Outside a room, nothing more is loaded. */

import { session } from "../state/session.js";
import { currentMembership } from "./memberships.js";

const membership = currentMembership();
if (membership && !document.documentElement.hasAttribute("data-embed")) {
  const bar = import("./bar/bar.js").then(({ openBar }) => openBar(membership));
  session.greetings.push(async () => (await bar).join());
}
