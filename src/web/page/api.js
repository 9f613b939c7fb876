// The routes. Everything that the page knows about cubes comes through here.

import * as backend from "./backend.js";

/** @import { Algs, Applied, Failure, Inquiry, Layout, Printed, Solution, View, Watch, Wish } from "./types.js" */

/** An error that the library has put into words, or the back end's absence. */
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

/** @type {(route: string, input?: object) => Promise<any>} */
const call = async (route, input) => unwrap(await backend.call(route, input));

/** @type {(route: "solve" | "algs" | "console", input: object, watch: Watch) => Promise<any>} */
const job = async (route, input, watch) => unwrap(await backend.job(route, input, watch));

/** @type {Map<number, Layout>} */
const layouts = new Map();

/** @type {(size: number) => Promise<Layout>} */
export async function layout(size) {
  const known = layouts.get(size) ?? (await call(`layout/${size}`));
  layouts.set(size, known);
  return known;
}

/** @type {(cube: string) => Promise<View>} */
export const view = (cube) => call("view", { cube });

/** @type {(cube: string, facelets: number[], colour: string | null) => Promise<View>} */
export const paint = (cube, facelets, colour) => call("paint", { cube, facelets, colour });

/** @type {(cube: string, text: string) => Promise<Applied>} */
export const apply = (cube, text) => call("apply", { cube, text });

/** @type {(cube: string, seen: [number, string][], sure: boolean) => Promise<Inquiry>} */
export const inquire = (cube, seen, sure) => call("inquire", { cube, seen, sure });

/** @type {(cube: string, moves: string, auf: boolean, watch: Watch) => Promise<Algs>} */
export const algs = (cube, moves, auf, watch) => job("algs", { cube, moves, auf }, watch);

/** @type {(size: number) => Promise<{moves: string, view: View}>} */
export const scramble = (size) => call("scramble", { size });

/** @type {(cube: string, wish: Wish, watch: Watch) => Promise<Solution>} */
export const solve = (cube, wish, watch) => job("solve", { cube, ...wish }, watch);

/** @type {(cube: string, program: string, session: string, watch: Watch) => Promise<Printed>} */
export const run = (cube, program, session, watch) =>
  job("console", { cube, program, session }, watch);
