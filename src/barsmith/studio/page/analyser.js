// Has the text analysed after each change, one request at a time. Sends an "analysis" event.

import { Unreachable, fetchJson } from "./api.js";
import { paint } from "./colours.js";
import { byId, counted, showNotice } from "./dom.js";

const RETRY = 1000; // ms

export class Analyser extends EventTarget {
  /** The `rows` of a `snapshot`, with the `colours` of its rhyme families and their `memory`. */
  latest;
  #editor;
  #busy = false;

  constructor(editor) {
    super();
    this.#editor = editor;
    this.latest = { snapshot: editor.snapshot(), rows: [], ...paint([]) };
    editor.addEventListener("change", () => this.#busy || this.#catchUp());
    editor.addEventListener("move", () => this.#speakCaret());
  }

  async rowsOf(doc, signal) {
    const { snapshot, rows } = this.latest;
    return snapshot.doc === doc ? rows : (await fetchJson("analyze", { text: doc.toString() }, signal)).rows;
  }

  async #catchUp() {
    this.#busy = true;
    for (let tried; tried !== this.#editor.doc; ) {
      const snapshot = this.#editor.snapshot();
      try {
        this.#show(snapshot, await fetchJson("analyze", { text: snapshot.doc.toString() }));
        showNotice("analysis");
      } catch (error) {
        if (error instanceof Unreachable) {
          await new Promise((resolve) => setTimeout(resolve, RETRY)); // the song's notice says why
          continue;
        }
        showNotice("analysis", error.message);
      }
      tried = snapshot.doc;
    }
    this.#busy = false;
  }

  #show(snapshot, analysis) {
    this.latest = { snapshot, rows: analysis.rows, ...paint(analysis.rows, this.latest.memory) };
    this.dispatchEvent(new Event("analysis"));
    showScores(analysis);
    this.#speakCaret();
  }

  /** The margins, for a screen reader. */
  #speakCaret() {
    const { label, stress } = this.latest.rows[this.#editor.caretLine.number - 1] ?? {};
    const spoken = stress ? `Rhyme ${label}, ${counted(stress.length, "syllable")}` : "";
    if (byId("caret").textContent !== spoken) byId("caret").textContent = spoken;
  }
}

function showScores({ rows, scores, percentiles }) {
  const bars = rows.filter(({ stress }) => stress);
  for (const box of document.querySelectorAll("[data-score]")) {
    const { score, digits } = box.dataset;
    const rank = percentiles[score];
    box.querySelector("b").textContent = bars.length ? scores[score].toFixed(digits) : "–";
    box.querySelector("small").textContent = rank === undefined ? "" : `above ${rank}%`;
    box.style.setProperty("--rank", `${rank ?? 0}%`);
  }
  const syllables = bars.reduce((sum, { stress }) => sum + stress.length, 0);
  byId("summary").textContent = bars.length
    ? `${counted(bars.length, "bar")}, ${counted(syllables, "syllable")}, ranked among human verses.`
    : "Scores appear as you write.";
}
