// A click may put another control under the pointer. The second half of a double click is not meant for that one.

const DOUBLE_CLICK_MS = 500;

/** @type {{control: Element, box: DOMRect, time: number} | null} */
let last = null;

/** @param {MouseEvent} event */
function guard(event) {
  const { target, clientX: x, clientY: y, timeStamp } = event;
  // Keys and scripts click too, and a label passes its click on.
  if (!event.detail || !(target instanceof Element)) return;
  const control = target.closest("button, label, summary, .sticker, textarea") ?? target;
  if (last && timeStamp - last.time < DOUBLE_CLICK_MS && control !== last.control) {
    const { left, right, top, bottom } = last.box;
    if (left < x && x < right && top < y && y < bottom) {
      event.preventDefault();
      return event.stopPropagation();
    }
  }
  last = control.matches("button")
    ? { control, box: control.getBoundingClientRect(), time: timeStamp }
    : null;
}

export function mountPointer() {
  document.addEventListener("click", guard, { capture: true });
}
