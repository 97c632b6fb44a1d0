// The five things that models do. One runs at a time: a new one stops the last.

import { fetchJson, stream } from "./api.js";
import { byId, showError, counted, showStatus } from "./dom.js";
import { steering } from "./steering.js";
import { ModelCard, changeRow, optionRow, tray } from "./tray.js";

const COMPARED_BARS = 8;
const HALF_LINE = /(\.{3}|…)\s*$/;

export class Assistant {
  #editor;
  #sheet;
  #analyser;
  #job = null;
  #waiting = ""; // a download goes on after its job is stopped

  constructor(editor, sheet, analyser) {
    [this.#editor, this.#sheet, this.#analyser] = [editor, sheet, analyser];
    editor.addEventListener("rewind", () => this.stop());
  }

  /** Run the action of this name. Each is given the settings and a signal, and returns a message. */
  async start(action) {
    const settings = steering();
    if (!settings) return;
    this.stop();
    tray.close();
    const job = (this.#job = new AbortController());
    byId("stop").hidden = false;
    showStatus(this.#waiting || "Writing…");
    try {
      await this.#analyser.settled;
      job.signal.throwIfAborted();
      showStatus(await this[action](settings, job.signal));
    } catch (error) {
      showError(error);
    }
    if (this.#job === job) this.#end();
  }

  /** Returns whether there was anything to stop. */
  stop() {
    if (!this.#job) return false;
    this.#job.abort();
    this.#end();
    showStatus("Stopped.");
    return true;
  }

  dismiss() {
    this.stop();
    showStatus("");
    tray.close();
    this.#editor.focus();
  }

  next(settings, signal) {
    const { line, before, after } = this.#verse();
    const place = this.#editor.bookmark(line);
    const write = (text) => this.#editor.writeAt(place, text, { caret: "end" });
    return this.#choose("next", "Next line", { ...settings, before, after }, signal, write);
  }

  rewrite(settings, signal) {
    const { line, before, after } = this.#verse();
    if (!this.#sheet.isBar(line)) return "Put the caret in the line to rewrite.";
    const place = this.#editor.bookmark(line);
    const replacing = before.pop();
    const write = (text) => this.#editor.replaceLine(place.line, text, { caret: "end" });
    const request = { ...settings, before, after, replacing };
    return this.#choose("rewrite", `Rewrite bar ${before.length + 1}`, request, signal, write);
  }

  async finish(settings, signal) {
    const { line, before, after } = this.#verse();
    const verse = [...before, ...after];
    const whole = verse.length - HALF_LINE.test(verse.at(-1) ?? "");
    if (whole >= settings.bars) {
      return `This verse has ${counted(verse.length, "bar")}; raise Bars to go on.`;
    }
    const place = this.#editor.bookmark(line + after.length);
    let watched = this.#editor.text; // the view follows new lines until you type
    for await (const event of this.#stream("finish", { ...settings, before: verse }, signal)) {
      const watching = watched === this.#editor.text;
      if (event.finishes) verse.pop();
      this.#write(place, event.line, event.finishes, { group: place });
      this.#sheet.flash(place.line);
      if (watching) this.#sheet.reveal(place.line);
      watched = watching && this.#editor.text;
      showStatus(`Bar ${verse.push(event.line)} of ${settings.bars}…`);
    }
    return "Verse finished.";
  }

  async clean(_, signal) {
    const changes = new Map(); // by the line's text: a repeated line has one edit
    const apply = () => {
      const taken = (line) => (changes.get(line)?.box.checked ? changes.get(line).after : line);
      this.#editor.replaceAll(this.#editor.lines.map(taken).join("\n"));
      this.dismiss();
    };
    for await (const change of this.#stream("clean", { before: this.#editor.lines }, signal)) {
      if (changes.has(change.before)) continue;
      if (!changes.size) tray.open("Clean edit");
      const row = changeRow(change);
      changes.set(change.before, { after: change.after, box: row.querySelector("input") });
      tray.add(row);
      tray.offer("Apply", apply);
    }
    return changes.size ? `${counted(changes.size, "line")} to change.` : "Nothing to clean.";
  }

  async compare(settings, signal) {
    const { line, before } = this.#verse();
    const prompt = before.slice(-1);
    const place = this.#editor.bookmark(line);
    const use = ({ lines, finishes }) => {
      this.#write(place, lines.join("\n"), finishes, { caret: "end" });
      this.dismiss();
    };
    const bars = Math.max(2, Math.min(settings.bars, COMPARED_BARS));
    let card, note;
    signal.addEventListener("abort", () => card?.fail("Stopped."));
    for await (const event of this.#stream("compare", { ...settings, bars, before: prompt }, signal)) {
      if (event.note) note = event.note;
      else if (event.failure) card.fail(event.failure);
      else if ("line" in event) {
        card.lines.push(event.line);
        card.finishes ??= event.finishes;
        const verse = card.finishes ? card.lines : [...prompt, ...card.lines];
        card.show(await fetchJson("analyze", { text: verse.join("\n") }, signal));
      } else {
        if (!card) tray.open("One prompt, every model");
        if (!card && note) tray.note(note);
        card = new ModelCard(event, use);
        tray.add(card.node);
      }
    }
    return "";
  }

  async #choose(action, title, request, signal, write) {
    const { before, after } = request;
    const [asked, focused] = [this.#editor.text, document.activeElement];
    let count = 0;
    for await (const { line } of this.#stream("options", request, signal)) {
      if (!line) continue;
      const analysis = await fetchJson("analyze", { text: [...before, line, ...after].join("\n") }, signal);
      if (!count) {
        tray.open(title);
        tray.offer("Try others", () => this.start(action));
      }
      const row = optionRow(++count, analysis, before.length, this.#sheet.colourMemory, () => {
        write(line);
        this.dismiss();
        this.#sheet.flash(this.#editor.caretLine);
      });
      tray.add(row);
      // Someone who has gone on typing keeps their caret.
      const waiting = asked === this.#editor.text && [focused, document.body].includes(document.activeElement);
      if (count === 1 && waiting) row.focus();
    }
    return count ? "" : "Found nothing new; try again.";
  }

  /** A job's events, less those that only say what it is waiting for. */
  async *#stream(name, body, signal) {
    try {
      for await (const event of stream(name, body, signal)) {
        if (this.#waiting || event.waiting) showStatus(event.waiting || "Writing…");
        this.#waiting = event.waiting ?? "";
        if (!("waiting" in event)) yield event;
      }
    } finally {
      if (!signal.aborted) this.#waiting = "";
    }
  }

  /** After the place; or over the half line that the text finishes, unless that has changed. */
  #write(place, text, halfLine, options) {
    if (halfLine && this.#editor.lines[place.line] === halfLine) this.#editor.replaceLine(place.line, text, options);
    else this.#editor.writeAt(place, text, options);
  }

  /** The caret's verse, up to its `line` and after it. A blank line goes with the line above. */
  #verse() {
    const { lines, caretLine } = this.#editor;
    const line = !lines[caretLine].trim() && lines[caretLine - 1]?.trim() ? caretLine - 1 : caretLine;
    let [start, end] = [line + 1, line + 1];
    while (this.#sheet.isBar(start - 1)) start--;
    while (lines[line].trim() && this.#sheet.isBar(end)) end++;
    return { line, before: lines.slice(start, line + 1), after: lines.slice(line + 1, end) };
  }

  #end() {
    this.#job = null;
    if (document.activeElement === byId("stop")) this.#editor.focus();
    byId("stop").hidden = true;
  }
}
