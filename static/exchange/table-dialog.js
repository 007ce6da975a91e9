/** The preview of a table, in which the user chooses what to predict and from what. */

import { api } from "../ui/api.js";
import { openDialog } from "../ui/dialog.js";
import { el, find, findAll } from "../ui/dom.js";
import { formatCount } from "../ui/format.js";
import { attempt, showProblem } from "./attempt.js";
import { replaceWork } from "./incoming.js";

/** @type {Record<Api.ColumnPreview["kind"], string>} */
const KINDS = {
  number: "Number",
  category: "Category",
  text: "Free text",
  date: "Date",
  id: "ID",
  constant: "Constant",
  empty: "Empty",
};
/** Changing one of these makes the choices that it lists meaningless, so they are guessed anew. @type {Record<string, string[]>} */
const RESETS = { sheet: ["target", "features", "task"], target: ["task"] };

const dialog = find("#table-dialog");
const form = find("#table-form", HTMLFormElement);
const rows = find("tbody", HTMLElement, form);
const use = find("#table-use", HTMLButtonElement);
const reading = find("details", HTMLDetailsElement, form);
const outcome = find("#table-outcome");
/** @param {string} name */
const select = (name) => find(`select[name=${name}]`, HTMLSelectElement, form);

let table = { content: new Blob(), name: "" };
/** Only what the user chose. The server guesses the rest. @type {Map<string, string>} */
const choices = new Map();

/** @param {Blob} content @param {string} name */
export function showTable(content, name) {
  table = { content, name };
  choices.clear();
  form.reset();
  reading.open = false;
  showPreview(null);
  openDialog("table-dialog");
  return preview();
}

/** @param {string} path @param {AbortSignal} signal */
function read(path, signal) {
  return api(`${path}?${new URLSearchParams([...choices])}`, table.content, { signal });
}

function preview() {
  use.disabled = true;
  outcome.textContent = "Reading…";
  return attempt(rows, async (signal) => {
    try {
      showPreview(await read("api/tables/preview", signal));
    } catch (error) {
      if (signal.aborted) return;
      showPreview(null);
      reading.open = true;
      throw error;
    }
  });
}

/** @param {Api.TablePreview | null} found */
function showPreview(found) {
  const size = found ? `: ${formatCount(found.rows)} rows, ${found.columns.length} columns` : "";
  find("#table-source").textContent = table.name + size;
  find("#table-notes").replaceChildren(...(found?.notes ?? []).map((note) => el("li", {}, note)));
  for (const part of findAll("[data-needs-preview]", form)) part.hidden = !found;
  outcome.textContent = found?.outcome ?? "";
  use.disabled = !found?.outcome;
  if (found || !choices.has("sheet")) showSheets(found);
  if (!found) return;
  select("target").replaceChildren(...found.columns.map(({ name }, at) => new Option(name, `#${at + 1}`)));
  select("target").value = `#${found.target}`;
  select("task").value = found.task;
  select("test_share").value = String(found.test_share);
  const focused = ticks().indexOf(/** @type {HTMLInputElement} */ (document.activeElement));
  rows.replaceChildren(...found.columns.map((column, at) => columnRow(column, at + 1, found)));
  ticks()[focused]?.focus();
  showProblem(dialog, found.problem);
  if (/decimal mark|encoding/.test(`${found.problem} ${found.notes}`)) reading.open = true;
}

/** @param {Api.TablePreview | null} found */
function showSheets(found) {
  const sheets = found?.sheets ?? [];
  select("sheet").replaceChildren(
    ...sheets.map((name) => new Option(name, name, false, name === found?.sheet)),
  );
  /** @type {HTMLElement} */ (select("sheet").parentElement).hidden = sheets.length < 2;
}

/** @param {Api.ColumnPreview} column @param {number} number @param {Api.TablePreview} found */
function columnRow(column, number, found) {
  const isTarget = number === found.target;
  const checked = found.features.includes(number);
  const tick = el("input", {
    type: "checkbox",
    name: "features",
    value: `#${number}`,
    checked,
    disabled: isTarget,
  });
  const kind = column.kind === "category" ? `${column.distinct} categories` : KINDS[column.kind];
  const help = !isTarget && !checked && column.left_out && `Left out unless you tick it: ${column.left_out}.`;
  return el(
    "tr",
    { class: isTarget && "target" },
    el("th", { scope: "row" }, el("label", { class: "check", "data-help": help }, tick, column.name)),
    el("td", { class: "text" }, isTarget ? "Predicted" : kind),
    el("td", { class: "text" }, column.examples.join(" · ")),
    el("td", {}, column.missing ? formatCount(column.missing) : "–"),
  );
}

function ticks() {
  return [...rows.querySelectorAll("input")];
}

form.addEventListener("change", (event) => {
  const { name, value } = /** @type {HTMLSelectElement} */ (event.target);
  for (const stale of RESETS[name] ?? []) choices.delete(stale);
  if (value) choices.set(name, value);
  else choices.delete(name);
  if (choices.has("features")) {
    const target = select("target").value;
    // A former target becomes an input.
    const inputs = ticks().filter((tick) => (tick.checked || tick.disabled) && tick.value !== target);
    choices.set("target", target);
    choices.set("features", `${inputs.map((tick) => tick.value)},`); // A bare comma is a list of none.
  }
  preview();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(use, async (signal) => {
    /** @type {Api.ImportedTable} */
    const { experiment, notes } = await read("api/tables", signal);
    if (dialog.hasAttribute("open")) await replaceWork(experiment, notes.at(-1) ?? "");
  });
});
