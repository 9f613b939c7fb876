// The controls round the cube: size, tabs, toolbar, turn buttons and the notice.

import { moments, redo, reset, scramble, turn, undo } from "./actions.js";
import {
  button,
  byId,
  enable,
  explain,
  make,
  onClick,
  reveal,
  roam,
  sentence,
  setTabStop,
  write,
} from "./dom.js";
import { state, update, watch } from "./store.js";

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
  for (const option of /** @type {const} */ (["letters", "numbers", "flat"])) {
    onClick(option, () => update({ [option]: !state[option] }));
    watch([option], () => void (byId(option).ariaPressed = String(state[option])));
  }
  watch(["flat"], () => void byId("stage").classList.toggle("flat", state.flat));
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

function drawNotice() {
  const { notice } = state;
  const element = byId("notice");
  if (!notice) element.replaceChildren();
  else if ("kind" in notice) element.replaceChildren(explain(notice));
  else if (notice.moves === undefined) element.replaceChildren(...sentence(notice.text));
  else element.replaceChildren(`${notice.text} `, make("code", {}, notice.moves));
  if (notice) reveal("notice");
}

export function mountControls() {
  mountTabs();
  mountToolbar();
  mountTurns();
  watch(["notice"], drawNotice);
}
