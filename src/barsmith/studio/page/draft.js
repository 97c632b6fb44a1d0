// Keeping the text: across reloads and tabs, on the clipboard and in a file.

import { complain, element, say } from "./dom.js";
import { keep, recall } from "./storage.js";

export function keepDraft(editor) {
  editor.open(recall("draft") ?? "");
  let adopting = false;
  editor.addEventListener("change", () => adopting || keep("draft", editor.text));
  // Follow other tabs, so that a forgotten one cannot overwrite newer work.
  addEventListener("storage", () => {
    adopting = true;
    editor.replaceAll(recall("draft") ?? editor.text);
    adopting = false;
  });
}

export function copy(text) {
  navigator.clipboard.writeText(text).then(() => say("Copied."), complain);
}

export function save(text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  element("a", { href, download: "lyrics.txt" }).click();
  URL.revokeObjectURL(href);
}
