// What this browser keeps across reloads. Storage may be off or full, and the page works without it.

const PREFIX = "barsmith.";

function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

export const loadStored = (name) => attempt(() => JSON.parse(localStorage.getItem(PREFIX + name)));
export const forget = (name) => attempt(() => localStorage.removeItem(PREFIX + name));

/** Returns whether the value was stored. */
export const store = (name, value) => attempt(() => localStorage.setItem(PREFIX + name, JSON.stringify(value))) !== null;

export function storedNames(start) {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice(PREFIX.length));
}

/** Calls the listener now, and whenever another tab changes the value. */
export function followStored(name, listener) {
  addEventListener("storage", ({ key }) => key === PREFIX + name && listener(loadStored(name)));
  listener(loadStored(name));
}
