// The text at one moment, and where its lines have gone since. Lines count from 1.

import { ChangeSet } from "./vendor/codemirror.js";

export class Snapshot {
  #revision;
  #changes;

  /** A revision has a `doc`, and once it is edited, the `changes` that lead to the `next` one. */
  constructor(revision) {
    this.doc = revision.doc;
    this.#revision = revision;
    this.#changes = ChangeSet.empty(this.doc.length);
  }

  get changes() {
    for (; this.#revision.next; this.#revision = this.#revision.next) {
      this.#changes = this.#changes.compose(this.#revision.changes);
    }
    return this.#changes;
  }

  /** The line that holds what is left of this one; null if it was deleted, replaced or split. */
  follow(number) {
    const { from, to } = this.doc.line(number);
    const [start, end] = from < to ? this.#remains(from, to) : this.#blank(from);
    if (start === undefined) return null;
    const line = this.#revision.doc.lineAt(start);
    return end <= line.to ? line : null;
  }

  /** The line in its new place, if it still reads as it did. */
  unchanged(number) {
    const line = this.follow(number);
    return line?.text === this.doc.line(number).text ? line : null;
  }

  /** The new places of the first and the last character of the range that were kept. */
  #remains(from, to) {
    let start, end;
    this.changes.iterGaps((old, now, length) => {
      if (old >= to || old + length <= from) return;
      start ??= now + Math.max(from - old, 0);
      end = now + Math.min(to - old, length);
    });
    return [start, end];
  }

  #blank(at) {
    let deleted = false;
    this.changes.iterChangedRanges((from, to) => (deleted ||= from < to && from <= at && at <= to));
    return deleted ? [] : Array(2).fill(this.changes.mapPos(at));
  }
}

/** The last line of a run of `[snapshot, number]`, if all are there, each below the one before. */
export function followRun(run) {
  const lines = run.map(([snapshot, number]) => snapshot.follow(number));
  return lines.every((line, index) => line && line.number === lines[0].number + index) ? lines.at(-1) : null;
}
