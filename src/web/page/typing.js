// The box for moves, stickers and cycles.

import { apply, stepThrough } from "./actions.js";
import * as api from "./api.js";
import { byId, counted, explain, onClick, reveal, sentence } from "./dom.js";
import { focusPlayer } from "./player.js";
import { enqueue } from "./store.js";

export function mountTextBox() {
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
        if (use === stepThrough) focusPlayer();
        else reveal("stage", "fault");
      } catch (error) {
        result.replaceChildren(explain(api.failureOf(error)));
        box.ariaInvalid = "true";
        reveal("text", "text-result");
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
