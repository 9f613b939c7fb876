// The cube in three dimensions: a box for each small cube, placed and turned by CSS transforms.

import { byId, isStill, make } from "./dom.js";
import { state } from "./store.js";

/** @import { Face, Step, Vector } from "./types.js" */

/** @type {(vector: Vector) => number[]} The same vector in CSS, whose y points down. */
const onScreen = ([x, y, z]) => [x, -y, z];

/** @type {HTMLElement[]} For each facelet, the box that carries it. */
let boxes = [];

/** @type {(vector: Vector) => string} The name of the axis that the vector lies on. */
const axisOf = (vector) => "xyz"[vector.findIndex(Boolean)];

/** @param {Face} face */
function wall(face) {
  const element = make("div", { class: `wall ${axisOf(face.normal)}` });
  const axes = [face.right, face.down, face.normal].map((axis) => [...onScreen(axis), 0]);
  element.style.transform = `matrix3d(${axes}, 0, 0, 0, 1) translateZ(var(--half))`;
  return element;
}

/** @param {(facelet: number) => HTMLElement} sticker Makes a facelet's sticker. */
export function buildSolid(sticker) {
  const { size, faces, facelets } = state.layout;
  /** @type {Map<string, HTMLElement>} */
  const byPlace = new Map();
  boxes = facelets.map(({ cubie }) => {
    const place = onScreen(cubie)
      .map((part) => `calc(${part} * var(--half))`)
      .join();
    const box = byPlace.get(place) ?? make("div", { class: "box" }, ...faces.map(wall));
    box.style.transform = `translate3d(${place})`;
    byPlace.set(place, box);
    return box;
  });
  faces.forEach((face, side) => {
    for (const facelet of face.facelets) boxes[facelet].children[side].append(sticker(facelet));
  });
  document.body.style.setProperty("--size", String(size));
  byId("solid").replaceChildren(...byPlace.values());
}

/**
 * Shows a step's layers turning, and puts them back: the caller then shows the new colours.
 * @param {Step} step
 * @param {number} milliseconds For a quarter turn.
 * @param {1 | -1} [direction]
 */
export async function animate(step, milliseconds, direction = 1) {
  if (isStill() || document.hidden) return;
  const axis = onScreen(step.axis).join(" ");
  const rotate = [0, 90 * step.quarters * direction].map((angle) => `${axis} ${angle}deg`);
  const duration = milliseconds * Math.sqrt(Math.abs(step.quarters));
  const turning = new Set(step.facelets.map((facelet) => boxes[facelet]));
  byId("solid").className = axisOf(step.axis);
  const animations = [...turning].map((box) =>
    box.animate({ rotate }, { duration, easing: "ease-in-out" }),
  );
  await Promise.allSettled(animations.map((animation) => animation.finished));
  byId("solid").className = "";
}
