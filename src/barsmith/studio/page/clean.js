// The radio edit: a row for each line to change, with its options, and for each line to look at.

import { button, byId, counted, element, showStatus } from "./dom.js";
import { cleanOptions } from "./steering.js";
import { tray } from "./tray.js";

export function cleanEdit(editor, jobs, rewrite) {
  const snapshot = editor.snapshot();
  const rows = new Map(); // by the line's text: a repeated line has one edit
  let [flagged, isComplete, changed] = [0, false, 0];
  const each = () => [...rows.values()];

  /** While the edit is still being made, it goes on, and Apply can be used again. */
  function apply() {
    const lines = each().flatMap((row) => row.take());
    changed += lines.length;
    if (lines.length) editor.pick(...lines.flat());
    const missed = each().reduce((sum, row) => sum + row.edited, 0);
    const news = [`${counted(changed, "line")} changed.`];
    if (missed) news.push(`${counted(missed, "line")} that you edited did not; run Clean edit again.`);
    if (jobs.isRunning) news.push("More may follow…");
    else if (!isComplete) news.push("The edit was stopped early, so more may be left.");
    if (isComplete && !flagged && !missed) jobs.dismiss();
    showStatus(news.join(" "), missed || !(isComplete || jobs.isRunning) ? "error" : "");
    editor.focus();
  }

  jobs.run(async (signal) => {
    tray.open("Clean edit");
    byId("clean-options").hidden = false;
    const refresh = () => each().forEach((row) => row.refresh());
    jobs.watch(() => refresh() ?? true);
    const request = { before: [...snapshot.doc.iterLines()], ...cleanOptions() };
    for await (const event of jobs.events("clean", request, signal)) {
      if (event.category) {
        flagged++;
        tray.add(flagRow(event, snapshot, rewrite));
        continue;
      }
      if (!rows.has(event.before)) {
        rows.set(event.before, new ChangeRow(event, snapshot));
        tray.add(rows.get(event.before).node);
      }
      rows.get(event.before).addLine(event.line + 1);
      tray.offer("Apply", apply);
    }
    isComplete = true;
    const waiting = each().reduce((sum, row) => sum + row.lines.length, 0);
    const news = [waiting && `${counted(waiting, "line")} to change.`, flagged && `${flagged} to look at.`];
    return news.filter(Boolean).join(" ") || (changed ? `${counted(changed, "line")} changed.` : "Nothing to clean.");
  });
}

class ChangeRow {
  /** The snapshot's lines that read so, and are not yet changed. */
  lines = [];
  #snapshot;
  #box = element("input", { type: "checkbox", checked: "" });
  #where = element("small");
  #text = element("span", { class: "verse-text" });
  #diff;

  constructor({ options, diffs }, snapshot) {
    this.#snapshot = snapshot;
    const choose = (index) => {
      this.#diff = diffs[index];
      this.#text.replaceChildren(...this.#diff.flatMap(([old, now]) => (old === now ? [old] : edit(old, now))));
      choices.forEach((choice, other) => choice.setAttribute("aria-pressed", index === other));
    };
    const newWords = (diff) => diff.filter(([old, now]) => old !== now).map(([, now]) => now.trim() || "–").join(" … ");
    const choices = diffs.map((diff, index) => button({ title: options[index] }, () => choose(index), newWords(diff)));
    choose(0);
    this.node = element("div", { class: "change" }, element("label", {}, this.#box, this.#text, this.#where));
    if (choices.length > 1) this.node.append(element("div", { class: "chips", role: "group", "aria-label": "Options" }, ...choices));
  }

  /** How many of its ticked lines the user has rewritten, so that the edit no longer fits. */
  get edited() { return this.#box.checked ? this.lines.filter((line) => !this.#snapshot.unchanged(line)).length : 0; }

  addLine(number) {
    this.lines.push(number);
    this.refresh();
  }

  refresh() {
    const places = this.lines.map((line) => this.#snapshot.unchanged(line)?.number ?? "edited");
    this.#where.textContent = places.includes("edited") ? "edited since" : `line ${places.join(", ")}`;
    this.node.classList.toggle("stale", places.includes("edited"));
    this.node.hidden = !places.length;
  }

  /** The changes to each of its lines, if it is ticked. It keeps only those that cannot be made. */
  take() {
    if (!this.#box.checked) return [];
    const places = this.lines.map((line) => this.#snapshot.unchanged(line));
    this.lines = this.lines.filter((_, index) => !places[index]);
    return places.filter(Boolean).map((line) => changesOf(this.#diff, line.from));
  }
}

function changesOf(diff, at) {
  return diff.flatMap(([old, insert]) => {
    const from = at;
    at += old.length;
    return old === insert ? [] : { from, to: at, insert };
  });
}

const edit = (old, now) => [old && element("del", {}, old), now && element("ins", {}, now)];

function flagRow({ line, category }, snapshot, rewrite) {
  const act = () => {
    const place = snapshot.follow(line + 1);
    if (place) rewrite(place);
    else showStatus("That line is gone.");
  };
  return element(
    "div",
    { class: "flag" },
    element("b", {}, category),
    element("span", { class: "verse-text" }, snapshot.doc.line(line + 1).text),
    button({ class: "small" }, act, "Rewrite"),
  );
}
