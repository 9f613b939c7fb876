// The Group tab: the cube shown, as a permutation of its stickers.

import { button, byId, capitalised, make, roam, setTabStop, write } from "./dom.js";
import { state, update, watch } from "./store.js";

/** @param {number[]} cycle */
function chip(cycle) {
  const light = () => update({ spotlight: cycle });
  const element = button({}, light, `(${cycle.map((facelet) => facelet + 1)})`);
  for (const start of ["pointerenter", "focus"]) element.addEventListener(start, light);
  for (const end of ["pointerleave", "blur"]) {
    element.addEventListener(end, () => update({ spotlight: [] }));
  }
  return element;
}

function draw() {
  const { element, colours } = state.view;
  byId("element").hidden = !element;
  byId("no-element").hidden = element !== null;
  if (!element) return;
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
}
