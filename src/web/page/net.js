// The cube unfolded. It is also what a screen reader is told of the colours.

import { byId, capitalised, make } from "./dom.js";
import { colourName, state, watch } from "./store.js";

/**
 * Builds the net beside the cube, and the small ones that stand near the text on a phone.
 * @param {(facelet: number) => HTMLElement} sticker Makes a facelet's sticker.
 */
export function buildNets(sticker) {
  for (const net of document.querySelectorAll(".net")) {
    const faces = state.layout.faces.map((face) => {
      const element = make("div", { class: "face", role: "img" }, ...face.facelets.map(sticker));
      element.style.gridArea = `${face.row + 1} / ${face.column + 1}`;
      return element;
    });
    net.replaceChildren(...faces);
  }
}

export function mountNet() {
  watch(["view", "tab", "face"], () => {
    state.layout.faces.forEach((face, place) => {
      const element = byId("net").children[place];
      const colours = face.facelets.map((facelet) => colourName(state.view.colours[facelet]));
      element.ariaLabel = `${capitalised(face.side)} face: ${colours.join(", ")}`;
      element.classList.toggle("chosen", state.tab === "paint" && place === state.face);
    });
  });
}
