/** The Share dialog: a link, or an iframe for another page. */

import { session } from "../state/session.js";
import { address, api } from "../ui/api.js";
import { el, find, findAll } from "../ui/dom.js";
import { formatCount } from "../ui/format.js";
import { toast } from "../ui/toast.js";
import { attempt } from "./attempt.js";
import { saveExperiment } from "./files.js";
import { PartsChooser } from "./parts-chooser.js";

/** Some chat and mail programs cut a link at about this length. */
const SAFE_LENGTH = 2000;
const LEAST = [
  "settings",
  "diagram",
  "tabs",
  "tools",
  "plot_options",
  "timeline",
  "undo",
  "new_weights",
  "view.speed",
];

const dialog = find("#share-dialog");
const result = find(".share-result", HTMLElement, dialog);
const text = find("#share-text", HTMLInputElement);
const trial = find("#share-try", HTMLAnchorElement);
const copy = find("#share-copy", HTMLButtonElement);
const parts = new PartsChooser(find(".share-groups"), makeLink);

let embeds = false;
/** The moment at which the dialog was opened, since training may go on behind it. @type {Promise<Api.Experiment>} */
let shared;

export async function refresh() {
  shared = session.current();
  await session.ready;
  parts.hide(session.experiment.view.hidden);
}

async function asShared() {
  const experiment = await shared;
  return { ...experiment, view: { ...experiment.view, hidden: [...parts.hidden] } };
}

function makeLink() {
  copy.disabled = true;
  return attempt(result, async (signal) => {
    await parts.load();
    const query = new URLSearchParams({ base: address("").href, embed: String(embeds) });
    try {
      show(await api(`api/links?${query}`, await asShared(), { signal }));
    } catch (error) {
      if (!signal.aborted) result.hidden = true;
      throw error;
    }
  });
}

/** @param {Api.Link} link */
function show({ url, address: { notice, reach } }) {
  const warning = find("#share-reach");
  const advice = reach === "computer" ? " To reach others, send them the file." : "";
  warning.textContent = url
    ? `${notice}${advice}`
    : "This experiment is too large for a link. Share it as a file.";
  warning.hidden = Boolean(url && !notice);
  result.hidden = !url;
  if (!url) return;
  text.value = embeds ? snippet(url) : url;
  trial.href = url;
  copy.disabled = false;
  const isLong = !embeds && url.length > SAFE_LENGTH;
  find("#share-length").textContent = isLong
    ? `${formatCount(url.length)} characters: too long for some chats.`
    : "";
}

/** @param {string} url */
function snippet(url) {
  return el("iframe", { title: "Neuroplane", width: "100%", height: 640, frameborder: 0, src: url })
    .outerHTML;
}

function copyText() {
  text.select();
  // A class that opens the page over plain HTTP has no `navigator.clipboard`.
  const copied = document.execCommand("copy");
  toast(copied ? "Copied." : "The text is selected. Copy it with your browser's Copy command.");
}

for (const button of findAll("[data-share]", dialog)) {
  button.addEventListener("click", () => {
    const way = button.dataset.share;
    embeds = way === "embed";
    for (const other of findAll("[data-share]", dialog)) other.ariaPressed = String(other === button);
    for (const help of findAll("[data-share-help]", dialog)) help.hidden = help.dataset.shareHelp !== way;
    find("#share-parts", HTMLDetailsElement).open = embeds;
    makeLink();
  });
}
find("[data-show=all]").addEventListener("click", () => parts.hide([]));
find("[data-show=least]").addEventListener("click", () => parts.hide(LEAST));
text.addEventListener("focus", () => text.select());
copy.addEventListener("click", copyText);
find("#share-file").addEventListener("click", async () => saveExperiment(await asShared()));
