// Gives rhyme families their colours, and draws coloured text.

import { element } from "./dom.js";

const COLOURS = 10; // as in theme.css
const APART = 2; // lines between two families that may share a colour

/**
 * `colours[family]` for an analysis's rows, and a `memory` to pass in with the next analysis:
 * a family keeps its colour while you type, and a new one takes the colour longest out of use.
 */
export function paint(rows, memory = new Map()) {
  const families = [];
  rows.forEach(({ pieces }, line) => {
    for (const [text, family] of pieces) {
      if (family === null) continue;
      families[family] ??= { name: text.toLowerCase(), first: line };
      families[family].last = line;
    }
  });
  const lastUsed = Array(COLOURS).fill(-Infinity);
  const remembered = new Map();
  const colours = families.map(({ name, first, last }) => {
    const old = memory.get(name);
    const colour = lastUsed[old] < first - APART ? old : lastUsed.indexOf(Math.min(...lastUsed));
    lastUsed[colour] = last;
    if (!remembered.has(name)) remembered.set(name, colour);
    return colour;
  });
  return { colours, memory: remembered };
}

/** For the `mark` element around a piece; null if the piece is plain. */
export function markAttributes([, family, profane], colours) {
  if (family === null && !profane) return null;
  return { ...(profane && { class: "profane" }), ...(family !== null && { "data-colour": colours[family] }) };
}

export function coloured(pieces, colours) {
  return pieces.map((piece) => {
    const attributes = markAttributes(piece, colours);
    return attributes ? element("mark", attributes, piece[0]) : piece[0];
  });
}
