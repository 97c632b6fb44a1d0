// The rhymes of the word that was clicked, or of a typed phrase.

import { fetchJson } from "./api.js";
import { button, byId, element, focusByArrowKeys } from "./dom.js";

const WORD = /['’]?[\p{L}\p{N}]+(?:['’*]+[\p{L}\p{N}]+)*['’]?/gu;
const LONGEST_PHRASE = 80;

export class Finder {
  #editor;
  #list = byId("rhymes");
  #search = new AbortController();

  constructor(editor) {
    this.#editor = editor;
    byId("lyrics").addEventListener("click", () => this.#findAtCaret());
    byId("lookup").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#find(byId("query").value);
    });
    focusByArrowKeys(this.#list);
  }

  /** For the keyboard: look up the caret's word, and go to its rhymes. */
  async visit() {
    await this.#findAtCaret();
    (this.#list.querySelector("button") ?? byId("query")).focus();
  }

  /** The selection, or else the word that the caret touches. */
  #target() {
    const { text, lines, caretLine, selection: [start, end] } = this.#editor;
    if (start < end) return { start, end, text: text.slice(start, end) };
    const offset = text.slice(0, start).lastIndexOf("\n") + 1;
    for (const { 0: word, index } of lines[caretLine].matchAll(WORD)) {
      const found = { start: offset + index, end: offset + index + word.length, text: word };
      if (found.start <= start && start <= found.end) return found;
    }
    return { start, end, text: "" };
  }

  async #findAtCaret() {
    const { text } = this.#target();
    if (text.length <= LONGEST_PHRASE && !text.includes("\n")) await this.#find(text);
  }

  async #find(text) {
    if (!text.trim()) return;
    byId("query").value = text;
    this.#search.abort();
    this.#search = new AbortController();
    const hint = (message) => this.#list.replaceChildren(element("p", { class: "hint" }, message));
    try {
      const found = await fetchJson("rhymes", { text }, this.#search.signal);
      this.#list.replaceChildren(
        ...this.#group("Perfect", found.filter(({ perfect }) => perfect), text),
        ...this.#group("Slant", found.filter(({ perfect }) => !perfect), text),
      );
      this.#list.querySelector("button")?.removeAttribute("tabindex");
      this.#list.scrollTo(0, 0);
      if (!found.length) hint("Nothing rhymes with that.");
    } catch (error) {
      if (error.name !== "AbortError") hint(error.message);
    }
  }

  #group(title, rhymes, query) {
    const chips = rhymes.map(({ text }) => button({ tabindex: -1 }, () => this.#use(text, query), text));
    return chips.length ? [element("h3", {}, title), ...chips] : [];
  }

  /** Swap the word that was looked up. If the caret has left it, write at the caret. */
  #use(rhyme, query) {
    const { start, end, text } = this.#target();
    if (text === query) {
      const cased = /^\p{Lu}/u.test(text) ? rhyme[0].toUpperCase() + rhyme.slice(1) : rhyme;
      this.#editor.replace(start, end, text.replace(text.trim(), () => cased), { caret: "end" });
    } else {
      const gap = /\S/.test(this.#editor.text[end - 1] ?? "") ? " " : "";
      const after = /[\p{L}\p{N}]/u.test(this.#editor.text[end] ?? "") ? " " : "";
      this.#editor.replace(end, end, gap + rhyme + after, { caret: "end" });
    }
    this.#editor.focus();
  }
}
