// Talk to the server. Its routes lie beside this module, below the token.

const GONE = "The server does not answer. Start pysolve serve again.";

/** Call a route, and return the response. A refusal is thrown, with its status. */
export async function call(route, body, signal) {
  const options = body ? { method: "POST", body: JSON.stringify(body), signal } : {};
  const response = await fetch(new URL(route, import.meta.url), options).catch(() => {
    throw new Error(GONE);
  });
  if (!response.ok) throw Object.assign(new Error(await response.text()), { status: response.status });
  return response;
}

/** A line on which one request runs at a time. A new one cancels the old, whose records are then never delivered. */
export class Channel {
  #current = null;

  get isBusy() {
    return this.#current !== null;
  }

  /** Hang up, upon which the server ends the worker. */
  cancel() {
    this.#current?.abort();
    this.#current = null;
  }

  /**
   * Send a request, and give each record to the handler of its kind.
   * Return the last record, which is `end`, `limit` or `error`; or `cancelled` if another request took over.
   */
  async stream(route, body, handlers) {
    this.cancel();
    const mine = (this.#current = new AbortController());
    let last = { kind: "error", words: GONE };
    try {
      for await (const record of records(await call(route, body, mine.signal))) {
        if (mine.signal.aborted) break;
        if (["end", "limit", "error"].includes(record.kind)) last = record;
        else handlers[record.kind]?.(record);
      }
    } catch (error) {
      last = { kind: "error", words: error.message };
    }
    if (mine.signal.aborted) return { kind: "cancelled" };
    this.cancel(); // If a handler has thrown, the worker is still running.
    return last;
  }
}

/** Yield the records of a response, which has one on each line. */
async function* records(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}
