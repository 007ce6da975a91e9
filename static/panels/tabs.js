/** The tabs. A tab's markup, module and styles load when it is first opened. */

import { session } from "../state/session.js";
import { address } from "../ui/api.js";
import { closest, el, find, findAll } from "../ui/dom.js";
import { loadStyles } from "../ui/styles.js";
import { conceal } from "./concealing.js";
import { showSettings } from "./settings.js";

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

class Tabs extends HTMLElement {
  tabs = findAll("[data-tab]", this);
  /** @type {Set<HTMLElement>} */
  loaded = new Set();
  /** @type {HTMLElement | undefined} */
  current;

  connectedCallback() {
    const list = find("[role=tablist]", HTMLElement, this);
    list.onclick = (event) => this.choose(closest(event, "[role=tab]"));
    list.onkeydown = (event) => {
      const { offered, current } = this;
      const next = offered.indexOf(/** @type {HTMLElement} */ (current)) + ARROWS[event.key];
      const place = { Home: 0, End: -1 }[event.key] ?? next % offered.length;
      if (Number.isNaN(place)) return;
      event.preventDefault();
      this.choose(offered.at(place));
      offered.at(place)?.focus();
    };
    const enlarge = find("#enlarge");
    enlarge.onclick = () => {
      enlarge.ariaPressed = String(document.body.toggleAttribute("data-enlarged"));
    };
    session.on("setup", () => this.show());
    session.on("connection", () => session.online && this.current && this.load(this.current));
  }

  get offered() {
    return this.tabs.filter((tab) => !session.experiment.view.hidden.includes(String(tab.dataset.control)));
  }

  /** @param {HTMLElement | null | undefined} tab */
  async choose(tab) {
    if (!session.loaded) await session.ready;
    if (tab) session.configure({ "view.tab": tab.dataset.tab });
  }

  show() {
    const { offered } = this;
    const chosen = offered.find((tab) => tab.dataset.tab === session.experiment.view.tab) ?? offered[0];
    this.hidden = !chosen;
    this.toggleAttribute("data-single", offered.length === 1);
    if (!chosen || chosen === this.current) return;
    this.current = chosen;
    for (const tab of this.tabs) {
      tab.ariaSelected = String(tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      panelOf(tab).hidden = tab !== chosen;
    }
    find("#tab-title").textContent = chosen.textContent;
    find("#tab-help").textContent = find("#tab-about").dataset.help = chosen.dataset.help ?? "";
    this.load(chosen);
  }

  /** @param {HTMLElement} tab */
  async load(tab) {
    if (this.loaded.has(tab)) return;
    const panel = panelOf(tab);
    const template = find("template", HTMLTemplateElement, panel);
    // A module that fails to load stays failed until a reload, so it is not asked for while the server is away.
    if (document.body.hasAttribute("data-offline")) {
      panel.replaceChildren(template, el("p", { class: "hint" }, "This view opens once the server is back."));
      return;
    }
    this.loaded.add(tab);
    panel.ariaBusy = "true";
    try {
      if (tab.dataset.styles) await loadStyles(tab.dataset.styles);
      panel.replaceChildren(template.content);
      showSettings();
      await import(address(String(tab.dataset.module)).href);
      showSettings();
      conceal();
    } catch (error) {
      panel.replaceChildren(
        el(
          "p",
          { class: "notice warn" },
          "This view could not be loaded. Reload the page: your work is kept.",
        ),
      );
      reportError(error);
    }
    panel.ariaBusy = "false";
  }
}

/** @param {HTMLElement} tab */
function panelOf(tab) {
  return find(`#panel-${tab.dataset.tab}`);
}

customElements.define("np-tabs", Tabs);
