// An impossible cube: what is wrong, the law that it breaks, and repairs on one click.

import { load } from "./actions.js";
import { button, byId, make, reveal, sentence } from "./dom.js";
import { state, update, watch } from "./store.js";

/** @import { Repair } from "./types.js" */

/**
 * @param {Repair} repair
 * @param {number} rank From 0 for the likeliest.
 */
function offer({ description, facelets, cube }, rank) {
  const id = `repair-${rank}`;
  const mend = async () => {
    await load(cube);
    if (state.view.cube !== cube) return;
    update({ notice: { text: `repaired: ${description}` } });
    byId(state.tab === "paint" ? "solve-painted" : `tab-${state.tab}`).focus();
  };
  const attributes = { class: rank ? "" : "primary", "aria-describedby": id };
  const text = make("span", { id }, ...sentence(description));
  const item = make("li", {}, text, button(attributes, mend, "Repair"));
  for (const start of ["pointerenter", "focusin"]) {
    item.addEventListener(start, () => update({ spotlight: facelets }));
  }
  for (const end of ["pointerleave", "focusout"]) {
    item.addEventListener(end, () => update({ spotlight: [] }));
  }
  return item;
}

function draw() {
  const { fault } = state.view;
  byId("fault").hidden = !fault;
  if (!fault) return;
  const [likeliest, ...others] = fault.repairs.map(offer);
  const advice = likeliest ? fault.help : ["no small change mends it: compare each face again"];
  byId("fault-message").replaceChildren(...sentence(fault.message));
  byId("fault-help").replaceChildren(...advice.flatMap((help) => [...sentence(help), " "]));
  byId("fault-law").replaceChildren(...sentence(`the law: ${fault.law}`));
  byId("repair").replaceChildren(...(likeliest ? [likeliest] : []));
  byId("other-repairs").replaceChildren(...others);
  byId("more-repairs").hidden = others.length === 0;
}

export function mountFault() {
  watch(["view"], draw);
  // Painting over a finished cube passes through faults, which must not scroll the painter away.
  let wasUnfinished = false;
  watch(["view"], () => {
    if (state.tab !== "paint" || wasUnfinished) reveal("fault");
    wasUnfinished = state.view.blanks > 0;
  });
  // What was pointed out belongs to the cube before.
  watch(["view", "tab"], () => state.spotlight.length && update({ spotlight: [] }));
}
