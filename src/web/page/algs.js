// The algorithms for a painted case, in which stickers with no colour do not matter.

import { stepThrough } from "./actions.js";
import * as api from "./api.js";
import { button, byId, counted, explain, make, onClick, reveal, write } from "./dom.js";
import { focusPlayer } from "./player.js";
import { enqueue, state, update, watch } from "./store.js";

/** @import { Algs } from "./types.js" */

const [status, list] = [byId("case-status"), byId("case-algs")];

/** @type {AbortController | null} */
let search = null;
/** The cube that the list is for. */
let listed = "";

/** @param {Algs} found */
function offer({ algs, stopped }) {
  const follow = (/** @type {string} */ moves) =>
    enqueue(async () => {
      update({ view: await api.view(listed) });
      await stepThrough(moves);
      focusPlayer();
    });
  const row = (/** @type {Algs["algs"][0]} */ { moves, length }) =>
    button(
      {},
      () => follow(moves),
      make("code", {}, moves),
      make("span", { class: "aside" }, String(length)),
    );
  list.replaceChildren(...algs.filter(({ moves }) => moves).map(row));
  const cut = stopped ? " The search was cut short; with fewer moves to use, it goes deeper." : "";
  const count = `${counted(algs.length, "algorithm")}, the shortest first.`;
  status.replaceChildren(
    algs[0]?.moves === "" ? "Each painted sticker is on its face already." : count + cut,
  );
}

async function find() {
  if (search) return search.abort();
  const { signal } = (search = new AbortController());
  await enqueue(() => {});
  listed = state.view.cube;
  write("find", "Stop");
  list.replaceChildren();
  status.replaceChildren("Searching");
  const [moves, auf] = ["case-moves", "case-auf"].map((id) => byId(id, HTMLInputElement));
  try {
    offer(await api.algs(listed, moves.value, auf.checked, { signal, onProgress() {} }));
  } catch (error) {
    status.replaceChildren(explain(api.failureOf(error)));
  }
  search = null;
  write("find", "Find");
  forgetIfStale();
  reveal("case-algs", "case-status");
}

/** The list stays while one of its algorithms is followed, and goes when the case changes. */
function forgetIfStale() {
  if (!listed || (state.plan?.start ?? state.view).cube === listed) return;
  search?.abort();
  list.replaceChildren();
  status.replaceChildren("The cube has changed.");
}

export function mountAlgs() {
  write("find", "Find");
  byId("case-form").addEventListener("submit", (event) => {
    event.preventDefault();
    find();
  });
  onClick("rub", () => update({ brush: state.brush ? "" : "W" }));
  watch(["brush"], () => void (byId("rub").ariaPressed = String(!state.brush)));
  watch(["view", "plan"], forgetIfStale);
}
