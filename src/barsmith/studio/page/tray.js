// The tray under the lyrics, where a model's offers wait to be taken.

import { coloured, paint } from "./colours.js";
import { button, byId, counted, element, hint } from "./dom.js";

export const tray = {
  get isOpen() { return !byId("tray").hidden; },
  open(title, note) {
    byId("tray-title").textContent = title;
    byId("tray-body").replaceChildren(...(note ? [hint(note)] : []));
    byId("tray-action").hidden = byId("clean-options").hidden = true;
    byId("tray").hidden = false;
  },
  close() {
    byId("tray").hidden = true;
    byId("tray-body").replaceChildren();
  },
  add(node) { byId("tray-body").append(node); },
  offer(label, onclick) { Object.assign(byId("tray-action"), { textContent: label, hidden: false, onclick }); },
};

/** A line to pick, drawn as row `line` of an analysis of the verse with it in place. */
export function optionRow(number, { rows }, line, memory, onPick) {
  const { pieces, stress } = rows[line];
  return button(
    { class: "option" },
    onPick,
    element("kbd", {}, number),
    element("span", { class: "verse-text" }, ...coloured(pieces, paint(rows, memory).colours)),
    element("small", { title: counted(stress.length, "syllable") }, stress.length),
  );
}

export class ModelCard {
  lines = [];
  /** The prompt's half line, if the first of `lines` takes its place. */
  finishes;
  #score = element("small");
  #verse = element("div", { class: "verse-text" }, hint("Writing…"));
  #use;

  constructor({ model, label }, onUse) {
    this.#use = button({ class: "small", "aria-label": `Use ${model}`, disabled: "" }, () => onUse(this), "Use");
    const title = element("h3", {}, `${label} `, element("small", {}, model));
    const heading = element("div", { class: "heading" }, title, this.#score, this.#use);
    this.node = element("article", { class: "model" }, heading, this.#verse);
  }

  show(lines, finishes, { rows, scores }) {
    Object.assign(this, { lines, finishes });
    const { colours } = paint(rows);
    this.#verse.replaceChildren(...rows.map(({ pieces }) => element("p", {}, ...coloured(pieces, colours))));
    this.#score.textContent = `density ${scores.rhyme_density.toFixed(2)}`;
    this.#use.disabled = false;
  }

  fail(reason) {
    this.#verse.querySelector(".hint")?.remove();
    this.node.append(hint(reason));
  }
}
