// What the user can do to the cube, and the history that undoes it.

import * as api from "./api.js";
import { animate } from "./solid.js";
import { enqueue, isBehind, state, update } from "./store.js";

/** @import { Plan, Solution, Step, View } from "./types.js" */
/** @import { State } from "./store.js" */

const TURN_MS = 240;
const HURRIED_MS = 70;
/** Longer sequences are made without animation. */
const ANIMATED_STEPS = 30;
const REMEMBERED = 1000;

/**
 * The page before or after a change, and the step that the change was, if it was one.
 * @typedef {Pick<State, "layout" | "view" | "plan" | "position"> & {step?: Step}} Moment
 */

/** @type {{past: Moment[], future: Moment[]}} */
export const moments = { past: [], future: [] };

/** @type {(step?: Step) => Moment} */
function now(step) {
  const { layout, view, plan, position } = state;
  return { layout, view, plan, position, step };
}

/**
 * Shows another cube, as one change that can be undone.
 * @param {View} view
 * @param {Partial<State>} [also] Further changes.
 * @param {Moment} [before] What undoing goes back to.
 */
export async function show(view, also = {}, before = now()) {
  const layout = await api.layout(view.size);
  if (view.cube !== before.view.cube || before.plan || also.plan) {
    moments.past = [...moments.past.slice(1 - REMEMBERED), before];
    moments.future = [];
  }
  update({ layout, view, plan: null, position: 0, playing: false, notice: null, ...also });
}

/**
 * @param {Moment[]} from
 * @param {Moment[]} to
 * @param {1 | -1} direction
 */
async function travel(from, to, direction) {
  const moment = from.pop();
  if (!moment) return;
  const { step, ...restored } = moment;
  to.push(now(step));
  if (step) await animate(step, isBehind() ? HURRIED_MS : TURN_MS, direction);
  update({ ...restored, view: { ...restored.view }, playing: false, notice: null });
}

export const undo = () => enqueue(() => travel(moments.past, moments.future, -1));
export const redo = () => enqueue(() => travel(moments.future, moments.past, 1));

/**
 * Makes moves on the cube shown, or shows the stickers that `text` lists.
 * @param {string} text
 * @returns {Promise<import("./types.js").Applied>}
 */
export async function apply(text) {
  const applied = await api.apply(state.view.cube, text);
  const steps = applied.steps ?? [];
  const before = now(steps.length === 1 ? steps[0] : undefined);
  update({ plan: null, position: 0, playing: false });
  for (const step of steps.length <= ANIMATED_STEPS ? steps : []) {
    if (isBehind() && steps.length > 1) break;
    await animate(step, isBehind() || steps.length > 8 ? HURRIED_MS : TURN_MS);
    update({ view: step.view });
  }
  await show(applied.view, {}, before);
  return applied;
}

/** @param {string} name A move. */
export const turn = (name) => enqueue(async () => void (await apply(name)));

/**
 * A plan of given moves.
 * @param {View} start
 * @param {Step[]} steps
 * @param {string} method What found them.
 * @returns {Plan}
 */
export function planOf(start, steps, method) {
  const stages = [{ title: null, end: steps.length, followed: [], fixed: [] }];
  return { start, steps, stages, optimal: false, stopped: null, wish: { method } };
}

/**
 * Puts a solution in the player.
 * @param {Solution} solution
 * @param {Plan["wish"]} wish
 */
export const follow = (solution, wish) =>
  show(solution.start, {
    plan: { ...solution, wish },
    tab: state.tab === "paint" ? "solve" : state.tab,
    numbers: state.numbers || wish.method === "sifting",
  });

/**
 * Puts moves in the player. Anything else is refused, and the cube stays as it is.
 * @param {string} text
 * @returns {Promise<import("./types.js").Applied>}
 */
export async function stepThrough(text) {
  const applied = await api.apply(state.view.cube, text);
  if (!applied.steps?.length) {
    const why = applied.steps === null ? "these are too many moves" : "there are no moves here";
    const message = `${why} to step through, so the cube is unchanged`;
    throw new api.ApiError({
      kind: "limit",
      message,
      text: message,
      help: ["`Apply` shows the result at once"],
    });
  }
  await follow(planOf(state.view, applied.steps, "typed"), { method: "typed" });
  return applied;
}

/** @param {string} cube */
export const load = (cube) => enqueue(async () => show(await api.view(cube)));

/** @param {number} [size] */
export const reset = (size) =>
  enqueue(async () => show(await api.view((await api.layout(size ?? state.view.size)).solved)));

export const scramble = () =>
  enqueue(async () => {
    const { moves, view } = await api.scramble(state.view.size);
    await show(view, { notice: { text: "From solved, with white up and green in front:", moves } });
  });

/**
 * @param {number[]} facelets
 * @param {string | null} colour
 */
export const paint = (facelets, colour) =>
  enqueue(async () => show(await api.paint(state.view.cube, facelets, colour)));

/** Takes the colour from all stickers but the centres, and starts the painting at the first face. */
export function clear() {
  const around = state.layout.faces.flatMap((face) =>
    face.facelets.filter((f) => f !== face.centre),
  );
  update({ tab: "paint", face: 0, brush: state.brush || "W" });
  return paint(around, null);
}
