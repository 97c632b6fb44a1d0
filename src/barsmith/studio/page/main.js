// Connects the parts to each other, and to the buttons and keys.

import { Analyser } from "./analyser.js";
import { signIn } from "./api.js";
import { Assistant, isHalfLine } from "./assistant.js";
import { cleanEdit } from "./clean.js";
import { byId, closeNotices, element, focusByArrowKeys, leaveFocus, showError, showStatus } from "./dom.js";
import { Editor } from "./editor.js";
import { Finder } from "./finder.js";
import { Flow, crowding } from "./flow.js";
import { Jobs } from "./jobs.js";
import { showMarks } from "./marks.js";
import { Songs } from "./songs.js";
import { onSteer, setUpSteering } from "./steering.js";
import { followStored, store } from "./storage.js";

await signIn();
const editor = new Editor();
const songs = new Songs(editor);
const analyser = new Analyser(editor);
const jobs = new Jobs(editor);
const assistant = new Assistant(editor, analyser, jobs);
const finder = new Finder(editor);
const flow = new Flow(editor, analyser);
const root = document.documentElement;

const ask = (action) => () => {
  editor.focus();
  assistant.start(action);
};
const CLICKS = {
  undo: () => editor.undo(),
  redo: () => editor.redo(),
  copy: () => navigator.clipboard.writeText(editor.text).then(() => showStatus("Copied."), showError),
  download,
  theme: switchTheme,
  next: ask("next"),
  finish: ask("finish"),
  rewrite: ask("rewrite"),
  compare: ask("compare"),
  "same-flow": ask("sameFlow"),
  play: () => flow.togglePlaying(),
  "flow-toggle": () => flow.toggleGrid(),
  clean: () => {
    editor.focus();
    cleanEdit(editor, jobs, rewriteLine);
  },
  stop: () => jobs.stop(),
  "status-close": () => showStatus(""),
  "tray-close": () => jobs.dismiss(),
  "notice-close": closeNotices,
};
const KEYS = {
  "ctrl+enter": CLICKS.next,
  "ctrl+shift+enter": CLICKS.finish,
  "alt+enter": CLICKS.rewrite,
  "ctrl+k": visitFinder,
  "ctrl+s": download,
  escape: () => {
    if (!(jobs.stop() || flow.stop())) jobs.dismiss();
    editor.view.focus();
  },
};
// The small fields keep the browser's own undo.
const HISTORY_KEYS = { "ctrl+z": CLICKS.undo, "ctrl+shift+z": CLICKS.redo, "ctrl+y": CLICKS.redo };

function onKey(event) {
  if (event.isComposing || byId("library").open) return;
  const held = [(event.ctrlKey || event.metaKey) && "ctrl", event.altKey && "alt", event.shiftKey && "shift"];
  const chord = [...held, keyName(event)].filter(Boolean).join("+");
  const action = optionAction(chord, event.target) ?? KEYS[chord] ?? (event.target.form ? null : HISTORY_KEYS[chord]);
  if (!action) return;
  event.preventDefault();
  event.stopPropagation();
  action();
}

/** On a keyboard with no Latin letters, a shortcut goes by the key's place. */
function keyName({ key = "", code }) {
  return (/^[^\x00-\x7f]$/.test(key) ? code.replace("Key", "") : key).toLowerCase();
}

/** Tab leads from the lyrics to the offers, where a number picks one. */
function optionAction(chord, target) {
  const options = byId("tray-body").querySelectorAll(".option");
  if (options.length && chord === "tab" && target === editor.view.contentDOM) return () => options[0].focus();
  return target.matches(".option") && options[chord - 1] ? () => options[chord - 1].click() : null;
}

function drawMarks() {
  editor.view.dispatch({ effects: showMarks(analyser.latest, crowding) });
}

function rewriteLine(line) {
  editor.goTo(line);
  assistant.start("rewrite");
}

function visitFinder() {
  showPanel("finder");
  finder.visit();
}

function download() {
  const href = URL.createObjectURL(new Blob([editor.text], { type: "text/plain" }));
  element("a", { href, download: "lyrics.txt" }).click();
  URL.revokeObjectURL(href);
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  store("theme", root.dataset.theme === system ? "" : root.dataset.theme);
}

/** A phone shows one panel at a time, or none. */
function showPanel(name) {
  document.body.dataset.panel = name;
  for (const tab of byId("tabs").children) tab.setAttribute("aria-pressed", tab.value === name);
  if (byId(name)?.matches("details")) byId(name).open = true;
}

for (const [id, action] of Object.entries(CLICKS)) byId(id).addEventListener("click", action);
for (const tab of byId("tabs").children) {
  tab.addEventListener("click", () => {
    const wasShown = document.body.dataset.panel === tab.value && byId("tray").hidden;
    if (!byId("tray").hidden) jobs.dismiss();
    showPanel(wasShown ? "" : tab.value);
  });
}
byId("clean-options").addEventListener("change", CLICKS.clean);
byId("controls").addEventListener("invalid", () => showPanel("steering"), true);
addEventListener("keydown", onKey, true);
editor.addEventListener("move", () => {
  byId("undo").disabled = !editor.canUndo;
  byId("redo").disabled = !editor.canRedo;
  byId("next").firstChild.data = isHalfLine(editor.caretLine.text) ? "Complete" : "Next";
});
analyser.addEventListener("analysis", drawMarks);
onSteer(drawMarks);
// The tray must not push the caret out of sight.
new ResizeObserver(() => byId("tray").hidden || editor.revealCaret()).observe(byId("tray"));

followStored("theme", (theme) => (root.dataset.theme = theme ?? ""));
focusByArrowKeys(byId("tray-body"));
for (const id of ["tools", "tray", "flow", "dock", "tabs"]) leaveFocus(byId(id));
setUpSteering();
await songs.start();
editor.focus();
document.body.ariaBusy = null;
