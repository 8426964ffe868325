// Finds what is near a place, among the hundreds of thousands of walls or floors of a vast level.

/** @typedef {import("./camera.js").Rect} Rect */

const MOST_A_SIDE = 128;

/** @template Item */
export class Buckets {
  /** @type {Map<number, number[]>} */ #members = new Map();

  /** @param {Item[]} items @param {Rect} bounds @param {(item: Item) => number[]} cornersOf x and y of two opposite corners */
  constructor(items, bounds, cornersOf) {
    this.items = items;
    this.bounds = bounds;
    this.side = Math.max(8, (bounds[2] - bounds[0]) / MOST_A_SIDE, (bounds[3] - bounds[1]) / MOST_A_SIDE);
    items.forEach((item, index) => {
      for (const key of this.#keys(cornersOf(item))) {
        if (!this.#members.has(key)) this.#members.set(key, []);
        this.#members.get(key)?.push(index);
      }
    });
  }

  /** @param {number[]} corners */
  *#keys(corners) {
    const [x0, y0, x1, y1] = corners.map((part, i) => Math.min(Math.max(Math.floor((part - this.bounds[i % 2]) / this.side), 0), MOST_A_SIDE));
    for (let y = Math.min(y0, y1); y <= Math.max(y0, y1); y++) {
      for (let x = Math.min(x0, x1); x <= Math.max(x0, x1); x++) yield y * (MOST_A_SIDE + 1) + x;
    }
  }

  /** Those that may be within a distance of a point, in their own order. @param {number} x @param {number} y @param {number} reach */
  near(x, y, reach) {
    const found = new Set([...this.#keys([x - reach, y - reach, x + reach, y + reach])].flatMap((key) => this.#members.get(key) ?? []));
    return [...found].sort((a, b) => a - b).map((index) => this.items[index]);
  }
}
