// Undo and redo. A textarea's own history forgets whatever a script writes into it.

const MOST_STEPS = 500;
const MOST_CHARACTERS = 50e6;

export class History {
  #past = [];
  #future = [];
  #group = null;

  get canUndo() { return this.#past.length > 0; }
  get canRedo() { return this.#future.length > 0; }

  /** Keep the state before an edit. Edits in a row with the same `group` are one step. */
  record(state, group) {
    if (!group || group !== this.#group) this.#past.push(state);
    this.#past = this.#past.slice(-Math.min(MOST_STEPS, MOST_CHARACTERS / state.text.length));
    this.#future = [];
    this.#group = group;
  }

  undo(state) { return this.#step(this.#past, this.#future, state); }
  redo(state) { return this.#step(this.#future, this.#past, state); }

  #step(from, to, state) {
    this.#group = null;
    if (from.length) to.push(state);
    return from.pop();
  }
}
