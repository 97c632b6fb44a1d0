// Talks to the server.

function unreachable(error) {
  if (error.name === "AbortError") throw error;
  throw new Error("the studio is not answering; start `barsmith studio` again");
}

async function send(name, body, signal) {
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body, (_, value) => value?.toWellFormed?.() ?? value),
  };
  const response = await fetch(`/api/${name}`, { ...post, signal }).catch(unreachable);
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ error: "the studio failed; see its terminal" }));
  throw new Error(refusal.error);
}

export const fetchJson = async (name, body, signal) => (await send(name, body, signal)).json();

/** A job's events, as they arrive. */
export async function* stream(name, body, signal) {
  const response = await send(name, body, signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { value, done } = await reader.read().catch(unreachable);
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
