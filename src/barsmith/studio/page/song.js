// One song's text and its file. Until the file has an edit, the browser keeps it too.

import { fetchJson } from "./api.js";
import { forget, loadStored, store, storedNames } from "./storage.js";

const UNSAVED = "unsaved.";

export class Song {
  /** Whether the browser has its edits, should the tab close before they are saved. */
  isKept = true;
  #saved;
  #release;

  /** With no `version`, it has no file yet. An `author` marks edits that a closed tab left. */
  constructor({ name = "", version = null, text = "", author, edits = 0 } = {}, release) {
    Object.assign(this, { name, version, text, edits, author: author ?? crypto.randomUUID() });
    this.#saved = author ? null : text;
    this.#release = release ?? hold(this.author);
  }

  /** The songs with unsaved edits that no open tab holds. Each is held until it is closed. */
  static async *abandoned() {
    if (loadStored("draft")) await navigator.locks.request("draft", carryOverDraft);
    for (const entry of storedNames(UNSAVED)) {
      const release = hold(entry.slice(UNSAVED.length));
      const stored = (await release) && loadStored(entry);
      if (stored) yield new Song(stored, release);
      else (await release)?.();
    }
  }

  get isSaved() { return this.text === this.#saved; }

  edit(text) {
    if (text !== this.text) this.edits++;
    this.text = text;
    this.#keep();
  }

  /** If the file must stay as it is, the text goes to a new one, `name` changes, and this returns why. */
  async save() {
    const sent = this.#record;
    const { name, version, reason } = await fetchJson("songs/save", sent);
    Object.assign(this, { name, version });
    this.#saved = sent.text;
    this.#keep();
    return reason;
  }

  /** Take the file's text if it has changed and ours has not. Returns the file if it did. */
  async reload() {
    const file = this.version && (await fetchJson("songs/read", { name: this.name, version: this.version }));
    if (!file || !this.isSaved) return null;
    this.version = file.version;
    this.text = this.#saved = file.text;
    return file;
  }

  async rename(name) {
    if (this.version) await fetchJson("songs/rename", { name: this.name, new_name: name });
    else await fetchJson("songs/read", { name }); // refuses a name that no file can have
    this.name = name;
    this.#keep();
  }

  async close() { (await this.#release)?.(); }

  get #record() {
    const { name, version, text, author, edits } = this;
    return { name, version, text, author, edits };
  }

  #keep() {
    if (this.isSaved) forget(UNSAVED + this.author);
    this.isKept = this.isSaved || store(UNSAVED + this.author, this.#record);
  }
}

/** Takes a lock that ends with the tab. Resolves to its release, or to null if it is taken. */
function hold(author) {
  return new Promise((resolve) => {
    navigator.locks
      .request(author, { ifAvailable: true }, (lock) => (lock ? new Promise(resolve) : resolve(null)))
      .catch(() => resolve(null)); // storage is off
  });
}

/** Release 0.1.0 kept its one text in the browser. */
function carryOverDraft() {
  const [text, author] = [loadStored("draft"), crypto.randomUUID()];
  if (text && store(UNSAVED + author, { name: "Draft", text, author })) forget("draft");
}
