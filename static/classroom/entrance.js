/** The page where a teacher opens a room and a student joins one. */

import { Link } from "../state/link.js";
import { address, api } from "../ui/api.js";
import { confirmAction } from "../ui/dialog.js";
import { el, find } from "../ui/dom.js";
import { canRemember, enter, forget, memberships, remember } from "./memberships.js";
import { formatCode, onPress, onSubmit, showIf, showTexts } from "./parts.js";
import { sentence } from "./room.js";

/** @import { Membership } from "./memberships.js" */

const CONNECTING_MS = 8000;
const NO_SOCKET =
  "The page loads, but its live connection does not. A proxy or filter may be blocking websockets.";
const NO_STORAGE =
  "This browser does not let the page remember your room. Allow site data, or leave private mode.";
const [linkedCode, invite] = location.hash.slice(1).split(".");
const link = new Link();

/** Resolves to the answer's result. @param {import("../state/link.js").Message} message */
async function ask(message) {
  if (!link.isOpen) {
    await new Promise((resolve, reject) => {
      link.addEventListener("open", resolve, { once: true });
      setTimeout(() => reject(new Error(NO_SOCKET)), CONNECTING_MS);
    });
  }
  return (await link.request(message)).result;
}

/** @param {Membership} membership */
function goIn(membership) {
  enter(membership);
  location.assign(address(membership.name === null ? "classroom/console" : ""));
}

/** @param {() => Promise<Membership>} getMembership */
async function admit(getMembership) {
  // Checked first, as a nickname or a key that cannot be kept would be lost.
  if (!canRemember()) throw new Error(NO_STORAGE);
  const membership = await getMembership();
  remember(membership);
  return membership;
}

/** @param {Record<string, string>} credentials */
function join(credentials) {
  return admit(async () => {
    /** @type {Api.Joined} */
    const { code, token, name, personal_code } = await ask({
      type: "join",
      invite,
      follow: false,
      ...credentials,
    });
    link.drop(); // A socket joins only once, and this page may be come back to.
    const personalCode = personal_code ?? credentials.personal_code?.toUpperCase().replace(/\W/g, "");
    return { code, token, name, personalCode, title: "Classroom" };
  });
}

/** @param {Membership} membership */
function listed(membership) {
  const { code, title, name } = membership;
  const drop = async () => {
    const needed = name === null ? "the teacher's key" : "your personal code";
    if (
      !(await confirmAction(
        `Forget “${title}” on this device? To come back you will need ${needed}.`,
        "Forget",
      ))
    )
      return;
    forget(membership);
    showRooms();
  };
  return el(
    "li",
    {},
    el(
      "div",
      {},
      el("strong", {}, title),
      el("p", { class: "hint" }, `${formatCode(code)} · as ${name ?? "the teacher"}`),
    ),
    el("button", { type: "button", class: "quiet", onclick: drop }, "Forget"),
    el(
      "button",
      { type: "button", class: code === linkedCode && "primary", onclick: () => goIn(membership) },
      "Continue",
    ),
  );
}

function showRooms() {
  find(".room-list").replaceChildren(...memberships().map(listed));
  showIf({ rooms: memberships().length });
}

async function checkPhone() {
  showIf({ checking: true, entering: false });
  const verdict = await ask({ type: "check_phone", code: linkedCode, invite }).then(
    () => "It works. This device reaches the room, so your students' devices should too.",
    sentence,
  );
  showTexts({ verdict });
}

onSubmit("#join", async (values) => {
  const membership = await join(values);
  enter(membership);
  showTexts({ name: membership.name ?? "", "personal-code": formatCode(membership.personalCode ?? "") });
  showIf({ welcome: true, entering: false });
  onPress({ "go-in": () => goIn(membership) });
  find('[data-do="go-in"]').focus();
});
onSubmit("#move", async (values) => goIn(await join(values)));
onSubmit("#resume", async ({ code, teacher_key }) =>
  goIn(await join({ code, teacher_key: teacher_key.trim() })),
);
onSubmit("#open", async (values) => {
  const title = values.title.trim() || "Classroom";
  const open = async () => {
    const { code, teacher_key } = await api("api/rooms", { ...values, title });
    return { code, token: teacher_key, title, name: null };
  };
  goIn(await admit(open));
});

link.connect();
showRooms();
addEventListener("hashchange", () => location.reload());
if (location.search === "?check") checkPhone();
else if (linkedCode) {
  for (const form of ["#join", "#move"]) find(`${form} [name=code]`, HTMLInputElement).value = linkedCode;
  addEventListener("DOMContentLoaded", () => find("#join [name=name]").focus()); // Hidden until then.
}
