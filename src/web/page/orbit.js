// The angle from which the solid cube is seen: dragged, steered by keys, or set by the page.

import { byId, onClick } from "./dom.js";
import { state, watch } from "./store.js";

/** In degrees. It shows the top, the front and the right, with the front plainly in front. */
const HOME = { yaw: -30, pitch: -26 };
/** Added to the angle that faces a side squarely, so that its neighbours show. */
const ASKEW = { yaw: -18, pitch: -16 };
const DEGREES_PER_PIXEL = 0.55;
/** A pointer that moves less than this is clicking. */
const SLACK_PIXELS = 5;

/** @type {Record<string, [number, number] | undefined>} */
const KEYS = { ArrowLeft: [-30, 0], ArrowRight: [30, 0], ArrowUp: [0, 30], ArrowDown: [0, -30] };

let angle = HOME;

/** @param {{yaw: number, pitch: number}} to */
function look({ yaw, pitch }) {
  // The short way round.
  yaw -= 360 * Math.round((yaw - angle.yaw) / 360);
  angle = { yaw, pitch: Math.max(-90, Math.min(90, pitch)) };
  byId("solid").style.transform = `rotateX(${angle.pitch}deg) rotateY(${angle.yaw}deg)`;
}

/** Looks at the face being painted, or else from the usual angle. */
function lookAsUsual() {
  byId("recentre").hidden = true;
  if (state.tab !== "paint") return look(HOME);
  const [x, y, z] = state.layout.faces[state.face].normal;
  const yaw = (-Math.atan2(x, z) * 180) / Math.PI;
  look(y ? { yaw: 0, pitch: -68 * y } : { yaw: yaw + ASKEW.yaw, pitch: ASKEW.pitch });
}

/** @type {(yaw: number, pitch: number) => void} */
function nudge(yaw, pitch) {
  byId("recentre").hidden = false;
  look({ yaw: angle.yaw + yaw, pitch: angle.pitch + pitch });
}

/** @param {HTMLElement} scene */
function followPointer(scene) {
  /** @type {PointerEvent | null} */
  let last = null;
  scene.addEventListener("pointerdown", (event) => {
    last = event.button === 0 ? event : null;
  });
  scene.addEventListener("pointermove", (event) => {
    if (last?.pointerId !== event.pointerId || !event.buttons) return;
    const [across, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
    if (!scene.classList.contains("dragged") && Math.hypot(across, down) < SLACK_PIXELS) return;
    // Capturing also keeps the click at the end of a drag away from the stickers.
    scene.setPointerCapture(event.pointerId);
    scene.classList.add("dragged");
    nudge(across * DEGREES_PER_PIXEL, -down * DEGREES_PER_PIXEL);
    last = event;
  });
  for (const end of ["pointerup", "pointercancel"]) {
    scene.addEventListener(end, () => {
      last = null;
      scene.classList.remove("dragged");
    });
  }
}

export function mountOrbit() {
  const scene = byId("scene");
  followPointer(scene);
  scene.addEventListener("keydown", (event) => {
    const by = KEYS[event.key];
    if (!by || event.altKey || event.metaKey) return;
    event.preventDefault();
    nudge(...by);
  });
  onClick("recentre", () => {
    scene.focus();
    lookAsUsual();
  });
  watch(["tab", "face", "layout"], lookAsUsual);
  watch(["plan"], () => state.plan && lookAsUsual());
}
