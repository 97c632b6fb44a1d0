// The rhymes of a clicked word, a selection or a typed phrase.

import { fetchJson } from "./api.js";
import { button, byId, counted, element, focusByArrowKeys, hint, leaveFocus } from "./dom.js";
import { casedLike, insertion, lastWord, selectedWords, wordAt } from "./words.js";

const LONGEST_PHRASE = 200;
const SETTLE = 150; // ms for which a selection must stand before it is looked up
const NEAR = 3; // px past a line's last letter that still count as a click on it

export class Finder {
  #editor;
  #list = byId("rhymes");
  #fields = byId("lookup").elements;
  #search = new AbortController();
  /** The range that a pick replaces, with the `original` whose case it takes. Null adds the pick. */
  #target = null;

  constructor(editor) {
    this.#editor = editor;
    editor.addEventListener("move", ({ detail }) => this.#follow(detail));
    editor.view.contentDOM.addEventListener("click", (event) => this.#clicked(event));
    byId("lookup").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#find();
    });
    this.#fields.query.addEventListener("input", () => editor.selection.empty && (this.#target = null));
    for (const name of ["syllables", "about"]) this.#fields[name].addEventListener("change", () => this.#find());
    focusByArrowKeys(this.#list);
    leaveFocus(this.#list);
  }

  /** For the keyboard: look up the selection or the caret's word, and go to its rhymes. */
  async visit() {
    const { doc, selection } = this.#editor;
    this.#aimAt(selection.empty ? wordAt(doc, selection.head) : selectedWords(doc, selection));
    if (this.#target) await this.#find();
    if (this.#editor.doc === doc) (this.#list.querySelector("button") ?? this.#fields.query).focus();
  }

  #follow(update) {
    const { doc, selection } = this.#editor;
    if (this.#target && update) {
      const { from, to } = this.#target;
      Object.assign(this.#target, { from: update.changes.mapPos(from), to: update.changes.mapPos(to) });
      const hasLeft = selection.head < this.#target.from || selection.head > this.#target.to;
      if (update.changes.touchesRange(from, to) || (update.selectionSet && hasLeft)) this.#target = null;
    } else this.#target = null;
    if (selection.empty || !update?.selectionSet) return;
    this.#aimAt(selectedWords(doc, selection));
    if (this.#target) this.#find(SETTLE);
  }

  /** A click past a line's end is a place to add a rhyme, so the list stays. */
  #clicked({ clientX: x, clientY: y }) {
    // After a tap, the editor has not yet heard where the caret went.
    if (!getSelection().isCollapsed) return;
    const { doc, view } = this.#editor;
    const at = view.posAtCoords({ x, y }, false);
    const line = doc.lineAt(at);
    const isPastEnd = at === line.to && x > view.coordsAtPos(at).right + NEAR;
    const word = isPastEnd ? !this.#fields.query.value && lastWord(line) : wordAt(doc, at);
    this.#aimAt(word);
    if (isPastEnd) this.#target = null;
    if (word) this.#find();
  }

  #aimAt(range) {
    const original = range && this.#editor.doc.sliceString(range.from, range.to);
    this.#target = original && original.length <= LONGEST_PHRASE ? { ...range, original } : null;
    if (this.#target) this.#fields.query.value = original;
  }

  async #find(delay = 0) {
    const { query, syllables, about } = this.#fields;
    const request = { text: query.value, syllables: Number(syllables.value) || null, about: about.value };
    if (!request.text.trim()) return;
    this.#search.abort();
    const { signal } = (this.#search = new AbortController());
    this.#list.inert = true; // its rhymes are another word's
    try {
      await new Promise((resolve) => setTimeout(resolve, delay));
      const found = await fetchJson("rhymes", request, signal);
      this.#show(found.length ? this.#groups(found) : [hint("Nothing rhymes with that.")]);
    } catch (error) {
      if (!signal.aborted) this.#show([hint(error.message)]);
    }
  }

  #show(nodes) {
    this.#list.replaceChildren(...nodes);
    this.#list.querySelector("button")?.removeAttribute("tabindex");
    this.#list.scrollTo(0, 0);
    this.#list.inert = false;
  }

  #groups(found) {
    return [...Map.groupBy(found, ({ matched }) => matched)].flatMap(([matched, rhymes]) => [
      element("h3", {}, counted(matched, "syllable")),
      ...rhymes.map(({ text, perfect }) => {
        const kind = perfect ? "perfect" : "slant";
        return button({ tabindex: -1, class: kind, title: `A ${kind} rhyme` }, () => this.#use(text), text);
      }),
    ]);
  }

  /** The pick becomes the target, so that the next one swaps it. */
  #use(rhyme) {
    const { doc, selection } = this.#editor;
    const { from, to, original, spaceBefore = "", spaceAfter = "" } = this.#target ?? insertion(doc, selection.to);
    const text = casedLike(original, rhyme);
    this.#editor.pick({ from, to, insert: spaceBefore + text + spaceAfter });
    this.#target = { from: from + spaceBefore.length, to: from + spaceBefore.length + text.length, original };
    this.#editor.focus();
  }
}
