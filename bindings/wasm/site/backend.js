// Asks the library in workers. On the static site this takes the place of the file that asks a server.

/** @import { Progress, Watch } from "./types.js" */

/** @type {(message: string) => object} */
const failure = (message) => ({ error: { kind: "io", message, text: message } });

const compiled = fetch(new URL("cubesift_bg.wasm", import.meta.url))
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes));

/** A worker, which is started when it is needed and answers one request after another. */
class Lane {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {{route: string, input?: object, token?: string}} request
   * @param {(progress: Progress) => void} [onProgress]
   * @returns {Promise<any>}
   */
  ask(request, onProgress) {
    return (this.#queue = this.#queue.then(() => this.#send(request, onProgress)));
  }

  /** @type {Lane["ask"]} */
  async #send(request, onProgress) {
    const module = await compiled.catch(() => null);
    if (!module)
      return failure("the solver cannot be loaded: reload the page, or try a newer browser");
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), {
      type: "module",
    }));
    return new Promise((resolve) => {
      const crash = () => {
        worker.terminate();
        this.#worker = null;
        resolve(
          failure("this is more than the browser has memory for; the work so far is forgotten"),
        );
      };
      worker.onerror = crash;
      worker.onmessage = ({ data }) => {
        if (data.report) onProgress?.(JSON.parse(data.report));
        else if (data.answer) resolve(JSON.parse(data.answer));
        else crash();
      };
      worker.postMessage({ module, ...request });
    });
  }
}

/** Each kind of job has a worker of its own, so that the page goes on while it runs. */
const lanes = { quick: new Lane(), solve: new Lane(), algs: new Lane(), console: new Lane() };

/** @type {(route: string, input?: object) => Promise<any>} */
export const call = (route, input) => lanes.quick.ask({ route, input });

/**
 * A busy worker reads no messages, and shared memory needs headers that a static host does not send.
 * So it is given a token, the address of an empty blob, and stops when that can no longer be read.
 * @type {(route: "solve" | "algs" | "console", input: object, watch: Watch) => Promise<any>}
 */
export async function job(route, input, { signal, onProgress }) {
  const token = URL.createObjectURL(new Blob());
  const revoke = () => URL.revokeObjectURL(token);
  if (signal.aborted) revoke();
  signal.addEventListener("abort", revoke);
  return lanes[route].ask({ route, input, token }, onProgress).finally(revoke);
}

// The tables of two-phase are made while the user looks at the page.
lanes.solve.ask({ route: "scramble", input: { size: 3 } });

// Browsers keep a site for use offline only if it came by HTTPS or from this machine.
compiled.then(() => navigator.serviceWorker?.register("offline.js")).catch(() => {});
