// The Paint tab: one face at a time, with the way to hold it and a count of each colour.

import { clear, paint } from "./actions.js";
import {
  button,
  byId,
  capitalised,
  counted,
  enable,
  make,
  onClick,
  reveal,
  roam,
  setTabStop,
  write,
} from "./dom.js";
import { chooseWholeSolution, solve } from "./solver.js";
import { asSticker, faceletOf } from "./sticker.js";
import { colourName, state, update, watch } from "./store.js";

/** @import { Colour, Face } from "./types.js" */

const canvas = byId("canvas");
const rare = byId("rare-colours", HTMLInputElement);

const currentFace = () => state.layout.faces[state.face];

/** @type {(face: Face | undefined) => string | null} */
const centreColour = (face) => state.view.colours[face?.centre ?? -1] ?? null;

/** @type {(letter: string | null) => number} */
const count = (letter) => state.view.colours.filter((colour) => colour === letter).length;

/** @param {number} by */
function changeFace(by) {
  const { length } = state.layout.faces;
  update({ face: (state.face + by + length) % length });
}

function build() {
  const { faces, colours } = state.layout;
  const pick = (/** @type {Face} */ face, /** @type {number} */ place) =>
    button({}, () => update({ face: place }), capitalised(face.side));
  byId("faces").replaceChildren(...faces.map(pick));
  const swatch = (/** @type {Colour} */ { letter, name }) =>
    button(
      { "data-colour": letter, title: capitalised(name) },
      () => update({ brush: letter }),
      make("b", {}, letter),
      make("small"),
      make("span", { class: "unseen" }, name),
    );
  byId("palette").replaceChildren(...colours.map(swatch));
}

function buildCanvas() {
  const hadFocus = canvas.contains(document.activeElement);
  const cells = currentFace().facelets.map((f) => asSticker(make("button", { type: "button" }), f));
  canvas.replaceChildren(...cells);
  setTabStop(canvas, cells[0]);
  if (hadFocus) cells[0].focus();
}

function drawFace() {
  const { layout, view } = state;
  const face = currentFace();
  layout.faces.forEach(({ side, facelets }, place) => {
    const pick = byId("faces").children[place];
    const done = facelets.every((facelet) => view.colours[facelet]);
    pick.ariaPressed = String(place === state.face);
    pick.ariaLabel = `${capitalised(side)} face${done ? "" : ", unfinished"}`;
    pick.classList.toggle("unfinished", !done);
  });
  setTabStop(byId("faces"), byId("faces").children[state.face]);

  const around = face.neighbours.map((letter) => layout.faces.find((f) => f.letter === letter));
  around.forEach((neighbour, edge) => {
    const bar = byId("easel").children[edge];
    // Without a centre to go by, the neighbour's stickers along this edge tell the grip.
    const strip = face.centre === null ? face.rim[edge] : [];
    const touching = strip.map((facelet) =>
      make("i", { "data-colour": view.colours[facelet] ?? "" }),
    );
    bar.setAttribute("data-colour", centreColour(neighbour) ?? "");
    bar.replaceChildren(
      make("span", {}, neighbour?.side ?? ""),
      ...(strip.length ? [make("div", { class: "rim" }, ...touching)] : []),
    );
  });
  const [own, above] = [face, around[0]].map(centreColour);
  const check =
    own && above
      ? `The ${colourName(own)} centre faces you, with ${colourName(above)} on top.`
      : face.centre === null && face.rim.flat().some((facelet) => view.colours[facelet])
        ? "The small squares are the stickers just round its edges."
        : `The ${around[0]?.side} face is above it.`;
  byId("hold").replaceChildren(`${face.hold} `, make("b", {}, check));

  face.facelets.forEach((facelet, place) => {
    const suspect = view.fault?.named.includes(facelet) ? ", suspect" : "";
    const colour = colourName(view.colours[facelet]);
    canvas.children[place].ariaLabel = `${layout.facelets[facelet].label}: ${colour}${suspect}`;
  });
}

function drawPalette() {
  const due = currentFace().facelets.length;
  const swatches = byId("palette").querySelectorAll("button");
  state.layout.colours.forEach(({ letter, usual }, place) => {
    const [swatch, used] = [swatches[place], count(letter)];
    swatch.hidden = !(usual || rare.checked || used > 0 || letter === state.brush);
    swatch.ariaPressed = String(letter === state.brush);
    swatch.children[1].textContent = `${used}/${due}`;
    swatch.classList.toggle("surplus", used > due);
  });
  setTabStop(byId("palette"), byId("palette").querySelector("[aria-pressed=true]"));
}

function drawProgress() {
  const { blanks, solvable } = state.view;
  const verdict = solvable ? "This cube can be solved." : "This cube is impossible.";
  write("painted", blanks ? `${counted(blanks, "sticker")} left to paint.` : verdict);
  enable("solve-painted", solvable);
}

/**
 * A colour's letter chooses that colour. On the canvas it also paints and moves on, so that a
 * whole cube can be typed; Backspace rubs out.
 * @param {KeyboardEvent} event
 */
export function typeColour(event) {
  const colour = state.layout.colours.find(({ letter }) => letter === event.key.toUpperCase());
  const facelet = faceletOf(event.target);
  if (colour) update({ brush: colour.letter });
  if (facelet === undefined || !(colour || ["Backspace", "Delete"].includes(event.key))) return;
  event.preventDefault();
  paint([facelet], colour?.letter ?? null);
  const by = colour ? 1 : -Number(event.key === "Backspace");
  const next = canvas.children[currentFace().facelets.indexOf(facelet) + by];
  if (next instanceof HTMLElement) {
    setTabStop(canvas, next);
    next.focus();
  } else if (by > 0 && state.face + 1 < state.layout.faces.length) {
    changeFace(1);
  }
}

/** @param {MouseEvent} event On the canvas, the net or the solid cube. */
function dab(event) {
  const facelet = faceletOf(event.target);
  if (facelet !== undefined && state.tab === "paint") paint([facelet], state.brush || null);
}

export function mountPainter() {
  for (const id of ["canvas", "net", "solid"]) byId(id).addEventListener("click", dab);
  roam(canvas, { columns: () => state.layout.size });
  roam(byId("faces"), { press: true });
  roam(byId("palette"), { press: true });
  rare.addEventListener("change", drawPalette);
  onClick("previous-face", () => changeFace(-1));
  onClick("next-face", () => changeFace(1));
  onClick("clear", clear);
  onClick("start-painting", () => {
    clear();
    byId("tab-paint").focus();
    reveal("tabs", "solve-painted");
  });
  onClick("solve-painted", () => {
    if (!state.view.solvable) return reveal("fault");
    update({ tab: "solve" });
    chooseWholeSolution();
    solve();
  });
  watch(["layout"], build);
  watch(["layout", "face"], buildCanvas);
  watch(["view", "face"], drawFace);
  watch(["view", "brush"], drawPalette);
  watch(["view"], drawProgress);
}
