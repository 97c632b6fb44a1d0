// The text, its caret and its history. Sends "change", "move" and "rewind" events.

import { History } from "./history.js";

const PAUSE = 1000; // ms without typing that end an undo step

export class Editor extends EventTarget {
  history = new History();
  lines = [""];
  #area;
  #before;
  #typing = {};
  #bookmark = { line: 0 };

  constructor(area) {
    super();
    this.#area = area;
    this.#before = this.#state;
    area.addEventListener("beforeinput", (event) => {
      const rewind = { historyUndo: "undo", historyRedo: "redo" }[event.inputType];
      if (rewind) {
        event.preventDefault();
        this.rewind(rewind);
      }
      this.#before = this.#state;
    });
    area.addEventListener("input", (event) => {
      this.history.record(this.#before, this.#typingGroup(event));
      this.#changed();
    });
    document.addEventListener("selectionchange", () => this.dispatchEvent(new Event("move")));
  }

  get text() { return this.#area.value; }
  get selection() { return [this.#area.selectionStart, this.#area.selectionEnd]; }
  get caretLine() { return this.text.slice(0, this.selection[0]).split("\n").length - 1; }
  get #state() { return { text: this.text, selection: this.selection }; }

  focus() { this.#area.focus({ preventScroll: true }); }

  /** Start from this text, with nothing to undo. */
  open(text) { this.#restore({ text, selection: [text.length, text.length] }); }

  /** `direction` is "undo" or "redo". */
  rewind(direction) {
    const state = this.history[direction](this.#state);
    if (!state) return;
    this.dispatchEvent(new Event("rewind"));
    this.#restore(state);
  }

  /** A place whose `line` follows its text as lines come and go above it. There is one at a time. */
  bookmark(line) { return (this.#bookmark = { line }); }

  replace(start, end, text, { caret = "preserve", group } = {}) {
    this.history.record(this.#state, group);
    this.#area.setRangeText(text, start, end, caret);
    this.#changed();
  }

  replaceAll(text) {
    if (text === this.text) return;
    this.history.record(this.#state);
    this.#restore({ text, selection: this.selection });
  }

  replaceLine(line, text, how) {
    const end = this.#endOf(line);
    this.replace(end - this.lines[line].length, end, text, how);
  }

  /** Write below a bookmark, or on it if its line is blank, and move it to the last new line. */
  writeAt(place, text, how) {
    const { line } = place;
    const blank = !this.lines[line].trim();
    if (blank) this.replaceLine(line, text, how);
    else this.replace(this.#endOf(line), this.#endOf(line), `\n${text}`, how);
    place.line = line + text.split("\n").length - (blank ? 1 : 0);
  }

  #endOf(line) { return this.lines.slice(0, line + 1).join("\n").length; }

  #typingGroup({ inputType, timeStamp }) {
    if (!/^(insertText|insertCompositionText|deleteContent)/.test(inputType)) return undefined;
    const last = this.#typing;
    const inPlace = this.#before.selection.every((at) => at === last.caret);
    if (!inPlace || inputType !== last.inputType || timeStamp - last.timeStamp > PAUSE) this.#typing = {};
    Object.assign(this.#typing, { inputType, timeStamp, caret: this.selection[1] });
    return this.#typing;
  }

  #restore({ text, selection }) {
    this.#area.value = text;
    this.#area.setSelectionRange(...selection);
    this.#changed();
  }

  #changed() {
    const [old, lines] = [this.lines, this.text.split("\n")];
    const shorter = Math.min(old.length, lines.length);
    let [head, tail] = [0, 0];
    while (head < shorter && old[head] === lines[head]) head++;
    while (head + tail < shorter && old.at(-1 - tail) === lines.at(-1 - tail)) tail++;

    const place = this.#bookmark;
    if (place.line >= old.length - tail) place.line += lines.length - old.length;
    else place.line = Math.max(0, Math.min(place.line, lines.length - tail - 1));

    this.lines = lines;
    this.#before = this.#state;
    // `head` and `tail` count the lines at each end that are as they were.
    this.dispatchEvent(new CustomEvent("change", { detail: { head, tail } }));
  }
}
