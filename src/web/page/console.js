// The Console tab: the REPL's language, in which `cube` is the cube shown.

import { show } from "./actions.js";
import * as api from "./api.js";
import { byId, make, onClick } from "./dom.js";
import { enqueue, state } from "./store.js";

/** Entries that stay in the log. */
const KEPT = 100;

const input = byId("program", HTMLInputElement);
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
  const errorLine = (/** @type {string} */ text) => make("pre", { class: "error" }, text);
  /** @type {string[]} */
  let notes = [];
  try {
    const { html, failure, view } = await api.run(state.view.cube, program, session, {
      signal,
      onProgress: (progress) => void (notes = progress.notes),
    });
    if (view) await enqueue(() => show(view));
    const output = make("div");
    // The library has escaped all text in it.
    output.innerHTML = html;
    const asides = notes.map((note) => make("p", { class: "aside" }, `note: ${note}`));
    return [...asides, output, ...(failure ? [errorLine(failure.text)] : [])];
  } catch (error) {
    return [errorLine(api.failureOf(error).text)];
  }
}

/** @param {string} program */
async function run(program) {
  if (running || !program.trim()) return;
  running = new AbortController();
  recalled = entered.push(program);
  input.value = "";
  const entry = make("div", { class: "entry" }, make("p", { class: "typed" }, program));
  log.append(entry);
  if (log.children.length > KEPT) log.firstElementChild?.remove();
  log.scrollTop = entry.offsetTop;
  byId("running").hidden = false;
  await enqueue(() => {});
  entry.append(...(await evaluate(program, running.signal)));
  log.scrollTop = entry.offsetTop;
  if (document.activeElement === byId("stop")) input.focus();
  byId("running").hidden = true;
  running = null;
}

/** @param {KeyboardEvent} event */
function recall(event) {
  const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!by) return;
  event.preventDefault();
  recalled = Math.max(0, Math.min(entered.length, recalled + by));
  input.value = entered[recalled] ?? "";
}

export function mountConsole() {
  byId("prompt").addEventListener("submit", (event) => {
    event.preventDefault();
    run(input.value);
  });
  input.addEventListener("keydown", recall);
  onClick("stop", () => running?.abort());
  for (const example of byId("examples").querySelectorAll("button")) {
    example.addEventListener("click", () => run(example.textContent));
  }
}
