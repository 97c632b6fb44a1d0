// The grid of the bars around the caret, and playing its verse.

import { Beat, STEPS, STEPS_IN_BEAT } from "./beat.js";
import { byId, element, hint } from "./dom.js";
import { onSteer, tempo } from "./steering.js";
import { loadStored, store } from "./storage.js";

const FASTEST = 6; // syllables a second; 4% of the bars in MCFlow are faster
const BEATS = STEPS / STEPS_IN_BEAT;
const NARROW = 640; // px, under which a bar takes two rows, as in flow.css
const LONG = 5; // letters that fit a step
const range = (length) => [...Array(length).keys()];

/** Why a line is too much for one bar at the tempo, if it is. */
export function crowding({ stress }) {
  const room = Math.floor((FASTEST * BEATS * 60) / tempo());
  return stress.length > room ? `Crowded: about ${room} syllables fit` : "";
}

export class Flow {
  #editor;
  #analyser;
  #grid = byId("grid");
  /** The caret's verse: its `first` and `last` bar, and its syllables by `bar * STEPS + step`. */
  #verse = null;
  #line; // the caret's row, or the nearest above it that has syllables
  #top = 0; // the first bar shown
  #beat = null;

  constructor(editor, analyser) {
    [this.#editor, this.#analyser] = [editor, analyser];
    analyser.addEventListener("analysis", () => this.#update());
    editor.addEventListener("move", () => {
      const isAnalysed = analyser.latest.snapshot.doc === editor.doc;
      if (isAnalysed && this.#caretRow() !== this.#line) this.#update();
    });
    editor.addEventListener("open", () => this.stop());
    onSteer(() => this.#update());
    new ResizeObserver(() => this.#update()).observe(this.#grid);
    byId("flow-toggle").ariaExpanded = loadStored("grid") ?? true;
  }

  toggleGrid() {
    const isOpen = byId("flow-toggle").ariaExpanded !== "true";
    byId("flow-toggle").ariaExpanded = isOpen;
    store("grid", isOpen);
  }

  /** Plays from the first bar shown to the verse's end, and then the verse again. */
  togglePlaying() {
    if (this.stop()) return;
    let bar = this.#top - 1;
    this.#beat = new Beat(tempo, (step) => {
      const { first, last, syllables } = this.#verse;
      if (!step) bar = first <= bar + 1 && bar < last ? bar + 1 : first;
      const at = bar * STEPS + step;
      return { stress: syllables.get(at)?.stress, show: () => this.#showPlayhead(at) };
    });
    this.#showPlaying();
  }

  /** Returns whether it was playing. */
  stop() {
    if (!this.#beat) return false;
    this.#beat.stop();
    this.#beat = null;
    this.#showPlaying();
    this.#update();
    return true;
  }

  get #shownBars() { return this.#grid.parentNode.clientWidth < NARROW ? 2 : 4; }

  #caretRow() {
    const { rows } = this.#analyser.latest;
    const above = rows.findLastIndex(({ stress }, row) => stress && row < this.#editor.caretLine.number);
    return above < 0 ? rows.findIndex(({ stress }) => stress) : above;
  }

  #update() {
    const { rows } = this.#analyser.latest;
    this.#line = this.#caretRow();
    const row = rows[this.#line];
    this.#verse = row && verseAround(rows, this.#line);
    byId("play").disabled = byId("same-flow").disabled = !row;
    byId("flow-note").textContent = (row && crowding(row)) || "One likely flow";
    byId("flow-note").className = row && crowding(row) ? "crowded" : "";
    if (!row) {
      this.stop();
      return this.#grid.replaceChildren(hint("Each syllable gets its place on the beat as you write."));
    }
    if (!this.#beat) {
      const [start, end] = [row.syllables[0][3], row.syllables.at(-1)[3]];
      const top = Math.min(Math.max(this.#top, end + 1 - this.#shownBars), start);
      this.#top = Math.max(Math.min(top, this.#verse.last + 1 - this.#shownBars), this.#verse.first);
    }
    this.#draw();
  }

  #draw() {
    const beats = (cells) => range(BEATS).map((beat) => element("div", { class: "beat" }, ...cells(beat)));
    const bars = range(Math.max(0, Math.min(this.#shownBars, this.#verse.last + 1 - this.#top))).map((number) => {
      const start = (this.#top + number) * STEPS;
      const cells = (beat) => range(STEPS_IN_BEAT).map((step) => this.#cell(start + beat * STEPS_IN_BEAT + step));
      return element("div", { class: "bar" }, ...beats(cells));
    });
    const ruler = element("div", { class: "bar ruler" }, ...beats((beat) => [beat + 1]));
    this.#grid.replaceChildren(ruler, ...bars);
  }

  #cell(at) {
    const { colours } = this.#analyser.latest;
    const { text = "", family, stress, line } = this.#verse.syllables.get(at) ?? {};
    const looks = { step: true, stressed: stress, long: text.length > LONG, current: line === this.#line };
    const classes = Object.keys(looks).filter((name) => looks[name]);
    return element("span", { class: classes.join(" "), "data-colour": colours[family] }, text);
  }

  #showPlayhead(at) {
    const bar = Math.floor(at / STEPS);
    if (bar < this.#top || bar >= this.#top + this.#shownBars) {
      this.#top = bar;
      this.#draw();
    }
    this.#grid.querySelector(".playing")?.classList.remove("playing");
    this.#grid.querySelectorAll(".step")[at - this.#top * STEPS]?.classList.add("playing");
  }

  #showPlaying() {
    byId("play").textContent = this.#beat ? "Stop" : "Play";
    byId("flow").classList.toggle("playing", Boolean(this.#beat));
  }
}

function verseAround(rows, line) {
  let [top, bottom] = [line, line];
  while (rows[top - 1]?.stress) top--;
  while (rows[bottom + 1]?.stress) bottom++;
  const syllables = new Map();
  for (let line = top; line <= bottom; line++) {
    for (const [text, family, stress, bar, step] of rows[line].syllables) {
      syllables.set(bar * STEPS + step, { text, family, stress, line });
    }
  }
  return { syllables, first: rows[top].syllables[0][3], last: rows[bottom].syllables.at(-1)[3] };
}
