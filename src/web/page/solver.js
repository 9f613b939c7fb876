// The Solve tab, and the search that runs in the background while the page goes on.

import { follow } from "./actions.js";
import * as api from "./api.js";
import { byId, capitalised, counted, enable, make, onClick, write } from "./dom.js";
import { focusPlayer } from "./player.js";
import { colourName, enqueue, state, update, watch } from "./store.js";

/** @import { Progress, Solution, Wish } from "./types.js" */

const form = byId("methods", HTMLFormElement);
const crossColour = byId("cross-colour", HTMLSelectElement);

/** @type {{cube: string, controller: AbortController} | null} The search under way. */
let search = null;
/** @type {{solution: Solution, wish: Wish} | null} What a search had found when it was stopped. */
let bestSoFar = null;

/** @returns {Wish} */
function chosenWish() {
  const method = String(new FormData(form).get("method"));
  return method === "cross" ? { method, colour: crossColour.value } : { method };
}

function draw() {
  const { element, solved, blanks } = state.view;
  const ready = element !== null && !solved;
  for (const id of ["solve", "sift"]) enable(id, ready && !search);
  byId("working").hidden = !search;
  byId("stopped").hidden = !bestSoFar;
  byId("invitation").hidden = !solved || state.plan !== null;
  const unfinished = blanks ? `Paint the last ${counted(blanks, "sticker")} first.` : "";
  write("unready", solved ? "This cube is solved." : unfinished);
}

function offerCrosses() {
  const { layout, view } = state;
  const centres = new Set(layout.faces.map((face) => view.colours[face.centre ?? -1]));
  const letters = layout.colours.map(({ letter }) => letter).filter((each) => centres.has(each));
  const [cross, chosen] = [byId("cross", HTMLInputElement), crossColour.value];
  crossColour.replaceChildren(
    ...letters.map((value) => make("option", { value }, colourName(value))),
  );
  if (letters.includes(chosen)) crossColour.value = chosen;
  cross.disabled = crossColour.hidden = letters.length === 0;
  if (cross.disabled && cross.checked) form.reset();
}

/**
 * @param {Progress} progress
 * @param {number} since
 */
function report({ task, fraction }, since) {
  const seconds = Math.floor((performance.now() - since) / 1000);
  const done = fraction === null ? "" : ` (${Math.floor(100 * fraction)}% of this step)`;
  write("task", task ? capitalised(task) + done : "Searching");
  write("elapsed", `${seconds} s`);
}

/**
 * @param {Solution} solution
 * @param {Wish} wish
 */
async function accept(solution, wish) {
  await follow(solution, wish);
  // A search that ends while the user is typing leaves them to it.
  if (!document.activeElement?.matches("textarea, input[type=text]")) focusPlayer();
}

/**
 * Searches for the cube that is shown once all earlier changes are made.
 * @param {Wish} [wish]
 */
export async function solve(wish = chosenWish()) {
  await enqueue(() => update({ playing: false }));
  if (search || !state.view.element || state.view.solved) return;
  const [cube, controller, since] = [state.view.cube, new AbortController(), performance.now()];
  const { signal } = controller;
  [search, bestSoFar] = [{ cube, controller }, null];
  update({ notice: null });
  report({ task: null, fraction: null, notes: [] }, since);
  draw();
  byId("cancel").focus();
  try {
    const solution = await api.solve(cube, wish, { signal, onProgress: (p) => report(p, since) });
    await enqueue(async () => {
      if (state.view.cube !== cube) return;
      if (!solution.stopped && !signal.aborted) return accept(solution, wish);
      bestSoFar = { solution, wish };
      write(
        "stopped-why",
        signal.aborted ? "Cancelled." : `${capitalised(solution.stopped?.message ?? "")}.`,
      );
      write("use-best", `Use the best so far: ${counted(solution.steps.length, "move")}`);
    });
  } catch (error) {
    const failure = api.failureOf(error);
    update({ notice: signal.aborted ? { text: "Cancelled" } : failure });
  } finally {
    const hadFocus = document.activeElement === byId("cancel");
    search = null;
    draw();
    if (hadFocus) byId(bestSoFar ? "use-best" : `tab-${state.tab}`).focus();
  }
}

export function mountSolver() {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    solve();
  });
  crossColour.addEventListener("change", () => byId("cross").click());
  onClick("sift", () => solve({ method: "sifting" }));
  onClick("cancel", () => search?.controller.abort());
  onClick("use-best", () =>
    enqueue(() => (bestSoFar ? accept(bestSoFar.solution, bestSoFar.wish) : undefined)),
  );
  watch(["view", "plan"], () => {
    if (search?.cube !== state.view.cube) search?.controller.abort();
    bestSoFar = null;
    draw();
    offerCrosses();
  });
}
