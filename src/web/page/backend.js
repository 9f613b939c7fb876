// Asks `cubesift serve`. The static site has another file of this name, which asks workers.

/** @import { Watch } from "./types.js" */

/** @type {(method: string, route: string, input?: object) => Promise<any>} */
function send(method, route, input) {
  const headers = { "Content-Type": "application/json" };
  return fetch(`api/${route}`, { method, headers, body: JSON.stringify(input) })
    .then((response) => response.json())
    .catch(() => {
      const message = "the server does not answer: start `cubesift serve` again";
      return { error: { kind: "io", message, text: message } };
    });
}

/**
 * The answer of a route that takes only a moment.
 * @type {(route: string, input?: object) => Promise<any>}
 */
export const call = (route, input) => send(input ? "POST" : "GET", route, input);

/**
 * Starts long work and waits for its answer.
 * @type {(route: string, input: object, watch: Watch) => Promise<any>}
 */
export async function job(route, input, { signal, onProgress }) {
  const started = await send("POST", route, input);
  if (started.error) return started;
  const path = `jobs/${started.job}`;
  for (let cancelled = false; ;) {
    if (signal.aborted && !cancelled) {
      cancelled = true;
      await send("DELETE", path);
    }
    const { answer, error, ...progress } = await send("GET", path);
    if (error) return { error };
    onProgress(progress);
    if (answer) return answer;
  }
}
