// Starts the page. `store.js` holds its state, `actions.js` and `playback.js` change it with the
// answers of `api.js`, and each module that is mounted here draws one part of it.

import { mountAddress, restore } from "./address.js";
import { mountAlgs } from "./algs.js";
import { mountConsole } from "./console.js";
import { mountControls } from "./controls.js";
import { make } from "./dom.js";
import { mountFault } from "./fault.js";
import { mountGroup } from "./group.js";
import { mountKeys } from "./keys.js";
import { buildNets, mountNet } from "./net.js";
import { mountOrbit } from "./orbit.js";
import { mountPainter } from "./painter.js";
import { mountPlayer } from "./player.js";
import { mountPointer } from "./pointer.js";
import { mountSettings } from "./settings.js";
import { buildSolid } from "./solid.js";
import { mountSolver } from "./solver.js";
import { asSticker, mountStickers } from "./sticker.js";
import { watch } from "./store.js";
import { mountTextBox } from "./typing.js";

await restore();
mountSettings();
mountPointer();

watch(["layout"], () => {
  const sticker = (/** @type {number} */ facelet) => asSticker(make("div"), facelet);
  buildSolid(sticker);
  buildNets(sticker);
});
mountNet();
mountOrbit();
mountControls();
mountTextBox();
mountPainter();
mountAlgs();
mountFault();
mountSolver();
mountPlayer();
mountGroup();
mountConsole();
mountStickers();
mountKeys();
mountAddress();
document.body.dataset.busy = "false";
