// The user's choices that the address does not hold. The browser keeps them for the next visit.

import { state, update, watch } from "./store.js";

const NAME = "cubesift settings";
const KEPT = /** @type {const} */ (["face", "brush", "flat", "crossColour"]);

const inputs = [...document.querySelectorAll("input")].filter((input) => "kept" in input.dataset);

/** @type {(input: HTMLInputElement) => string} */
const nameOf = (input) => input.id || `${input.name} ${input.value}`;

/** @type {(input: HTMLInputElement) => "checked" | "value"} */
const propertyOf = ({ type }) => (type === "checkbox" || type === "radio" ? "checked" : "value");

function save() {
  const chosen = [
    ...inputs.map((input) => [nameOf(input), input[propertyOf(input)]]),
    ...KEPT.map((key) => [key, state[key]]),
  ];
  try {
    localStorage.setItem(NAME, JSON.stringify(Object.fromEntries(chosen)));
  } catch {
    // The browser may forbid storage. The settings then last until the page is closed.
  }
}

/** @returns {Record<string, unknown>} */
function load() {
  try {
    return JSON.parse(localStorage.getItem(NAME) ?? "{}");
  } catch {
    return {};
  }
}

/** Call this before all that reads the settings. */
export function mountSettings() {
  const saved = load();
  for (const input of inputs.filter((each) => nameOf(each) in saved)) {
    Object.assign(input, { [propertyOf(input)]: saved[nameOf(input)] });
  }
  update(Object.fromEntries(KEPT.filter((key) => key in saved).map((key) => [key, saved[key]])));
  document.addEventListener("input", save);
  watch([...KEPT], save);
}
