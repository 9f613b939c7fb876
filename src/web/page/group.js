// The Group tab: the cube shown, as a permutation of its stickers.

import { button, byId, capitalised, make, roam, setTabStop, wrappable, write } from "./dom.js";
import { state, update, watch } from "./store.js";

/** @param {number[]} cycle */
function chip(cycle) {
  const light = () => update({ spotlight: cycle });
  const element = button(
    {},
    light,
    make("span", {}, ...wrappable(`(${cycle.map((facelet) => facelet + 1)})`)),
  );
  for (const start of ["pointerenter", "focus"]) element.addEventListener(start, light);
  for (const end of ["pointerleave", "blur"]) {
    element.addEventListener(end, () => update({ spotlight: [] }));
  }
  return element;
}

function draw() {
  const { element, colours, cube, solvable } = state.view;
  byId("element").hidden = !element;
  byId("no-element").hidden = element !== null;
  const why = solvable
    ? "A cube of this size has stickers that look alike, so its colours are many elements of its group. The console's cube is one of them."
    : "Only a cube that can be solved is an element of the cube's group.";
  write("no-element", why);
  if (!element) return;
  // A dash and the colour scheme end the text of a cube whose frame has moved.
  byId("regripped").hidden = !cube.includes("-");
  write("order", element.order);
  write("parity", element.sign > 0 ? "even" : "odd");
  write("moved", `${element.cycles.flat().length} of ${colours.length}`);
  const cycles = element.cycles.length ? element.cycles.map(chip) : ["(), the identity"];
  byId("cycles").replaceChildren(...cycles);
  setTabStop(byId("cycles"), null);
  const pieces = element.pieces.length ? element.pieces : ["every piece is at home"];
  byId("pieces").replaceChildren(...pieces.map((phrase) => make("li", {}, capitalised(phrase))));
}

export function mountGroup() {
  roam(byId("cycles"));
  watch(["view"], draw);
  // What was pointed out belongs to the cube before.
  watch(["view", "tab"], () => state.spotlight.length && update({ spotlight: [] }));
}
