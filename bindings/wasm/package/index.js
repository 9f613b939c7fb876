// The npm package. index.d.ts describes it.

import bytes from "#wasm";

import init, { Library } from "./cubesift.js";

/** @import * as types from "./index.d.ts" */

await init({ module_or_path: bytes });
const library = new Library();

export class CubesiftError extends Error {
  name = "CubesiftError";

  /** @param {types.Failure} failure */
  constructor(failure) {
    super(failure.message);
    Object.assign(this, failure);
  }
}

/** @type {(outcome: string) => any} */
function unwrap(outcome) {
  const { value, error } = JSON.parse(outcome);
  if (error) throw new CubesiftError(error);
  return value;
}

/** @type {(value: unknown) => string} */
function text(value) {
  if (typeof value === "string") return value;
  throw new TypeError(`expected a string, not ${typeof value}`);
}

/** @type {(command: string, state: string, options?: types.Options) => any[]} */
function ask(command, state, { group, ...options } = {}) {
  return unwrap(library.ask(command, text(state), group && text(group), JSON.stringify(options)));
}

/** @type {(seed?: number) => bigint} */
const seeded = (seed) =>
  seed === undefined ? crypto.getRandomValues(new BigUint64Array(1))[0] : BigInt(seed);

/** @type {typeof types.solve} */
export function solve(state, options) {
  const [best, ...others] = ask("solve", state, options);
  return { ...best, others };
}

/** @type {typeof types.algs} */
export const algs = (state, options) => ask("algs", state, options);

/** @type {typeof types.factor} */
export const factor = (state, options) => ask("factor", state, options)[0];

/** @type {typeof types.check} */
export const check = (state, options) => ask("check", state, options)[0];

/** @type {typeof types.cross} */
export const cross = (state, options) => ask("cross", state, options)[0];

/** @type {typeof types.order} */
export const order = (group = "rubik") => BigInt(unwrap(library.order(text(group))));

/** @type {typeof types.scramble} */
export function scramble({ group, seed, ...others } = {}) {
  if (Object.keys(others).length) throw new TypeError("scramble takes only { group, seed }");
  return unwrap(library.scramble(text(group ?? "rubik"), seeded(seed)));
}

/** @type {typeof types.draw} */
export const draw = (state, { group } = {}) =>
  unwrap(library.draw(text(state), group && text(group)));

/** @type {typeof types.run} */
export const run = (program, { seed } = {}) => unwrap(library.run(text(program), seeded(seed)));
