// A sticker looks the same on the solid cube, on the net and in the painter.

import { make } from "./dom.js";
import { currentStage } from "./playback.js";
import { nextStep, state, watch } from "./store.js";

/**
 * @template {HTMLElement} T
 * @param {T} element
 * @param {number} facelet
 * @returns {T} The element, which from now on shows that facelet.
 */
export function asSticker(element, facelet) {
  element.classList.add("sticker");
  element.dataset.facelet = String(facelet);
  element.append(make("span", { class: "label" }));
  return element;
}

/**
 * @param {EventTarget | null} target
 * @returns {number | undefined} The facelet of the sticker that `target` is part of.
 */
export function faceletOf(target) {
  const sticker = target instanceof Element && target.closest("[data-facelet]");
  return sticker instanceof HTMLElement ? Number(sticker.dataset.facelet) : undefined;
}

/** What each sticker's classes mean is told in cube.css. */
function draw() {
  const { view, plan, spotlight, inquiry, undone } = state;
  const step = nextStep();
  const arrows = new Map((undone ? step?.undo : step)?.arrows);
  const asked = inquiry?.kind === "question" ? inquiry.facelets : [];
  const suspects =
    inquiry?.kind === "slip" || inquiry?.kind === "piece"
      ? inquiry.facelets
      : (view.fault?.named ?? []);
  const { stage, fixed } = currentStage();
  const followed =
    (stage ?? (plan?.wish.method === "cross" ? plan.stages[0] : undefined))?.followed ?? [];
  const lit = spotlight.length ? spotlight : step?.facelets;
  for (const sticker of document.querySelectorAll("[data-facelet]")) {
    const facelet = faceletOf(sticker) ?? 0;
    const colour = view.colours[facelet] ?? "";
    const home = view.element?.homes[facelet];
    const number = state.numbers ? String((home ?? facelet) + 1) : "";
    sticker.setAttribute("data-colour", colour);
    sticker.setAttribute("data-arrow", arrows.get(facelet) ?? "");
    sticker.classList.toggle("lit", lit?.includes(facelet) ?? false);
    sticker.classList.toggle("dimmed", lit !== undefined && !lit.includes(facelet));
    sticker.classList.toggle("suspect", suspects.includes(facelet));
    sticker.classList.toggle("asked", asked.includes(facelet));
    sticker.classList.toggle("fixed", home !== undefined && fixed.includes(home));
    sticker.classList.toggle("followed", home !== undefined && followed.includes(home));
    const label = sticker.children[0];
    const text = (state.letters ? colour : "") + number;
    if (label.textContent !== text) label.textContent = text;
    label.classList.toggle("long", state.letters && state.numbers);
  }
}

/** Call this after all that makes stickers, so that new ones are drawn at once. */
export function mountStickers() {
  watch(
    [
      "view",
      "plan",
      "position",
      "tab",
      "face",
      "letters",
      "numbers",
      "spotlight",
      "inquiry",
      "undone",
    ],
    draw,
  );
}
