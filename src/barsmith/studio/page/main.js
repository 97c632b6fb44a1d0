// Connects the parts to each other, and to the buttons and keys.

import { Analyser } from "./analyser.js";
import { Assistant } from "./assistant.js";
import { byId, focusByArrowKeys } from "./dom.js";
import { copy, keepDraft, save } from "./draft.js";
import { Editor } from "./editor.js";
import { Finder } from "./finder.js";
import { Sheet } from "./sheet.js";
import { setUpSteering } from "./steering.js";
import { store, loadStored } from "./storage.js";

const editor = new Editor(byId("lyrics"));
const sheet = new Sheet(editor);
const assistant = new Assistant(editor, sheet, new Analyser(editor, sheet));
const finder = new Finder(editor);
const root = document.documentElement;

const CLICKS = {
  undo: () => editor.rewind("undo"),
  redo: () => editor.rewind("redo"),
  copy: () => copy(editor.text),
  save: () => save(editor.text),
  theme: switchTheme,
  stop: () => assistant.stop(),
  "tray-close": () => assistant.dismiss(),
};
const press = (id) => () => byId(id).click();
const KEYS = {
  "ctrl+enter": press("next"),
  "ctrl+shift+enter": press("finish"),
  "alt+enter": press("rewrite"),
  "ctrl+k": () => finder.visit(),
  "ctrl+s": press("save"),
  escape: () => assistant.stop() || assistant.dismiss(),
};
// The small fields keep the browser's own undo.
const HISTORY_KEYS = { "ctrl+z": press("undo"), "ctrl+shift+z": press("redo"), "ctrl+y": press("redo") };

function onKey(event) {
  if (event.isComposing) return;
  const held = [(event.ctrlKey || event.metaKey) && "ctrl", event.altKey && "alt", event.shiftKey && "shift"];
  const chord = [...held, event.key?.toLowerCase()].filter(Boolean).join("+");
  const option = event.target.matches(".option") && byId("tray-body").children[chord - 1];
  const action = option ? () => option.click() : KEYS[chord] ?? (event.target.form ? null : HISTORY_KEYS[chord]);
  if (!action) return;
  event.preventDefault();
  action();
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  store("theme", root.dataset.theme === system ? "" : root.dataset.theme);
}

for (const [id, action] of Object.entries(CLICKS)) byId(id).addEventListener("click", action);
for (const action of byId("actions").children) action.addEventListener("click", () => assistant.start(action.id));
addEventListener("keydown", onKey);
editor.addEventListener("change", () => {
  byId("undo").disabled = !editor.history.canUndo;
  byId("redo").disabled = !editor.history.canRedo;
});

root.dataset.theme = loadStored("theme") ?? "";
focusByArrowKeys(byId("tray-body"));
setUpSteering();
keepDraft(editor);
