// Keeps the editor and the open song's file in step, and opens, renames and lists songs.

import { fetchJson, lyricOf } from "./api.js";
import { button, byId, element, focusByArrowKeys, hint, showNotice } from "./dom.js";
import { Song } from "./song.js";
import { loadStored, store } from "./storage.js";

const SAVE_DELAY = 200; // ms
const POLL = 2000; // ms between looks for edits made elsewhere
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

export class Songs {
  #editor;
  #song = new Song();
  #queue = Promise.resolve(); // one operation on files at a time
  #resuming = true; // until the last song is open, or another is begun
  #timer = null;
  #tabs = new BroadcastChannel("songs");
  #search = new AbortController();

  constructor(editor) {
    this.#editor = editor;
    editor.addEventListener("change", () => this.#edited());
    this.#tabs.addEventListener("message", ({ data }) => this.#heard(data));
    for (const type of ["focus", "blur"]) addEventListener(type, () => this.#sync());
    addEventListener("beforeunload", (event) => this.#song.isKept || event.preventDefault());
    this.#connectTitle();
    this.#connectList();
  }

  /** Open what was left unsaved. The first sync otherwise opens the last song. */
  async start() {
    await this.#inTurn("open", async () => {
      for await (const song of Song.abandoned()) return this.#show(song);
      this.#editor.open(this.#editor.text);
    });
    await this.#sync();
    setTimeout(() => this.#poll(), POLL);
  }

  async #poll() {
    if (!document.hidden || !this.#song.isSaved) await this.#sync();
    setTimeout(() => this.#poll(), POLL);
  }

  #inTurn(source, operation) {
    const advise = ({ message }) => (source === "sync" ? message + this.#whereabouts() : message);
    this.#queue = this.#queue
      .then(operation)
      .then(() => showNotice(source), (error) => showNotice(source, advise(error)))
      .then(() => this.#showState());
    return this.#queue;
  }

  #whereabouts() {
    if (this.#song.isSaved) return "";
    return this.#song.isKept ? ". This browser keeps your words until then." : ". Use Download to keep your words.";
  }

  #edited() {
    this.#song.edit(this.#editor.text);
    this.#showState();
    if (!this.#song.isSaved) this.#timer ??= setTimeout(() => this.#sync(), SAVE_DELAY);
  }

  #sync() {
    return this.#inTurn("sync", async () => {
      clearTimeout(this.#timer);
      this.#timer = null;
      if (!this.#song.isSaved) await this.#save(this.#song);
      else if (this.#resuming) await this.#resume();
      else await this.#reload();
      for await (const song of Song.abandoned()) await this.#save(song).finally(() => song.close());
    });
  }

  /** Another program may have saved an old copy over new words, so Undo can bring them back. */
  async #reload() {
    const file = await this.#song.reload();
    if (file) this.#editor.adopt(file.text, { undoable: !file.is_from_studio });
  }

  async #resume() {
    const name = history.state?.song ?? loadStored("song");
    const latest = async () => (await fetchJson("songs/search", {})).songs[0]?.name;
    const read = (name) => name && fetchJson("songs/read", { name });
    const file = (await read(name)) || (await read(await latest()));
    if (file && !this.#song.text) this.#show(new Song(file));
    this.#resuming = false;
  }

  async #save(song) {
    const { name, version } = song;
    const reason = await song.save();
    if (song === this.#song) this.#resuming = false;
    this.#tabs.postMessage({ name: song.name });
    if (version && reason) showNotice("conflict", `“${name}” ${reason}, so your version is now “${song.name}”.`);
  }

  #heard({ name, renamed }) {
    this.#queue = this.#queue.then(() => {
      if (name !== this.#song.name || !this.#song.version) return;
      this.#song.name = renamed ?? name;
      this.#sync();
    });
  }

  /** The song that makes way may have unsaved edits, which the next sync finds abandoned. */
  #show(song) {
    this.#song.close();
    this.#song = song;
    this.#resuming = false;
    for (const source of ["conflict", "rename"]) showNotice(source);
    this.#editor.open(song.text);
  }

  /** `load` gives the next song, and maybe a text to put in it. */
  async #switchTo(load) {
    byId("library").close();
    this.#sync();
    await this.#inTurn("open", async () => {
      const [song, text] = await load();
      if (!this.#song.isKept) throw new Error("this song is not saved yet; use Download to keep it");
      song.edit(text ?? song.text);
      this.#show(song);
      this.#editor.focus();
    });
  }

  #showState() {
    const { name, version, isSaved } = this.#song;
    byId("saved").textContent = isSaved ? (version ? "Saved" : "") : "Not saved yet";
    if (document.activeElement !== byId("title")) byId("title").value = name;
    document.title = `${name && `${name} · `}Barsmith studio`;
    if (version && history.state?.song !== name) {
      history.replaceState({ song: name }, "");
      store("song", name);
    }
  }

  #connectTitle() {
    const title = byId("title");
    title.addEventListener("change", () => {
      const [song, renamed] = [this.#song, title.value.trim()];
      this.#inTurn("rename", async () => {
        const { name, version } = song;
        if (!renamed || renamed === name) return;
        await song.rename(renamed);
        this.#resuming = false;
        if (version) this.#tabs.postMessage({ name, renamed });
      });
    });
    title.form.addEventListener("submit", (event) => {
      event.preventDefault();
      title.blur();
      this.#editor.focus();
    });
  }

  #connectList() {
    const [library, picker] = [byId("library"), byId("file")];
    byId("songs").addEventListener("click", () => {
      byId("song-query").value = "";
      byId("song-list").replaceChildren();
      library.showModal();
      this.#sync().then(() => this.#list());
    });
    library.addEventListener("click", ({ target }) => target === library && library.close());
    byId("library-close").addEventListener("click", () => library.close());
    byId("song-query").addEventListener("input", () => this.#list());
    byId("new-song").addEventListener("click", () => this.#switchTo(() => [new Song()]));
    byId("open-file").addEventListener("click", () => picker.click());
    picker.addEventListener("change", () => {
      const [file] = picker.files;
      picker.value = "";
      const name = file.name.replace(/^\.+|\.[^.]*$|[\\\p{Cc}]/gu, "").slice(0, 60);
      this.#switchTo(async () => {
        const text = await lyricOf(file);
        return [new Song({ name }), text];
      });
    });
    focusByArrowKeys(byId("song-list"));
  }

  async #list() {
    this.#search.abort();
    this.#search = new AbortController();
    const query = byId("song-query").value;
    try {
      const { folder, songs } = await fetchJson("songs/search", { query }, this.#search.signal);
      const none = hint(query ? "No song has that." : "Your songs appear here as you write.");
      byId("song-list").replaceChildren(...(songs.length ? songs.map((song) => this.#row(song)) : [none]));
      byId("folder").textContent = folder;
    } catch (error) {
      if (error.name !== "AbortError") byId("song-list").replaceChildren(hint(error.message));
    }
  }

  #row({ name, modified, excerpt }) {
    const isOpen = name === this.#song.name && Boolean(this.#song.version);
    const load = async () => {
      const file = await fetchJson("songs/read", { name });
      if (!file) throw new Error(`“${name}” is no longer in the folder`);
      return [new Song(file)];
    };
    return button(
      { class: "song", "aria-current": isOpen },
      () => (isOpen ? byId("library").close() : this.#switchTo(load)),
      element("b", {}, name),
      element("small", {}, DATE.format(modified * 1000)),
      element("span", {}, excerpt),
    );
  }
}
