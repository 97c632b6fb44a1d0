// Which text a rhyme takes the place of, and how it is written there.

const WORD = /['’]?[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:['’*]+[\p{L}\p{M}\p{N}]+)*['’]?/gu;
const ELISION = "(cause|cuz|em|til|till|bout|round|fore|n)\\b";
const ELIDED = new RegExp(`^['’]${ELISION}`, "i");
const DROPPED_G = /in['’]$/i;
const OPEN_QUOTE = new RegExp(`(^|[\\s(])['‘](?!${ELISION})(?!.*['’]\\W)`, "i");

/** The words of a line as ranges. The apostrophes of 'cause and runnin' count; quotes do not. */
function* wordsOf(line) {
  for (const { 0: word, index } of line.text.matchAll(WORD)) {
    const opens = /^['’]/.test(word) && !ELIDED.test(word);
    const quoted = opens || OPEN_QUOTE.test(line.text.slice(0, index));
    const closes = /['’]$/.test(word) && (quoted || !DROPPED_G.test(word));
    yield { from: line.from + index + opens, to: line.from + index + word.length - closes };
  }
}

export const wordAt = (doc, at) => [...wordsOf(doc.lineAt(at))].find(({ from, to }) => from <= at && at <= to) ?? null;
export const lastWord = (line) => [...wordsOf(line)].at(-1) ?? null;

/** A selection within one line, less the spaces and marks at its ends. */
export function selectedWords(doc, { from, to }) {
  const text = doc.sliceString(from, to);
  if (text.trim().includes("\n")) return null;
  const line = doc.lineAt(from + Math.max(text.search(/\S/), 0));
  const words = [...wordsOf(line)].filter((word) => word.to > from && word.from < to);
  return words.length ? { from: Math.max(from, words[0].from), to: Math.min(to, words.at(-1).to) } : null;
}

const isCapitals = (text) => /\p{Lu}.*\p{Lu}/u.test(text) && !/\p{Ll}/u.test(text);

export function casedLike(original, rhyme) {
  if (isCapitals(original)) return rhyme.toUpperCase();
  return /^\P{L}*\p{Lu}/u.test(original) ? rhyme.replace(/\p{L}/u, (letter) => letter.toUpperCase()) : rhyme;
}

/** Where a rhyme is added for a caret: never inside a word. It has the spaces that it needs. */
export function insertion(doc, caret) {
  const [word, line] = [wordAt(doc, caret), doc.lineAt(caret)];
  const at = word && word.from < caret ? word.to : caret;
  const [before, after] = [doc.sliceString(line.from, at), doc.sliceString(at, line.to)];
  return {
    from: at,
    to: at,
    spaceBefore: /(^|\s)[(\["“‘']*$/.test(before) ? "" : " ",
    spaceAfter: /^[\p{L}\p{N}]/u.test(after) ? " " : "",
    original: isCapitals(line.text) ? line.text : "",
  };
}
