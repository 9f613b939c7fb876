// Small helpers for finding, making and wording elements.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new TypeError(`the page has no #${id}`);
  return /** @type {T} */ (element);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {(Node | string)[]} children Strings stay text.
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @param {Record<string, string>} attributes
 * @param {() => void} action
 * @param {(Node | string)[]} children
 */
export function button(attributes, action, ...children) {
  const element = make("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

/** @type {(id: string, action: () => void) => void} */
export const onClick = (id, action) => byId(id).addEventListener("click", () => action());

/**
 * Marks a button as usable or not. Unlike `disabled`, this leaves it the keyboard's focus, so its
 * action must bear being called in vain.
 * @param {string} id
 * @param {boolean} usable
 */
export function enable(id, usable) {
  byId(id).ariaDisabled = String(!usable);
}

/**
 * Sets text only if it differs, since a screen reader may read out each change.
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @type {(text: string) => string} */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * One of the library's messages as a sentence, with its `quotations` in bold.
 * @param {string} message
 * @returns {(Node | string)[]}
 */
export function sentence(message) {
  const parts = `${capitalised(message)}${/[.?]$/.test(message) ? "" : "."}`.split("`");
  if (parts[0] === "") parts[1] = capitalised(parts[1]);
  return parts.map((part, place) => (place % 2 ? make("b", {}, part) : part));
}

/**
 * Text in which a long cycle can wrap after its commas, so that no number is broken in two.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function wrappable(text) {
  const parts = text.split(/(\(\d[\d,]*)/);
  const wrap = (/** @type {string} */ cycle) =>
    (cycle.match(/[^,]+,?|,/g) ?? []).flatMap((point) =>
      point.endsWith(",") ? [point, make("wbr")] : [point],
    );
  return parts.flatMap((part, place) => (place % 2 ? wrap(part) : [part]));
}

/**
 * An error for people. Its place is marked in the text itself, so the mark stays there when lines wrap.
 * @param {import("./types.js").Failure} failure
 * @returns {HTMLElement}
 */
export function explain({ message, help = [], line = 1, excerpt }) {
  // Hints about options are for the command line.
  const hints = help.filter((hint) => !/(^| )--?[a-z]/.test(hint));
  /** @type {HTMLElement[]} */
  const [first, ...rest] = [message, ...hints].map((part) => make("p", {}, ...sentence(part)));
  if (excerpt) {
    const [before, fault, after] = excerpt;
    const mark = make("mark", {}, make("span", { "aria-hidden": "true" }, "^"), fault || " ");
    const number = line > 1 ? `Line ${line}: ` : "";
    rest.unshift(make("pre", {}, number, ...wrappable(before), mark, ...wrappable(after)));
  }
  return make("div", { class: "error" }, first, ...rest);
}

/**
 * Lets Tab stop at only `chosen` of the buttons in `group`.
 * @param {HTMLElement} group
 * @param {Element | null | undefined} chosen The first, if there is none.
 */
export function setTabStop(group, chosen) {
  const buttons = [...group.querySelectorAll("button")];
  for (const each of buttons) each.tabIndex = each === (chosen ?? buttons[0]) ? 0 : -1;
}

/**
 * Lets the arrow keys, Home and End move the focus among the buttons in `group`.
 * @param {HTMLElement} group
 * @param {{columns?: () => number, press?: boolean}} [options] `press` also presses the button.
 */
export function roam(group, { columns = () => 1, press = false } = {}) {
  group.addEventListener("keydown", (event) => {
    const buttons = [...group.querySelectorAll("button")].filter((each) => each.offsetParent);
    const from = buttons.findIndex((each) => each === event.target);
    /** @type {Record<string, number | undefined>} */
    const moves = {
      ArrowLeft: from - 1,
      ArrowRight: from + 1,
      ArrowUp: from - columns(),
      ArrowDown: from + columns(),
      Home: 0,
      End: -1,
    };
    const to = moves[event.key];
    if (to === undefined || from < 0 || event.altKey || event.metaKey) return;
    event.preventDefault();
    const next = buttons.at(to % buttons.length);
    setTabStop(group, next);
    next?.focus();
    if (press) next?.click();
  });
}

/**
 * Scrolls as little as will show these elements, or as many of the last ones as fit.
 * @param {string[]} ids
 */
export function reveal(...ids) {
  for (const id of ids) byId(id).scrollIntoView({ block: "nearest" });
}

/** Whether the user has asked for no animations. */
export const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
