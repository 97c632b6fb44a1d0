// The tray under the lyrics, where a model's offers wait to be taken.

import { coloured, paint } from "./colours.js";
import { button, byId, counted, element } from "./dom.js";

export const tray = {
  open(title) {
    byId("tray-title").textContent = title;
    byId("tray-body").replaceChildren();
    byId("tray-action").hidden = true;
    byId("tray").hidden = false;
  },
  close() { byId("tray").hidden = true; },
  add(node) { byId("tray-body").append(node); },
  note(text) { this.add(element("p", { class: "hint" }, text)); },
  offer(label, onclick) {
    return Object.assign(byId("tray-action"), { textContent: label, hidden: false, onclick });
  },
};

/** A line to pick, drawn as row `line` of an analysis of the verse with it in place. */
export function optionRow(number, { rows }, line, memory, onPick) {
  const { pieces, stress } = rows[line];
  return button(
    { class: "option" },
    onPick,
    element("kbd", {}, number),
    element("span", { class: "verse-text" }, coloured(pieces, paint(rows, memory).colours)),
    element("small", { title: counted(stress.length, "syllable") }, stress.length),
  );
}

export function changeRow({ line, diff }) {
  const text = diff.flatMap(([old, now]) =>
    old === now ? [old] : [element("del", {}, old), element("ins", {}, now)],
  );
  return element(
    "label",
    { class: "change" },
    element("input", { type: "checkbox", checked: "" }),
    element("span", { class: "verse-text" }, ...text),
    element("small", {}, `line ${line + 1}`),
  );
}

export class ModelCard {
  lines = [];
  /** The prompt's half line, if the first of `lines` takes its place. */
  finishes;
  #score = element("small");
  #verse = element("div", { class: "verse-text" }, element("p", { class: "hint" }, "Writing…"));
  #use;

  constructor({ model, label }, onUse) {
    this.#use = button({ class: "small", "aria-label": `Use ${model}`, disabled: "" }, () => onUse(this), "Use");
    const title = element("h3", {}, `${label} `, element("small", {}, model));
    const heading = element("div", { class: "heading" }, title, this.#score, this.#use);
    this.node = element("article", { class: "model" }, heading, this.#verse);
  }

  show({ rows, scores }) {
    const { colours } = paint(rows);
    this.#verse.replaceChildren(...rows.map(({ pieces }) => element("p", {}, coloured(pieces, colours))));
    this.#score.textContent = `density ${scores.rhyme_density.toFixed(2)}`;
    this.#use.disabled = false;
  }

  fail(reason) {
    this.#verse.querySelector(".hint")?.remove();
    this.node.append(element("p", { class: "hint" }, reason));
  }
}
