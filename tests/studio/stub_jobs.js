// Hands each model's job to the test, as `window.job`, instead of the server.

const realFetch = window.fetch;
window.fetch = async (address, options) => {
  const [, name] = address.match(/^\/api\/(options|finish|compare|clean)$/) ?? [];
  if (!name) return realFetch(address, options);
  const { body, signal } = options;
  const start = (stream) => {
    signal.addEventListener("abort", () => stream.error(signal.reason));
    const send = (text) => signal.aborted || stream.enqueue(new TextEncoder().encode(text));
    window.job = { name, request: JSON.parse(body), signal, send, end: () => stream.close() };
  };
  return new Response(new ReadableStream({ start }));
};
