// The server's routes. Everything that the page knows about cubes comes through here.

/** @import { Applied, Failure, Layout, Printed, Progress, Solution, View, Wish } from "./types.js" */

/** An error that the server has put into words, or the server's absence. */
export class ApiError extends Error {
  /** @param {Failure} failure */
  constructor(failure) {
    super(failure.message);
    this.failure = failure;
  }
}

/**
 * @param {unknown} error
 * @returns {Failure} The failure of an `ApiError`. Any other error is a bug, and is thrown on.
 */
export function failureOf(error) {
  if (error instanceof ApiError) return error.failure;
  throw error;
}

/**
 * @template T
 * @param {T & {error?: Failure}} answer
 * @returns {T}
 */
function unwrap(answer) {
  if (answer.error) throw new ApiError(answer.error);
  return answer;
}

/**
 * @param {string} method
 * @param {string} route
 * @param {object} [input]
 * @returns {Promise<any>}
 */
async function call(method, route, input) {
  const headers = { "Content-Type": "application/json" };
  const answer = await fetch(`api/${route}`, { method, headers, body: JSON.stringify(input) })
    .then((response) => response.json())
    .catch(() => {
      const message = "the server does not answer: start `cubesift serve` again";
      return { error: { kind: "io", message, text: message } };
    });
  return unwrap(answer);
}

/** @typedef {{signal: AbortSignal, onProgress: (progress: Progress) => void}} Watch */

/**
 * Starts long work and waits for its answer. The signal asks it to stop, after which it still
 * answers with what it has.
 * @param {string} route
 * @param {object} input
 * @param {Watch} watch
 * @returns {Promise<any>}
 */
async function job(route, input, { signal, onProgress }) {
  const path = `jobs/${(await call("POST", route, input)).job}`;
  for (let cancelled = false; ;) {
    if (signal.aborted && !cancelled) {
      cancelled = true;
      await call("DELETE", path);
    }
    const { answer, ...progress } = await call("GET", path);
    onProgress(progress);
    if (answer) return unwrap(answer);
  }
}

/** @type {Map<number, Layout>} */
const layouts = new Map();

/** @type {(size: number) => Promise<Layout>} */
export async function layout(size) {
  const known = layouts.get(size) ?? (await call("GET", `layout/${size}`));
  layouts.set(size, known);
  return known;
}

/** @type {(cube: string) => Promise<View>} */
export const view = (cube) => call("POST", "view", { cube });

/** @type {(cube: string, facelets: number[], colour: string | null) => Promise<View>} */
export const paint = (cube, facelets, colour) => call("POST", "paint", { cube, facelets, colour });

/** @type {(cube: string, text: string) => Promise<Applied>} */
export const apply = (cube, text) => call("POST", "apply", { cube, text });

/** @type {(size: number) => Promise<{moves: string, view: View}>} */
export const scramble = (size) => call("POST", "scramble", { size });

/** @type {(cube: string, wish: Wish, watch: Watch) => Promise<Solution>} */
export const solve = (cube, wish, watch) => job("solve", { cube, ...wish }, watch);

/** @type {(cube: string, program: string, session: string, watch: Watch) => Promise<Printed>} */
export const run = (cube, program, session, watch) =>
  job("console", { cube, program, session }, watch);
