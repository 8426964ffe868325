// What the mouse does on the map.
import { distance } from "./pen.js";

const DRAG_PIXELS = 4;

/** @param {import("./view.js").MapView} map */
export function listenToPointer(map) {
  const { canvas } = map;
  /** @type {{from: number[], moved: boolean, other: boolean} | null} */
  let drag = null;
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    map.pointer = [event.offsetX, event.offsetY];
    // A hand that is aiming is never still, so a tool acts at once and leaves the map where it is.
    if (map.tool && event.button === 0) map.click(event.offsetX, event.offsetY);
    else drag = { from: map.pointer, moved: false, other: event.button !== 0 || event.shiftKey };
  };
  canvas.onpointermove = (event) => {
    const at = map.pointer = [event.offsetX, event.offsetY];
    if (!drag || (!drag.moved && distance(drag.from, at) < DRAG_PIXELS)) return;
    const [x, y] = [drag.from[0] - at[0], drag.from[1] - at[1]];
    // The left button is the tool's while there is one, so the others orbit in its place.
    if (map.space && (!drag.other || map.tool)) map.orbit(x, y);
    else map.shift(x, y);
    drag = { ...drag, from: at, moved: true };
  };
  canvas.onpointerup = (event) => {
    if (drag && !drag.moved && event.button === 0) map.click(event.offsetX, event.offsetY);
    drag = null;
  };
  canvas.onpointerleave = canvas.onpointercancel = () => { map.pointer = drag = null; };
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.ondblclick = () => !map.tool && map.session.chosen && map.follow(true);
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    map.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.0015)), event.offsetX, event.offsetY);
  }, { passive: false });
}
