// What the models write for the caret's verse. None of it takes the focus or moves the caret unasked.

import { fetchJson } from "./api.js";
import { counted, showStatus } from "./dom.js";
import { below, over } from "./editor.js";
import { followRun } from "./snapshot.js";
import { steering } from "./steering.js";
import { ModelCard, optionRow, tray } from "./tray.js";

const COMPARED_BARS = 8;
const LINE_CHANGED = "The line changed, so its offers closed.";
const VERSE_CHANGED = "Stopped, since the verse changed.";

export const isHalfLine = (text = "") => /\S\s*(\.{3}|…)\s*$/.test(text);

export class Assistant {
  #editor;
  #analyser;
  #jobs;

  constructor(editor, analyser, jobs) {
    [this.#editor, this.#analyser, this.#jobs] = [editor, analyser, jobs];
  }

  /** Run the action of this name, at a line. */
  start(action, line = this.#editor.caretLine) {
    const [settings, snapshot] = [steering(), this.#editor.snapshot()];
    if (!settings) return;
    this.#jobs.run(async (signal) => {
      const verse = verseAt(snapshot, line.number, await this.#analyser.rowsOf(snapshot.doc, signal));
      signal.throwIfAborted();
      const again = () => this.start(action, snapshot.follow(verse.at));
      return this[action]({ verse, settings, again, signal });
    });
  }

  next(task) {
    const { snapshot, at, before, after } = task.verse;
    if (isHalfLine(before.at(-1))) {
      return this.#offer(task, "Complete the line", { before, after }, before.slice(0, -1), () => snapshot.unchanged(at), over);
    }
    return this.#offer(task, "Next line", { before, after }, before, () => snapshot.follow(at), below);
  }

  sameFlow(task) {
    const { snapshot, at, before, after } = task.verse;
    if (!before.length) return "Put the caret in the line whose flow you want.";
    if (isHalfLine(before.at(-1))) return "Complete this line first.";
    const request = { before, after, flow: before.at(-1), syllables: null };
    return this.#offer(task, "Next line, same flow", request, before, () => snapshot.follow(at), below);
  }

  rewrite(task) {
    const { snapshot, at, after, labels } = task.verse;
    const [before, replacing] = [task.verse.before.slice(0, -1), task.verse.before.at(-1)];
    if (!replacing) return "Put the caret in the line to rewrite.";
    const title = `Rewrite bar ${before.length + 1}`;
    return this.#offer(task, title, { before, after, replacing, labels }, before, () => snapshot.unchanged(at), over);
  }

  async finish({ verse, settings, signal }) {
    const lines = [...verse.before, ...verse.after];
    if (lines.length - isHalfLine(lines.at(-1)) >= settings.bars) {
      return `This verse has ${counted(lines.length, "bar")}; raise Bars to go on.`;
    }
    // Each line is followed from when it was written, so that a header typed before it is no part of it.
    const numbers = lines.length ? lines.map((_, index) => verse.first + index) : [verse.at];
    const run = numbers.map((number) => [verse.snapshot, number]);
    const end = () => followRun(run);
    let isUntouched = true; // the view follows new lines until you type
    this.#jobs.watch(end, VERSE_CHANGED);
    for await (const { line, finishes } of this.#jobs.events("finish", { ...settings, before: lines }, signal)) {
      const [snapshot, number] = run.at(-1);
      if (finishes && !snapshot.unchanged(number)) return VERSE_CHANGED;
      const change = (finishes ? over : below)(end(), line);
      const isUnedited = snapshot.changes.empty;
      isUntouched &&= isUnedited;
      if (finishes || !lines.length) run.pop();
      if (finishes) lines.pop();
      this.#jobs.watch(null);
      this.#editor.stream(change, { join: isUnedited && snapshot !== verse.snapshot, show: isUntouched });
      run.push([this.#editor.snapshot(), this.#editor.doc.lineAt(change.from + change.insert.length).number]);
      showStatus(`Bar ${lines.push(line)} of ${settings.bars}…`);
      this.#jobs.watch(end, VERSE_CHANGED);
    }
    this.#jobs.watch(null);
    return "Verse finished.";
  }

  async compare({ verse: { snapshot, at, before }, settings, signal }) {
    const prompt = before.slice(-1);
    const place = () => (isHalfLine(prompt[0]) ? snapshot.unchanged(at) : snapshot.follow(at));
    const use = ({ lines, finishes }) => this.#take((finishes ? over : below)(place(), lines.join("\n")));
    const bars = Math.max(2, Math.min(settings.bars, COMPARED_BARS));
    let card, note;
    this.#jobs.watch(place, LINE_CHANGED);
    try {
      for await (const event of this.#jobs.events("compare", { ...settings, bars, before: prompt }, signal)) {
        if (event.note) note = event.note;
        else if (event.failure) card.fail(event.failure);
        else if ("line" in event) {
          const [lines, finishes] = [[...card.lines, event.line], card.finishes ?? event.finishes];
          const text = (finishes ? lines : [...prompt, ...lines]).join("\n");
          card.show(lines, finishes, await fetchJson("analyze", { text }, signal));
        } else {
          if (!card) tray.open("One prompt, every model", note);
          card = new ModelCard(event, use);
          tray.add(card.node);
        }
      }
    } catch (error) {
      card?.fail("Stopped.");
      throw error;
    }
    return "";
  }

  /** Offer lines to go after those `above`. A pick makes the `change` at the line that `place` finds. */
  async #offer({ settings, again, signal }, title, request, above, place, change) {
    let count = 0;
    this.#jobs.watch(place, LINE_CHANGED);
    for await (const { line } of this.#jobs.events("options", { ...settings, ...request }, signal)) {
      if (!line) continue;
      const text = [...above, line, ...(request.after ?? [])].join("\n");
      const analysis = await fetchJson("analyze", { text }, signal);
      signal.throwIfAborted();
      if (!count) {
        tray.open(title);
        tray.offer("Try others", again);
      }
      const pick = () => this.#take(change(place(), line));
      tray.add(optionRow(++count, analysis, above.length, this.#analyser.latest.memory, pick));
    }
    return count ? "" : "Found nothing new; try again.";
  }

  #take(change) {
    this.#jobs.dismiss();
    this.#editor.pick(change);
    this.#editor.focus();
  }
}

/** The verse around a line: its bars up to line `at`, and after it. A blank line goes with the one above. */
function verseAt(snapshot, number, rows) {
  const text = (line) => snapshot.doc.line(line).text;
  const isBar = (line) => Boolean(rows[line - 1]?.stress);
  const at = !text(number).trim() && number > 1 && text(number - 1).trim() ? number - 1 : number;
  let [first, last] = [at + 1, at];
  while (isBar(first - 1)) first--;
  while (text(at).trim() && isBar(last + 1)) last++;
  const lines = Array.from({ length: last + 1 - first }, (_, index) => text(first + index));
  const labels = rows.slice(first - 1, last).map(({ label }) => label);
  return { snapshot, first, at, labels, before: lines.slice(0, at + 1 - first), after: lines.slice(at + 1 - first) };
}
