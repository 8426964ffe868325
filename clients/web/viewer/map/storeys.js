// A building's storeys: finding them in a level, and the buttons that choose which one is shown.
import { byId, field, h, onClick, render } from "../dom.js";

/**
 * `floor` is the height of most of its floor, and `top` that of its highest. What stands from `low`
 * up to `high` is on it.
 * @typedef {{name: string, floor: number, top: number, low: number, high: number}} Storey
 */
/** @typedef {{corners: number[][], low: number, high: number, rect: import("./camera.js").Rect}} Floor */

const HEADROOM_M = 1.8; // a floor this far above another is a storey of its own
const STEP_M = 0.6; // the top of a stair is on the storey that it leads to
const BIN_M = 0.5;
const LEAST_AREA_M2 = 4;
const ROOM_AREA_M2 = 12; // less than this is a desk or a landing
const SAMPLES = 96;

/** @type {Storey} */
export const ONLY_STOREY = { name: "Ground floor", floor: 0, top: 0, low: -Infinity, high: Infinity };

/** @param {Floor} floor @param {number} x @param {number} y */
export function covers({ corners }, x, y) {
  const sides = corners.map((a, i) => {
    const b = corners[(i + 1) % corners.length];
    return (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]);
  });
  return sides.every((side) => side >= 0) || sides.every((side) => side <= 0);
}

/** The flat floor at each height, and how much of it has other floor beneath, found by sampling from above.
 * @param {Floor[]} floors lowest first @param {import("./camera.js").Rect} bounds */
function areasByHeight(floors, [x0, y0, x1, y1]) {
  const side = Math.max(0.25, (x1 - x0) / SAMPLES, (y1 - y0) / SAMPLES);
  /** @type {Map<number, number>} */ const lowest = new Map();
  /** @type {Map<number, {z: number, area: number, above: number}>} */ const bins = new Map();
  for (const floor of floors) {
    const [left, top, right, bottom] = floor.rect.map((part, i) => Math.floor((part - (i % 2 ? y0 : x0)) / side));
    const key = Math.round(floor.high / BIN_M), bin = bins.get(key) ?? { z: floor.high, area: 0, above: 0 };
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        if (!covers(floor, x0 + (x + 0.5) * side, y0 + (y + 0.5) * side)) continue;
        const sample = y * (SAMPLES + 2) + x, below = lowest.get(sample) ?? floor.high;
        lowest.set(sample, below);
        if (floor.high - floor.low > STEP_M) continue;
        bin.area += side * side;
        if (floor.low - below >= HEADROOM_M) bin.above += side * side;
        bins.set(key, bin);
      }
    }
  }
  return [...bins.values()].sort((a, b) => a.z - b.z);
}

/** Hills and terraces are all one storey: a new one begins only where floor lies over floor.
 * @param {Floor[]} floors lowest first @param {import("./camera.js").Rect} bounds @returns {Storey[]} */
export function findStoreys(floors, bounds) {
  const bins = areasByHeight(floors, bounds);
  const starts = [-Infinity];
  for (const { z, above } of bins) if (above >= LEAST_AREA_M2 && z - starts[starts.length - 1] >= HEADROOM_M + STEP_M) starts.push(z - STEP_M);
  const storeys = starts.map((low, i) => {
    const high = starts[i + 1] ?? Infinity, own = bins.filter(({ z }) => z >= low && z < high);
    const floor = own.toSorted((a, b) => b.area - a.area)[0]?.z ?? floors[0]?.high ?? 0;
    return { name: "", floor, top: own.findLast(({ area }) => area >= ROOM_AREA_M2)?.z ?? floor, low, high };
  });
  const ground = storeys.indexOf(storeys.toSorted((a, b) => Math.abs(a.floor) - Math.abs(b.floor))[0]);
  return storeys.map((storey, i) => ({ ...storey, name: i === ground ? ONLY_STOREY.name : i > ground ? `Floor ${i - ground}` : `Basement ${ground - i}` }));
}

/** @param {Storey[]} storeys @param {number} z */
export const storeyAt = (storeys, z) => storeys.findLast(({ low }) => z >= low) ?? storeys[0];

export class StoreyPicker {
  /** @type {Storey[]} */ #storeys = [ONLY_STOREY];
  /** The one shown. It is always this object, so that a Scene can keep it. @type {Storey} */
  band = { ...ONLY_STOREY };

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    onClick(byId("storeys"), "storey", (index) => this.#pick(Number(index)));
    field("storey-follow").addEventListener("change", onChange);
  }

  /** @param {Storey[]} storeys */
  reset(storeys) {
    this.#storeys = storeys;
    byId("storeys").hidden = storeys.length < 2;
    this.#show(storeys.find(({ name }) => name === this.band.name) ?? storeyAt(storeys, 0));
  }

  /** @param {number} steps up the building */
  move(steps) {
    this.#pick(this.#storeys.findIndex(({ name }) => name === this.band.name) + steps);
  }

  /** @param {number} z the height of the agent that the view is about */
  follow(z) {
    const storey = storeyAt(this.#storeys, z);
    if (field("storey-follow").checked && storey.name !== this.band.name) this.#show(storey);
  }

  /** @param {number} index */
  #pick(index) {
    if (!this.#storeys[index]) return;
    field("storey-follow").checked = false;
    this.#show(this.#storeys[index]);
  }

  /** @param {Storey} storey */
  #show(storey) {
    Object.assign(this.band, storey);
    render(byId("storey-list"), this.#storeys.map((other, i) =>
      h("button", { "data-storey": i, "aria-pressed": other === storey }, other.name, h("span", { class: "quiet" }, `${other.floor.toFixed(1)} m`))).reverse());
    this.onChange();
  }
}
