// Keeping the text: across reloads and tabs, on the clipboard and in a file.

import { showError, element, showStatus } from "./dom.js";
import { store, loadStored } from "./storage.js";

export function keepDraft(editor) {
  editor.open(loadStored("draft") ?? "");
  let adopting = false;
  editor.addEventListener("change", () => adopting || store("draft", editor.text));
  // Follow other tabs, so that a forgotten one cannot overwrite newer work.
  addEventListener("storage", () => {
    adopting = true;
    editor.replaceAll(loadStored("draft") ?? editor.text);
    adopting = false;
  });
}

export function copy(text) {
  navigator.clipboard.writeText(text).then(() => showStatus("Copied."), showError);
}

export function save(text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  element("a", { href, download: "lyrics.txt" }).click();
  URL.revokeObjectURL(href);
}
