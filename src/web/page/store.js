// The page's one state, those who draw it, and the queue in which it changes.

import { failureOf } from "./api.js";

/** @import { Failure, Inquiry, Layout, Plan, View } from "./types.js" */

/**
 * @typedef {object} State
 * @property {Layout} layout
 * @property {View} view The cube shown.
 * @property {Plan | null} plan
 * @property {number} position The number of the plan's steps that have been made.
 * @property {boolean} undone Whether the position was reached by a step back.
 * @property {boolean} playing
 * @property {Inquiry | null} inquiry About the real cube, if the one shown is impossible.
 * @property {string} tab
 * @property {number} face The face being painted, as a place in `layout.faces`.
 * @property {string} brush The letter of the colour being painted with; empty to rub out.
 * @property {string} crossColour
 * @property {boolean} flat Whether a phone shows the net in place of the solid cube.
 * @property {boolean} letters
 * @property {boolean} numbers
 * @property {number[]} spotlight Facelets that the user is pointing out.
 * @property {{text: string, moves?: string} | Failure | null} notice
 */

/** `layout` and `view` come from the server before anything is drawn. */
export const state = /** @type {State} */ ({
  plan: null,
  position: 0,
  undone: false,
  playing: false,
  inquiry: null,
  crossColour: "",
  flat: false,
  tab: "solve",
  face: 0,
  brush: "W",
  letters: false,
  numbers: false,
  spotlight: /** @type {number[]} */ ([]),
  notice: null,
});

/** @type {{keys: (keyof State)[], draw: () => void}[]} */
const watchers = [];

/**
 * Calls `draw` now, and whenever one of `keys` changes.
 * @param {(keyof State)[]} keys
 * @param {() => void} draw
 */
export function watch(keys, draw) {
  watchers.push({ keys, draw });
  draw();
}

/** @param {Partial<State>} changes */
export function update(changes) {
  const before = { ...state };
  Object.assign(state, "position" in changes && { undone: false }, changes);
  for (const { keys, draw } of watchers) {
    if (keys.some((key) => state[key] !== before[key])) draw();
  }
}

let queue = Promise.resolve();
let waiting = 0;

/** Whether the user is ahead of the page, so that animations should hurry. */
export const isBehind = () => waiting > 1;

/**
 * Runs `task` after those before it, so that each finds the cube that the last one left. The
 * server's errors become the notice.
 * @param {() => Promise<void> | void} task
 * @returns {Promise<void>}
 */
export function enqueue(task) {
  waiting += 1;
  document.body.dataset.busy = "true";
  queue = queue
    .then(task)
    .catch((error) => update({ notice: failureOf(error), playing: false }))
    .catch(reportError)
    .finally(() => {
      waiting -= 1;
      document.body.dataset.busy = String(waiting > 0);
    });
  return queue;
}

/** The step that the player is about to make, unless the cube is being painted. */
export const nextStep = () =>
  state.tab === "paint" ? undefined : state.plan?.steps[state.position];

/** @type {(letter: string | null) => string} */
export const colourName = (letter) =>
  state.layout.colours.find((colour) => colour.letter === letter)?.name ?? "blank";
