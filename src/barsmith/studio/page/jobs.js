// Runs one model's job at a time, and ends it when the lines that it works on are gone.

import { stream } from "./api.js";
import { byId, showError, showStatus } from "./dom.js";
import { tray } from "./tray.js";

export class Jobs {
  #editor;
  #running = null;
  #watch = null;
  #waiting = ""; // a download goes on after its job is stopped

  constructor(editor) {
    this.#editor = editor;
    editor.addEventListener("open", () => this.dismiss());
    editor.addEventListener("change", () => this.#check());
  }

  /** `work` is given a signal, and returns a message. */
  async run(work) {
    this.dismiss();
    const job = (this.#running = new AbortController());
    byId("stop").hidden = false;
    showStatus(this.#waiting || "Writing…");
    try {
      const message = await work(job.signal);
      if (!job.signal.aborted) showStatus(message);
    } catch (error) {
      if (!job.signal.aborted) showError(error);
    }
    job.abort(); // hangs up, if the work left early
    if (this.#running === job) this.#end();
  }

  get isRunning() { return Boolean(this.#running); }

  /** After each edit, `holds` says whether the job and its offers still apply. */
  watch(holds, otherwise) {
    this.#watch = holds && { holds, otherwise };
    this.#check();
  }

  #check() {
    if (!this.#watch || this.#watch.holds()) return;
    const message = this.#running || tray.isOpen ? this.#watch.otherwise : "";
    this.dismiss();
    showStatus(message);
  }

  /** Returns whether there was anything to stop. */
  stop() {
    if (!this.#running) return false;
    this.#running.abort();
    this.#end();
    showStatus("Stopped.");
    return true;
  }

  /** Stop, and close the offers. */
  dismiss() {
    const hadFocus = byId("tray").contains(document.activeElement);
    this.stop();
    this.#watch = null;
    showStatus("");
    tray.close();
    if (hadFocus) this.#editor.focus();
  }

  /** A job's events, less those that only say what it is waiting for. */
  async *events(name, body, signal) {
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

  #end() {
    this.#running = null;
    if (document.activeElement === byId("stop")) this.#editor.focus();
    byId("stop").hidden = true;
  }
}
