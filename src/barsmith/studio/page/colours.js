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

export function coloured(pieces, colours) {
  const line = new DocumentFragment();
  for (const [text, family, profane] of pieces) {
    const marks = {
      class: profane ? "profane" : undefined,
      "data-family": family ?? undefined,
      "data-colour": colours[family],
    };
    line.append(family === null && !profane ? text : element("mark", marks, text));
  }
  return line;
}
