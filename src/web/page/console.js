// The Console tab: the REPL's language, in which `cube` is the cube shown.

import { show } from "./actions.js";
import * as api from "./api.js";
import { byId, explain, make, onClick, reveal, wrappable } from "./dom.js";
import { enqueue, state } from "./store.js";

/** Entries that stay in the log. */
const KEPT = 100;
const PROMPT_ROWS = 8;

const input = byId("program", HTMLTextAreaElement);
const log = byId("log");
/** Names this page's variables on the server. */
const session = crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @type {string[]} */
const entered = [];
let recalled = 0;
/** @type {AbortController | null} */
let running = null;

/**
 * @param {string} program
 * @param {AbortSignal} signal
 * @returns {Promise<HTMLElement[]>} What it printed.
 */
async function evaluate(program, signal) {
  const { cube } = state.view;
  /** @type {string[]} */
  let notes = [];
  try {
    const { html, failure, view } = await api.run(cube, program, session, {
      signal,
      onProgress: (progress) => void (notes = progress.notes),
    });
    const text =
      "the program set `cube`, in place of the turns made while it ran; Undo brings them back";
    if (view)
      await enqueue(() => show(view, { notice: state.view.cube === cube ? null : { text } }));
    const output = make("div");
    // The library has escaped all text in it.
    output.innerHTML = html;
    for (const leaf of output.querySelectorAll(":is(div, span, td):not(:has(*))")) {
      leaf.replaceChildren(...wrappable(leaf.textContent));
    }
    const asides = notes.map((note) => make("p", { class: "aside" }, `note: ${note}`));
    return [...asides, output, ...(failure ? [explain(failure)] : [])];
  } catch (error) {
    return [explain(api.failureOf(error))];
  }
}

/** @param {string} program */
async function run(program) {
  input.focus({ preventScroll: true });
  if (running || !program.trim()) return;
  running = new AbortController();
  recalled = entered.push(program);
  if (program === input.value) offerProgram("");
  const entry = make(
    "div",
    { class: "entry" },
    make("p", { class: "typed" }, ...wrappable(program)),
  );
  log.append(entry);
  if (log.children.length > KEPT) log.firstElementChild?.remove();
  log.scrollTop = entry.offsetTop;
  byId("running").hidden = false;
  await enqueue(() => {});
  entry.append(...(await evaluate(program, running.signal)));
  log.scrollTop = entry.offsetTop;
  if (document.activeElement === byId("stop")) input.focus();
  byId("running").hidden = true;
  if (document.activeElement === input) reveal("prompt", "log");
  running = null;
}

/** Gives the prompt a row for each of its lines. */
function fitPrompt() {
  input.rows = Math.min(input.value.split("\n").length, PROMPT_ROWS);
}

/** @param {string | null} program What to put in the prompt, if anything. It is not run. */
export function offerProgram(program) {
  if (program !== null) input.value = program;
  fitPrompt();
}

/**
 * Enter runs, and with Shift starts a line. An arrow that would leave the text recalls another.
 * @param {KeyboardEvent} event
 */
function onKey(event) {
  const { value, selectionStart } = input;
  const beyond = {
    ArrowUp: value.slice(0, selectionStart),
    ArrowDown: value.slice(selectionStart),
  }[event.key];
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    run(value);
  } else if (beyond?.includes("\n") === false) {
    event.preventDefault();
    recalled = Math.max(0, Math.min(entered.length, recalled + (event.key === "ArrowUp" ? -1 : 1)));
    offerProgram(entered[recalled] ?? "");
  }
}

export function mountConsole() {
  byId("prompt").addEventListener("submit", (event) => {
    event.preventDefault();
    run(input.value);
  });
  input.addEventListener("keydown", onKey);
  input.addEventListener("input", fitPrompt);
  onClick("stop", () => running?.abort());
  for (const example of byId("examples").querySelectorAll("button")) {
    example.addEventListener("click", () => run(example.textContent));
  }
}
