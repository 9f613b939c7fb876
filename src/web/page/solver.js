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

const methods = [...form.querySelectorAll("input")];
const isOffered = (/** @type {HTMLInputElement} */ method) =>
  !method.closest("fieldset > [hidden]");

/** @returns {Wish} */
function chosenWish() {
  const method = String(new FormData(form).get("method"));
  return method === "cross" ? { method, colour: crossColour.value } : { method };
}

/** Chooses a method that solves the whole cube, unless one is chosen. */
export function chooseWholeSolution() {
  if (chosenWish().method === "cross") methods.find(isOffered)?.click();
}

function draw() {
  const { solvable, solved, blanks } = state.view;
  const ready = solvable && !solved;
  for (const id of ["solve", "sift"]) enable(id, ready && !search);
  byId("working").hidden = !search;
  byId("stopped").hidden = !bestSoFar;
  byId("invitation").hidden = !solved || state.plan !== null;
  const unfinished = blanks ? `Paint the last ${counted(blanks, "sticker")} first.` : "";
  write("unready", solved ? "This cube is solved." : unfinished);
}

function offerMethods() {
  const { layout, view } = state;
  const centres = new Set(layout.faces.map((face) => view.colours[face.centre ?? -1]));
  const letters = layout.colours.map(({ letter }) => letter).filter((each) => centres.has(each));
  crossColour.replaceChildren(
    ...letters.map((value) => make("option", { value }, colourName(value))),
  );
  if (letters.includes(state.crossColour)) crossColour.value = state.crossColour;
  for (const row of form.querySelectorAll("[data-sizes]")) {
    row.toggleAttribute("hidden", !row.getAttribute("data-sizes")?.includes(String(view.size)));
  }
  if (!methods.some((method) => method.checked && isOffered(method)))
    methods.find(isOffered)?.click();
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
  if (search || !state.view.solvable || state.view.solved) return;
  const [cube, controller, since] = [state.view.cube, new AbortController(), performance.now()];
  const { signal } = controller;
  [search, bestSoFar] = [{ cube, controller }, null];
  update({ notice: null });
  report({ task: null, fraction: null, notes: [] }, since);
  draw();
  byId("cancel").focus();
  const why = () =>
    state.view.cube === cube ? "Cancelled." : "The cube changed, so the search was stopped.";
  try {
    const watcher = {
      signal,
      onProgress: (/** @type {Progress} */ progress) => report(progress, since),
    };
    let solution = await api.solve(cube, wish, watcher);
    if (wish.method === "cross" && solution.steps.length === 0) {
      chooseWholeSolution();
      wish = chosenWish();
      solution = await api.solve(cube, wish, watcher);
    }
    await enqueue(async () => {
      const isShown = state.view.cube === cube;
      if (isShown && !solution.stopped && !signal.aborted) return accept(solution, wish);
      bestSoFar = { solution, wish };
      write(
        "stopped-why",
        signal.aborted ? why() : `${capitalised(solution.stopped?.message ?? "")}.`,
      );
      const offer = isShown ? "Use the best so far" : "Go back, with the best so far";
      write("use-best", `${offer}: ${counted(solution.steps.length, "move")}`);
      if (!isShown)
        update({ notice: { text: "the search was for the cube before, and has stopped" } });
    });
  } catch (error) {
    const failure = api.failureOf(error);
    await enqueue(() => update({ notice: signal.aborted ? { text: why() } : failure }));
  } finally {
    const hadFocus = document.activeElement === byId("cancel");
    search = null;
    draw();
    if (hadFocus)
      byId(bestSoFar ? "use-best" : `tab-${state.tab}`).focus({
        preventScroll: state.notice !== null,
      });
  }
}

export function mountSolver() {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    solve();
  });
  crossColour.addEventListener("change", () => {
    update({ crossColour: crossColour.value });
    byId("cross").click();
  });
  onClick("sift", () => solve({ method: "sifting" }));
  onClick("cancel", () => search?.controller.abort());
  onClick("use-best", () =>
    enqueue(() => (bestSoFar ? accept(bestSoFar.solution, bestSoFar.wish) : undefined)),
  );
  watch(["view", "plan"], () => {
    if (search?.cube !== state.view.cube) search?.controller.abort();
    bestSoFar = null;
    draw();
    offerMethods();
  });
}
