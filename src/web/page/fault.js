// An impossible cube: what is wrong, and the questions that find out what the real one is like.

import { load } from "./actions.js";
import * as api from "./api.js";
import { button, byId, make, onClick, reveal, sentence, write } from "./dom.js";
import { enqueue, state, update, watch } from "./store.js";

/** @import { Inquiry } from "./types.js" */

/** @type {[number, string][]} The colours that the user has seen on the real cube. */
let seen = [];

/** @type {(answers: typeof seen, sure?: boolean) => void} */
function tell(answers, sure = false) {
  const asked = state.inquiry;
  enqueue(async () => {
    if (state.inquiry !== asked) return;
    const inquiry = await api.inquire(state.view.cube, answers, sure);
    seen = answers;
    update({ inquiry });
    [...byId("inquiry").querySelectorAll("button")].find((each) => !each.hidden)?.focus();
  });
}

/** @type {(inquiry: Inquiry) => (Node | string)[]} */
function inWords({ kind, description, facelets }) {
  const face = state.layout.faces.find((each) => each.facelets.includes(facelets[0]));
  const [lead, ...rest] = {
    question: [
      `What colour is ${description} on your real cube?`,
      "it is marked ? here",
      face?.hold ?? "",
    ],
    slip: ["Found it: a slip in painting.", description],
    piece: [
      "Then the cube itself is wrong, and no turns can solve it.",
      "any one repair will do, made by hand",
      description,
    ],
    unknown: [
      "No small slip explains this.",
      "compare each face with your cube again",
      "if they agree, the cube itself has a piece twisted or put in wrongly",
    ],
  }[kind];
  return [make("b", {}, lead), ...rest.flatMap((part) => [" ", ...sentence(part)])];
}

function drawInquiry() {
  const { inquiry, view, layout } = state;
  if (!inquiry) return;
  const { kind, facelets, may_be_real } = inquiry;
  byId("finding").replaceChildren(...inWords(inquiry));
  const colours = layout.colours.filter(
    ({ letter, usual }) => usual || view.colours.includes(letter),
  );
  const answers = colours.map(({ letter, name }) =>
    button({ "data-colour": letter }, () => tell([...seen, [facelets[0], letter]]), name),
  );
  byId("answers").replaceChildren(...(kind === "question" ? answers : []));
  write(
    "repair",
    { question: "", slip: "Repair", piece: "I have done this", unknown: "Paint my answers" }[kind],
  );
  byId("repair").hidden = kind === "question" || facelets.length === 0;
  byId("sure").hidden = kind !== "question" || !may_be_real;
  byId("ask-again").hidden = seen.length === 0 && kind !== "piece";
}

async function repair() {
  const { inquiry } = state;
  if (!inquiry?.cube) return;
  await load(inquiry.cube);
  if (!state.view.solvable) return;
  update({ notice: { text: "repaired: this cube can be solved" } });
  byId(state.tab === "paint" ? "solve-painted" : `tab-${state.tab}`).focus();
}

function draw() {
  const { fault } = state.view;
  byId("fault").hidden = !fault;
  seen = [];
  update({ inquiry: fault?.inquiry ?? null });
  if (!fault) return;
  byId("fault-message").replaceChildren(...sentence(fault.message));
  byId("fault-law").replaceChildren(...(fault.law ? sentence(`the law: ${fault.law}`) : []));
}

export function mountFault() {
  onClick("repair", repair);
  onClick("sure", () => tell(seen, true));
  onClick("ask-again", () => tell([]));
  watch(["inquiry"], drawInquiry);
  watch(["view"], draw);
  // Painting over a finished cube passes through faults, which must not scroll the painter away.
  let wasUnfinished = true;
  watch(["view"], () => {
    if (state.tab !== "paint" || wasUnfinished) reveal("fault");
    wasUnfinished = state.view.blanks > 0;
  });
}
