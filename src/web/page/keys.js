// The keys that work anywhere on the page, outside the boxes for text.

import { redo, turn, undo } from "./actions.js";
import { byId } from "./dom.js";
import { typeColour } from "./painter.js";
import { playOrPause, step } from "./playback.js";
import { state } from "./store.js";

/**
 * @param {KeyboardEvent} event
 * @param {Element} target
 * @returns {(() => unknown) | undefined} What the key does.
 */
function actionOf(event, target) {
  const key = event.key.toLowerCase();
  if (event.altKey) return undefined;
  if (event.ctrlKey || event.metaKey) return { z: event.shiftKey ? redo : undo, y: redo }[key];
  if (state.tab === "paint") return void typeColour(event);
  if (state.plan && !target.matches("input")) {
    if (key === "arrowright") return () => step(1);
    if (key === "arrowleft") return () => step(-1);
    if (key === " " && !target.matches("button, summary")) return playOrPause;
  }
  const found = state.layout.turns.find(({ forms }) => forms[0].name.toLowerCase() === key);
  if (!found || event.repeat || !byId("letter-keys", HTMLInputElement).checked) return undefined;
  return () => turn(found.forms[Number(event.shiftKey)].name);
}

export function mountKeys() {
  document.addEventListener("keydown", (event) => {
    const { target } = event;
    if (event.defaultPrevented || !(target instanceof Element)) return;
    if (target.matches("textarea, select, input[type=text]")) return;
    const action = actionOf(event, target);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
