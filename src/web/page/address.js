// The address holds the cube, the player and the choice of tab and labels, after its #.

import { moments, planOf, show } from "./actions.js";
import * as api from "./api.js";
import { offerProgram } from "./console.js";
import { TABS } from "./controls.js";
import { reveal } from "./dom.js";
import { viewAt } from "./playback.js";
import { enqueue, state, update, watch } from "./store.js";

/** @import { Plan, View } from "./types.js" */

/** These give the same plan each time, with marks that its moves alone would not bring back. */
const REPEATABLE = ["beginner", "cross", "sifting"];
const USUAL_SIZE = 3;

function record() {
  const { view, plan, position, tab, letters, numbers } = state;
  const fields = {
    cube: (plan?.start ?? view).cube,
    ...plan?.wish,
    moves:
      !REPEATABLE.includes(plan?.wish.method ?? "") && plan?.steps.map((s) => s.name).join("_"),
    step: position,
    tab: tab !== "solve" && tab,
    letters: Number(letters),
    numbers: Number(numbers),
  };
  const given = Object.entries(fields).filter(([, value]) => value);
  const hash = `#${given.map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`).join("&")}`;
  try {
    if (hash !== location.hash) history.replaceState(null, "", hash);
  } catch {
    // Safari refuses after 100 changes in a few seconds. A later change makes up for this one.
  }
}

/**
 * @param {URLSearchParams} fields
 * @param {View} start
 * @returns {Promise<Plan | null>}
 */
async function planIn(fields, start) {
  const method = fields.get("method") ?? "typed";
  if (REPEATABLE.includes(method)) {
    const wish = { method, colour: fields.get("colour") ?? undefined };
    const unwatched = { signal: new AbortController().signal, onProgress() {} };
    return { ...(await api.solve(start.cube, wish, unwatched)), wish };
  }
  const moves = fields.get("moves")?.replaceAll("_", " ");
  const steps = moves ? (await api.apply(start.cube, moves)).steps : null;
  return steps ? planOf(start, steps, method) : null;
}

/** Shows what the address holds. Of a damaged one it shows what it can, and says so. */
export async function restore() {
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @type {import("./store.js").State["notice"]} */
  let notice = null;
  const excuse = (/** @type {unknown} */ error) => {
    const { kind, message } = api.failureOf(error);
    notice = { kind, message: `the link cannot be read: ${message}`, text: message };
    return null;
  };
  const cube = fields.get("cube");
  const linked = cube ? await api.view(cube).catch(excuse) : null;
  const start = linked ?? (await api.view((await api.layout(USUAL_SIZE)).solved));
  const plan = notice ? null : await planIn(fields, start).catch(excuse);
  const position = Math.max(
    0,
    Math.min(parseInt(fields.get("step") ?? "") || 0, plan?.steps.length ?? 0),
  );
  const view = plan ? viewAt(plan, position) : start;
  // A link that is opened in the page is a change like any other, which can be undone.
  const isFirst = !state.view;
  if (isFirst) update({ layout: await api.layout(view.size), view });
  await show(view, {
    plan,
    position,
    tab:
      TABS.find((tab) => tab === fields.get("tab")) ??
      (fields.has("program") ? "console" : "solve"),
    letters: fields.has("letters"),
    numbers: fields.has("numbers"),
    notice,
  });
  if (isFirst) moments.past = [];
  reveal("fault");
  offerProgram(fields.get("program"));
}

export function mountAddress() {
  watch(["view", "plan", "position", "tab", "letters", "numbers"], record);
  addEventListener("hashchange", () => enqueue(restore));
}
