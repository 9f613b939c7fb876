// The player: the list of moves, the next one in words, and the buttons that go through them.

import { show } from "./actions.js";
import {
  button,
  byId,
  capitalised,
  counted,
  enable,
  make,
  onClick,
  reveal,
  roam,
  setTabStop,
  write,
} from "./dom.js";
import { currentStage, jump, playOrPause, playStage, setSpeed, step } from "./playback.js";
import { colourName, enqueue, state, update, watch } from "./store.js";

/** @import { Plan, Stage } from "./types.js" */

const list = byId("moves");

/** @param {Plan} plan */
function title({ wish: { method, colour }, steps, optimal }) {
  const names = new Map([
    ["cross", `${capitalised(colourName(colour ?? null))} cross`],
    ["beginner", "Layer by layer"],
    ["sifting", "Level by level"],
    ["typed", "Your moves"],
  ]);
  const proof = optimal && steps.length ? ", the fewest possible" : "";
  const spins = method === "beginner" ? steps.filter(({ name }) => name[0] === "y").length : 0;
  const moves = counted(steps.length - spins, "move");
  const regrips = spins ? `, and ${counted(spins, "turn")} of the whole cube` : "";
  return `${names.get(method) ?? "Solution"}: ${moves}${regrips}${proof}`;
}

/** @param {Plan} plan */
function build(plan) {
  const moves = plan.steps.map(({ name, words }, place) =>
    button({ "aria-label": `Move ${place + 1}, ${name}: ${words}` }, () => jump(place), name),
  );
  const rows = plan.stages.map((stage, place) => {
    const isNew = stage.lesson?.stage !== plan.stages[place - 1]?.lesson?.stage;
    const headings = [
      ...(isNew && stage.lesson ? [make("h3", {}, stage.lesson.stage)] : []),
      ...(stage.title ? [make("p", {}, capitalised(stage.title))] : []),
    ];
    return make("div", {}, ...headings, ...moves.slice(plan.stages[place - 1]?.end, stage.end));
  });
  list.replaceChildren(...rows);
  write("plan-title", title(plan));
  const isLesson = plan.wish.method === "beginner";
  byId("legend").hidden = plan.wish.method !== "sifting" && !isLesson;
  byId("lesson").hidden = !isLesson;
  byId("legend-fixed").hidden = isLesson;
  write("level", isLesson ? "Play this step" : "Play this level");
}

/**
 * @param {Stage | undefined} stage
 * @param {number} left Its moves that are still to be made.
 */
function drawLesson(stage, left) {
  if (!stage?.lesson) return;
  const { goal, setup, look, algorithm, written, subgroup, states_left } = stage.lesson;
  const code = (/** @type {string} */ moves) => make("code", {}, moves);
  const turned = [setup.includes("y") && "the whole cube", setup.includes("U") && "the top"];
  const ready = [
    "Turn ",
    turned.filter(Boolean).join(" and "),
    " (",
    code(setup),
    ") until you see this. ",
  ];
  const forms = [
    algorithm.includes(",") && " A commutator [A, B] is A, B, undo A, undo B.",
    algorithm.includes(":") && " A conjugate [A: B] is A, B, undo A.",
  ];
  const form = algorithm === written ? "" : ` In short, ${algorithm}.`;
  const meaning = make("span", { class: "aside" }, form, forms.filter(Boolean).join(""));
  write("lesson-title", `${stage.lesson.stage}: ${stage.title}`);
  write("lesson-goal", goal);
  const length = written.split(" ").length;
  const opening = left > length ? ready : left < length ? ["You started from this. "] : [];
  byId("lesson-look").replaceChildren(...(algorithm ? opening : []), look);
  byId("lesson-algorithm").replaceChildren(...(algorithm ? ["Then ", code(written), meaning] : []));
  write(
    "lesson-states",
    `States left after this stage: ${states_left}, the subgroup of ${subgroup}.`,
  );
}

/**
 * @param {Plan} plan
 * @returns {[string, string]} What to say when no step is left.
 */
function ending({ wish, steps }) {
  if (state.view.solved) return ["Solved!", `In ${counted(steps.length, "move")}.`];
  if (wish.method !== "cross") return ["Done", "That was the last move."];
  return ["The cross is solved", "Its four edges are marked. Solve again for the rest."];
}

/** @param {Plan} plan */
function draw(plan) {
  const { position, view } = state;
  const next = plan.steps.at(position);
  const undo = state.undone ? next?.undo : undefined;
  const forward = next ? [next.words, next.hint] : ending(plan);
  const again = `To go on, make ${next?.name} again and press Next.`;
  const [words, hint] = undo ? [undo.words, `${undo.hint} ${again}`] : forward;
  const count = `${undo ? "To undo move" : "Move"} ${position + 1} of ${plan.steps.length}`;
  write("move-name", (undo ?? next)?.name ?? "✓");
  write("move-count", next ? count : "Finished");
  byId("player").classList.toggle("undoing", undo !== undefined);
  write("move-words", words);
  write("move-hint", hint);
  write("grip", view.grip ? `Hold the cube with ${view.grip}.` : "");
  byId("player").classList.toggle("finished", !next);
  enable("back", position > 0);
  enable("restart", position > 0);
  for (const id of ["next", "level"]) enable(id, next !== undefined);

  const moves = [...list.querySelectorAll("button")];
  moves.forEach((move, place) => {
    move.classList.toggle("made", place < position);
    move.ariaCurrent = place === position ? "step" : null;
  });
  const current = moves.at(position) ?? moves.at(-1);
  setTabStop(list, current);
  // scrollIntoView would move the whole page too.
  if (current) list.scrollTop = current.offsetTop - list.clientHeight / 2;
  const { stage } = currentStage();
  drawLesson(stage ?? plan.stages.at(-1), stage ? stage.end - position : 0);
  plan.stages.forEach((each, place) =>
    list.children[place].classList.toggle("now", each === stage),
  );
}

/** Brings the cube and the player into sight, with the keyboard on Next. */
export function focusPlayer() {
  byId("next").focus({ preventScroll: true });
  reveal("stage", "transport", "lesson");
}

export function mountPlayer() {
  onClick("restart", () => jump(0));
  onClick("back", () => step(-1));
  onClick("next", () => step(1));
  onClick("play", playOrPause);
  onClick("level", playStage);
  onClick("close-player", () => {
    byId(`tab-${state.tab}`).focus();
    enqueue(() => show(state.view));
  });
  roam(list, { press: true });
  const speed = byId("speed", HTMLInputElement);
  const adjust = () => void (speed.ariaValueText = setSpeed(speed.valueAsNumber));
  speed.addEventListener("input", adjust);
  adjust();

  watch(["plan", "tab"], () => {
    byId("player").hidden = !state.plan || state.tab === "paint";
    if (state.tab === "paint") update({ playing: false });
  });
  watch(["plan"], () => state.plan && build(state.plan));
  watch(["plan", "position", "undone"], () => state.plan && draw(state.plan));
  watch(["playing"], () => {
    write("play-label", state.playing ? "Pause" : "Play");
    byId("play").classList.toggle("playing", state.playing);
  });
}
