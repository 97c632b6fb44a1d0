// What the editor draws on and beside the lyrics. It all follows edits until the next analysis.

import { markAttributes } from "./colours.js";
import { element } from "./dom.js";
import { Decoration, EditorView, GutterMarker, RangeSet, StateEffect, StateField, gutter } from "./vendor/codemirror.js";

const MOST_STRESSES = 20;
const KIN = Decoration.mark({ class: "kin" });
const FRESH = Decoration.line({ class: "fresh" });
const HEADER = Decoration.line({ class: "header" });

class Label extends GutterMarker {
  constructor(label, colour) {
    super();
    Object.assign(this, { label, colour });
  }

  eq(other) { return this.label === other.label && this.colour === other.colour; }
  toDOM() { return element("span", { class: "label", "data-colour": this.colour }, this.label); }
}

class Stresses extends GutterMarker {
  constructor(stress, crowding) {
    super();
    Object.assign(this, { stress, crowding });
  }

  eq(other) { return this.stress === other.stress && this.crowding === other.crowding; }

  toDOM() {
    const { stress, crowding } = this;
    const ticks = [...stress.slice(0, MOST_STRESSES)].map((level) => element("i", { "data-stress": level }));
    const count = element("b", crowding ? { class: "crowded", title: crowding } : {}, stress.length);
    return element("span", { class: "stresses" }, ...ticks, count);
  }
}

const mapped = (sets, changes) => Object.fromEntries(Object.entries(sets).map(([name, set]) => [name, set.map(changes)]));
const setMarks = StateEffect.define();
const markSets = StateField.define({
  create: () => ({ words: Decoration.none, labels: RangeSet.empty, stresses: RangeSet.empty }),
  update: (sets, { effects, changes }) => effects.find((effect) => effect.is(setMarks))?.value ?? mapped(sets, changes),
});

/** The effect that shows an analysis of a snapshot, whose text may have been edited since. */
export function showMarks({ snapshot, rows, colours }, crowdingOf) {
  const [words, labels, stresses] = [[], [], []];
  rows.forEach((row, index) => {
    const { from, text } = snapshot.doc.line(index + 1);
    let at = from;
    for (const piece of row.pieces) {
      const attributes = markAttributes(piece, colours);
      const end = at + piece[0].length;
      if (attributes) words.push(Decoration.mark({ tagName: "mark", attributes, family: piece[1] }).range(at, end));
      at = end;
    }
    if (row.stress) {
      labels.push(new Label(row.label, colours[row.ending]).range(from));
      stresses.push(new Stresses(row.stress, crowdingOf(row)).range(from));
    } else if (text.trim()) words.push(HEADER.range(from));
  });
  const sets = { words: Decoration.set(words, true), labels: RangeSet.of(labels), stresses: RangeSet.of(stresses) };
  return setMarks.of(mapped(sets, snapshot.changes));
}

/** Outlines the family of the caret's word, for those who cannot tell the colours apart. */
function kin(state) {
  const { words } = state.field(markSets);
  const { head } = state.selection.main;
  const ranges = [];
  let family = null;
  words.between(head, head, (_from, _to, { spec }) => void (family ??= spec.family ?? null));
  if (family === null) return Decoration.none;
  words.between(0, state.doc.length, (from, to, { spec }) => void (spec.family === family && ranges.push(KIN.range(from, to))));
  return Decoration.set(ranges, true);
}

export const marks = [
  markSets,
  EditorView.decorations.compute([markSets, "selection"], kin),
  EditorView.decorations.from(markSets, ({ words }) => words),
  gutter({ class: "labels", markers: ({ state }) => state.field(markSets).labels, renderEmptyElements: true }),
  gutter({ class: "counts", markers: ({ state }) => state.field(markSets).stresses, renderEmptyElements: true, side: "after" }),
];

/** Points out the lines at these positions, which a model or a pick has just written. */
export const showFresh = StateEffect.define();
export const freshLines = StateField.define({
  create: () => Decoration.none,
  update(lines, { effects, changes, newDoc }) {
    const positions = effects.find((effect) => effect.is(showFresh))?.value;
    return positions ? Decoration.set(positions.map((at) => FRESH.range(newDoc.lineAt(at).from))) : lines.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
