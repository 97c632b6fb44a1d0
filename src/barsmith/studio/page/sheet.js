// The rows behind the textarea: rhyme colours, scheme letters, stresses and syllable counts.

import { coloured, paint } from "./colours.js";
import { byId, counted, element } from "./dom.js";

const MOST_BEATS = 20;
const FLASH = 1500; // ms
const SILENT = { pieces: [], label: "", stress: "" };

export class Sheet {
  #editor;
  #rows = [];
  #palette = paint([]);
  #box = byId("rows");

  constructor(editor) {
    this.#editor = editor;
    editor.addEventListener("change", ({ detail }) => this.#follow(detail));
    editor.addEventListener("move", () => this.#showCaret());
    this.#follow({ head: 0, tail: 0 });
    // The tray must not push the caret out of sight.
    new ResizeObserver(() => this.reveal(editor.caretLine)).observe(byId("tray"));
  }

  get colourMemory() { return this.#palette.memory; }

  /** Whether the line has anything to say: blank lines and [headers] have not. */
  isBar(line) { return Boolean(this.#rows[line]?.analysis.stress); }

  /** Draw an analysis of the text, which may have changed since. */
  show(analyses) {
    this.#palette = paint(analyses, this.#palette.memory);
    if (analyses.length !== this.#rows.length) return;
    analyses.forEach((analysis, line) => this.#draw(line, analysis));
    this.#showCaret();
  }

  /** Point out a line that a model has just written. */
  flash(line) {
    const { classList } = this.#rows[line].node;
    classList.add("fresh");
    setTimeout(() => classList.remove("fresh"), FLASH);
  }

  reveal(line) { this.#rows[line].node.scrollIntoView({ block: "nearest" }); }

  /** Keep the rows in step with the text at once; the analysis comes later. */
  #follow({ head, tail }) {
    const old = this.#rows;
    const changed = old.slice(head, old.length - tail);
    const rows = this.#editor.lines.slice(head, this.#editor.lines.length - tail).map((_, n) => ({
      node: element("div", { class: "row" }),
      analysis: changed[n]?.analysis ?? SILENT,
    }));
    const nodes = new DocumentFragment();
    for (const { node } of rows) nodes.append(node);
    for (const { node } of changed) node.remove();
    this.#box.insertBefore(nodes, old[old.length - tail]?.node ?? null);
    this.#rows = old.slice(0, head).concat(rows, old.slice(old.length - tail));
    rows.forEach(({ analysis }, n) => this.#draw(head + n, analysis));
    this.#showCaret();
  }

  #draw(line, analysis) {
    const row = this.#rows[line];
    const { colours } = this.#palette;
    const pieces = fitted(analysis.pieces, this.#editor.lines[line]);
    const { label, ending, stress } = analysis;
    const look = JSON.stringify([pieces, label, ending, stress, pieces.map((piece) => colours[piece[1]])]);
    row.analysis = analysis;
    if (look === row.look) return;
    row.look = look;
    row.node.replaceChildren(coloured(pieces, colours));
    if (!stress) return;
    const beats = [...stress.slice(0, MOST_BEATS)].map((beat) => element("i", { "data-stress": beat }));
    row.node.append(
      element("span", { class: "label", "data-colour": colours[ending] }, label),
      element("span", { class: "beats" }, ...beats, element("span", {}, stress.length)),
    );
  }

  /** Shade the caret's row, and outline its word's family for those who cannot tell the colours. */
  #showCaret() {
    const { text, caretLine, selection: [caret] } = this.#editor;
    const row = this.#rows[caretLine];
    if (!row) return;
    for (const node of this.#box.querySelectorAll(".current, .kin")) node.classList.remove("current", "kin");
    row.node.classList.add("current");
    const { pieces, label, stress } = row.analysis;
    let column = caret - (text.slice(0, caret).lastIndexOf("\n") + 1);
    const [, family] = pieces.find(([piece]) => (column -= piece.length) < 0) ?? [];
    for (const mark of this.#box.querySelectorAll(`[data-family="${family}"]`)) mark.classList.add("kin");
    const spoken = stress && `Rhyme ${label}, ${counted(stress.length, "syllable")}`;
    if (byId("caret").textContent !== spoken) byId("caret").textContent = spoken;
  }
}

/** The pieces that still open the line, then the rest of it plain. */
function fitted(pieces, line) {
  const kept = [];
  let at = 0;
  for (const piece of pieces) {
    if (!line.startsWith(piece[0], at)) break;
    kept.push(piece);
    at += piece[0].length;
  }
  return at < line.length ? [...kept, [line.slice(at), null, false]] : kept;
}
