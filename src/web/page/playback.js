// Moving through a plan: by single steps, by jumps, or on its own.

import { animate } from "./solid.js";
import { enqueue, isBehind, state, update } from "./store.js";

/** @import { Plan, View } from "./types.js" */

/** For each speed, the milliseconds of a turn and of the rest after it. */
const SPEEDS = [
  { name: "very slow", turn: 1200, rest: 3300 },
  { name: "slow", turn: 800, rest: 1900 },
  { name: "steady", turn: 500, rest: 900 },
  { name: "quick", turn: 280, rest: 250 },
  { name: "fast", turn: 130, rest: 40 },
];

let speed = SPEEDS[2];
/** Counts the starts of playing, so that a run that was paused does not join in a later one. */
let runs = 0;

/**
 * @param {number} level From 0.
 * @returns {string} Its name.
 */
export function setSpeed(level) {
  speed = SPEEDS[level];
  return speed.name;
}

/** @type {(plan: Plan, position: number) => View} */
export const viewAt = (plan, position) => plan.steps[position - 1]?.view ?? plan.start;

/** The stage of the next step, or none at the end, and the stickers that earlier ones fixed. */
export function currentStage() {
  const stages = state.plan?.stages ?? [];
  const passed = stages.filter((stage) => stage.end <= state.position);
  return { stage: stages.at(passed.length), fixed: passed.at(-1)?.fixed ?? [] };
}

/** @param {1 | -1} direction */
async function advance(direction) {
  const { plan, position } = state;
  const made = plan?.steps[direction > 0 ? position : position - 1];
  if (!plan || !made) return;
  await animate(made, isBehind() ? 60 : speed.turn, direction);
  const reached = position + direction;
  update({ position: reached, view: viewAt(plan, reached), undone: direction < 0 });
}

export const pause = () => update({ playing: false });

/** @param {1 | -1} direction */
export function step(direction) {
  pause();
  return enqueue(() => advance(direction));
}

/** @param {number} wanted A number of steps from the start. */
export function jump(wanted) {
  pause();
  return enqueue(() => {
    if (!state.plan) return;
    const position = Math.max(0, Math.min(wanted, state.plan.steps.length));
    update({ position, view: viewAt(state.plan, position) });
  });
}

/** @param {number} [end] The position to stop at, if not the last. */
export async function play(end = state.plan?.steps.length ?? 0) {
  const run = ++runs;
  const goesOn = () => state.playing && run === runs;
  update({ playing: true });
  // Only once the steps that wait have been made is it known whether this is the end.
  await enqueue(() => {
    if (goesOn() && state.plan && state.position >= end)
      update({ position: 0, view: state.plan.start });
  });
  while (goesOn() && state.position < end) {
    await enqueue(() => (goesOn() ? advance(1) : undefined));
    if (state.position < end) await new Promise((resume) => setTimeout(resume, speed.rest));
  }
  if (goesOn()) pause();
}

export const playOrPause = () => (state.playing ? pause() : void play());

export function playStage() {
  const { stage } = currentStage();
  if (stage) play(stage.end);
}
