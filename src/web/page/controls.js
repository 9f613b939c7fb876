// The controls round the cube: size, tabs, toolbar, turn buttons, the box for text, and the notice.

import {
  apply,
  follow,
  moments,
  planOf,
  redo,
  reset,
  scramble,
  show,
  turn,
  undo,
} from "./actions.js";
import * as api from "./api.js";
import {
  button,
  byId,
  counted,
  enable,
  make,
  onClick,
  reveal,
  roam,
  sentence,
  setTabStop,
  write,
} from "./dom.js";
import { focusPlayer } from "./player.js";
import { enqueue, state, update, watch } from "./store.js";

/** @import { Failure } from "./types.js" */

const tabs = [...byId("tabs").querySelectorAll("button")];

export const TABS = tabs.map((tab) => tab.value);

function mountTabs() {
  roam(byId("tabs"), { press: true });
  for (const tab of tabs) tab.addEventListener("click", () => update({ tab: tab.value }));
  watch(["tab"], () => {
    document.body.dataset.tab = state.tab;
    for (const tab of tabs) {
      tab.ariaSelected = String(tab.value === state.tab);
      byId(`panel-${tab.value}`).hidden = tab.value !== state.tab;
    }
    setTabStop(byId("tabs"), byId(`tab-${state.tab}`));
  });
}

function mountToolbar() {
  onClick("undo", undo);
  onClick("redo", redo);
  onClick("scramble", scramble);
  onClick("reset", () => reset());
  for (const option of /** @type {const} */ (["letters", "numbers"])) {
    onClick(option, () => update({ [option]: !state[option] }));
    watch([option], () => void (byId(option).ariaPressed = String(state[option])));
  }
  onClick("flat", () => {
    byId("flat").ariaPressed = String(byId("stage").classList.toggle("flat"));
  });
  for (const size of byId("sizes").querySelectorAll("button")) {
    const isShown = () => Number(size.value) === state.view.size;
    size.addEventListener("click", () => isShown() || reset(Number(size.value)));
    watch(["view"], () => void (size.ariaPressed = String(isShown())));
  }
  watch(["view", "plan"], () => {
    enable("undo", moments.past.length > 0);
    enable("redo", moments.future.length > 0);
    const { solved, blanks, fault } = state.view;
    const verdict = solved ? "Solved" : fault ? "Impossible" : blanks ? "Unfinished" : "Scrambled";
    write("verdict", verdict);
    byId("verdict").className = verdict.toLowerCase();
  });
}

function mountTurns() {
  const pad = byId("turns");
  const faceTurns = () => state.layout.turns.filter((each) => each.face);
  roam(pad, { columns: () => faceTurns().length });
  watch(["layout"], () => {
    const rows = faceTurns()[0].forms.map((_, form) => faceTurns().map(({ forms }) => forms[form]));
    const buttons = rows
      .flat()
      .map(({ name, words }) =>
        button({ title: words, "aria-label": `${name}: ${words}` }, () => turn(name), name),
      );
    pad.replaceChildren(...buttons);
    setTabStop(pad, null);
    write(
      "turn-keys",
      state.layout.turns.map(({ forms }) => forms[0].name.toUpperCase()).join(" "),
    );
  });
}

/**
 * @param {Failure} failure
 * @returns {(Node | string)[]} An error with a place keeps the terminal's lines that point at it.
 */
function explain({ message, help = [], line, text }) {
  if (line) return [make("pre", {}, text)];
  // Hints about options are for the command line.
  const hints = help.filter((hint) => !/(^| )--?[a-z]/.test(hint));
  return [message, ...hints].flatMap((part) => [...sentence(part), " "]);
}

/**
 * @param {string} text
 * @returns {Promise<import("./types.js").Applied>} Moves go to the player and are not yet made.
 */
async function stepThrough(text) {
  const applied = await api.apply(state.view.cube, text);
  if (!applied.steps?.length) {
    await show(applied.view);
    return { ...applied, notes: ["there are no moves to step through, or too many"] };
  }
  await follow(planOf(state.view, applied.steps, "typed"), { method: "typed" });
  focusPlayer();
  return applied;
}

function mountTextBox() {
  const [box, result] = [byId("text", HTMLTextAreaElement), byId("text-result")];
  /** @param {typeof apply} use */
  const submit = (use, text = box.value) =>
    enqueue(async () => {
      if (!text.trim()) return box.focus();
      try {
        const { read, moves, notes, view } = await use(text);
        const what = read === "stickers" ? counted(view.colours.length, "sticker") : `the ${read}`;
        const said = [
          `read ${moves ? `\`${moves}\`` : moves === "" ? "no moves" : what}`,
          ...notes,
        ];
        result.replaceChildren(...said.flatMap((part) => [...sentence(part), " "]));
        box.ariaInvalid = "false";
        reveal("stage", "fault");
      } catch (error) {
        result.replaceChildren(...explain(api.failureOf(error)));
        box.ariaInvalid = "true";
      }
    });
  onClick("apply", () => submit(apply));
  onClick("step-through", () => submit(stepThrough));
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    submit(apply);
  });
  box.addEventListener("input", () => {
    result.replaceChildren();
    box.ariaInvalid = "false";
  });
}

function drawNotice() {
  const { notice } = state;
  const element = byId("notice");
  element.classList.toggle("error", notice !== null && "kind" in notice);
  if (!notice) element.replaceChildren();
  else if ("kind" in notice) element.replaceChildren(...explain(notice));
  else if (notice.moves === undefined) element.replaceChildren(...sentence(notice.text));
  else element.replaceChildren(`${notice.text} `, make("code", {}, notice.moves));
}

export function mountControls() {
  mountTabs();
  mountToolbar();
  mountTurns();
  mountTextBox();
  watch(["notice"], drawNotice);
}
