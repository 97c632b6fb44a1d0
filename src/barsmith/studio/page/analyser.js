// Has the text analysed after each change, one request at a time, and shows the scores.

import { fetchJson } from "./api.js";
import { byId, showError, counted, showStatus } from "./dom.js";

export class Analyser {
  /** Resolves once the sheet shows the analysis of the present text. */
  settled = Promise.resolve();
  #busy = false;
  #failed = false;

  constructor(editor, sheet) {
    editor.addEventListener("change", () => {
      if (!this.#busy) this.settled = this.#catchUp(editor, sheet);
    });
  }

  async #catchUp(editor, sheet) {
    this.#busy = true;
    for (let text; text !== editor.text; ) {
      text = editor.text;
      try {
        const analysis = await fetchJson("analyze", { text });
        sheet.show(analysis.rows);
        showScores(analysis);
        if (this.#failed) showStatus("");
        this.#failed = false;
      } catch (error) {
        this.#failed = true;
        showError(error);
      }
    }
    this.#busy = false;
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
