// The lyrics, in CodeMirror. Sends "open", "change" and "move" events.

import { byId } from "./dom.js";
import { freshLines, marks, showFresh } from "./marks.js";
import { Snapshot } from "./snapshot.js";
import * as cm from "./vendor/codemirror.js";

const FLASH = 1500; // ms
// The history joins edits that are close in time, so a job's lines all claim this one.
const JOB_TIME = cm.Transaction.time.of(1000);

/** Undo scrolls to the old caret, which may be far from the change. */
const revealUndo = cm.EditorState.transactionExtender.of((transaction) => {
  if (!transaction.isUserEvent("undo") && !transaction.isUserEvent("redo")) return null;
  let first;
  transaction.changes.iterChangedRanges((_from, _to, _start, end) => (first ??= end));
  return { effects: reveal(first ?? 0) };
});

/** Chromium would type over coloured words with an inline style, which the page's policy refuses. */
const typeOverSelection = cm.EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || !data || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

const reveal = (at) => cm.EditorView.scrollIntoView(at, { yMargin: 24 });

export class Editor extends EventTarget {
  #revision;
  #flash;
  #extensions = [
    cm.history(),
    revealUndo,
    typeOverSelection,
    cm.keymap.of([{ key: "Enter", run: cm.insertNewline, shift: cm.insertNewline }, ...cm.standardKeymap]),
    cm.highlightActiveLine(),
    cm.highlightActiveLineGutter(),
    cm.placeholder("Type or paste your first bar."),
    cm.EditorView.lineWrapping,
    cm.EditorView.contentAttributes.of({ "aria-label": "Lyrics" }),
    cm.EditorView.cspNonce.of(document.querySelector("meta[name=style-nonce]").content),
    cm.EditorView.updateListener.of((update) => this.#announce(update)),
    marks,
    freshLines,
  ];

  constructor() {
    super();
    this.view = new cm.EditorView({ parent: byId("sheet"), extensions: this.#extensions });
    this.#revision = { doc: this.doc };
  }

  get doc() { return this.view.state.doc; }
  get text() { return this.doc.toString(); }
  get selection() { return this.view.state.selection.main; }
  get caretLine() { return this.doc.lineAt(this.selection.head); }
  get canUndo() { return cm.undoDepth(this.view.state) > 0; }
  get canRedo() { return cm.redoDepth(this.view.state) > 0; }

  snapshot() { return new Snapshot(this.#revision); }
  undo() { cm.undo(this.view); }
  redo() { cm.redo(this.view); }
  revealCaret() { this.view.dispatch({ effects: reveal(this.selection.head) }); }

  /** On a touch screen, focus would raise the keyboard over what was asked for. */
  focus() {
    if (!matchMedia("(pointer: coarse)").matches) this.view.focus();
  }

  goTo({ to }) {
    this.view.dispatch({ selection: { anchor: to }, effects: reveal(to) });
    this.focus();
  }

  /** Start from this text, with nothing to undo. */
  open(text) {
    const doc = this.view.state.toText(text);
    const changes = this.view.state.changes({ from: 0, to: this.doc.length, insert: doc });
    this.view.setState(cm.EditorState.create({ doc, selection: { anchor: doc.length }, extensions: this.#extensions }));
    this.#revise(changes);
    this.revealCaret();
    for (const type of ["open", "change"]) this.dispatchEvent(new Event(type));
    this.dispatchEvent(new CustomEvent("move", { detail: null }));
  }

  /** Take over a text that was edited elsewhere. */
  adopt(text, { undoable }) {
    const changes = cm
      .diff(this.text, text, { scanLimit: 5000 })
      .map(({ fromA, toA, fromB, toB }) => ({ from: fromA, to: toA, insert: text.slice(fromB, toB) }));
    this.view.dispatch({ changes, annotations: undoable ? cm.isolateHistory.of("full") : cm.Transaction.addToHistory.of(false) });
  }

  /** Make `{from, to, insert}` changes as one undo step, and show the caret after the last. */
  pick(...specs) {
    const changes = this.view.state.changes(specs);
    const anchor = changes.mapPos(Math.max(...specs.map(({ to }) => to)), 1);
    this.#write(changes, { selection: { anchor }, annotations: cm.isolateHistory.of("full"), effects: reveal(anchor) });
  }

  /** Write a job's line without moving the caret. It may `join` the undo step of the one before. */
  stream(spec, { join, show }) {
    this.#write(this.view.state.changes(spec), {
      annotations: join ? JOB_TIME : [JOB_TIME, cm.isolateHistory.of("before")],
      effects: show ? reveal(spec.from + spec.insert.length) : [],
    });
  }

  #write(changes, spec) {
    const ends = [];
    changes.iterChangedRanges((_from, _to, _start, end) => ends.push(end));
    this.view.dispatch({ ...spec, changes, effects: [spec.effects, showFresh.of(ends)].flat() });
    clearTimeout(this.#flash);
    this.#flash = setTimeout(() => this.view.dispatch({ effects: showFresh.of([]) }), FLASH);
  }

  #revise(changes) {
    Object.assign(this.#revision, { changes, next: { doc: this.doc } });
    this.#revision = this.#revision.next;
  }

  #announce(update) {
    if (update.docChanged) {
      this.#revise(update.changes);
      this.dispatchEvent(new Event("change"));
    }
    if (update.docChanged || update.selectionSet) this.dispatchEvent(new CustomEvent("move", { detail: update }));
  }
}

/** The change that puts lines below this one, or on it if it is blank. */
export function below({ from, to, text }, lines) {
  return text.trim() ? { from: to, to, insert: `\n${lines}` } : { from, to, insert: lines };
}

export const over = ({ from, to }, insert) => ({ from, to, insert });
