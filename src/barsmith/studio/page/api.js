// Talks to the server.

import { loadStored, store } from "./storage.js";

const key = loadStored("key") ?? crypto.randomUUID();
let token = new URLSearchParams(location.search).get("token");
history.replaceState(history.state, "", "/");

/** The server is down, or does not know this browser yet. The same request may work later. */
export class Unreachable extends Error {}

function unreachable(error) {
  if (error.name === "AbortError") throw error;
  throw new Unreachable("the studio is not answering; start `barsmith studio` again");
}

async function request(name, { headers, ...options }) {
  // Another tab may have been admitted since this one opened.
  const Authorization = `Bearer ${token ?? loadStored("key") ?? key}`;
  const response = await fetch(`/api/${name}`, { ...options, headers: { ...headers, Authorization } }).catch(unreachable);
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({ error: "the studio failed; see its terminal" }));
  throw new (response.status === 401 ? Unreachable : Error)(error);
}

const post = (name, body, signal) =>
  request(name, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body, (_, value) => value?.toWellFormed?.() ?? value),
    signal,
  });

/** Trade the address's token for a key, which still works after a reload or a restart. */
export async function signIn() {
  if (!token) return;
  try {
    await post("admit", { key });
    store("key", key);
    token = null;
  } catch (error) {
    if (error instanceof Unreachable) token = null; // an old address; the key may do
  }
}

export const fetchJson = async (name, body, signal) => (await post(name, body, signal)).json().catch(unreachable);

export async function lyricOf(file) {
  const response = await request(`open?name=${encodeURIComponent(file.name)}`, { method: "PUT", body: file });
  return (await response.json()).text;
}

/** A job's events, as they arrive. */
export async function* stream(name, body, signal) {
  const response = await post(name, body, signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { value, done } = await reader.read().catch(unreachable);
    signal.throwIfAborted();
    if (done) return;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop();
    for (const event of lines.map((line) => JSON.parse(line))) {
      signal.throwIfAborted();
      if (event.error) throw new Error(event.error);
      yield event;
    }
  }
}
