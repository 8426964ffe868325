// Where the map looks. The level's y runs down the screen, as its rows do.
import { clamp } from "../words.js";

/** @typedef {[number, number, number, number]} Rect x0, y0, x1 and y1, in metres. */
/** @typedef {import("./storeys.js").Storey} Band The storey that is shown. */

const MIN_SCALE = 0.02;
const MAX_SCALE = 240;

export class Camera {
  x = 0;
  y = 0;
  /** Pixels a metre. */
  scale = 16;
  width = 1;
  height = 1;

  /** @param {number} x */ screenX(x) { return (x - this.x) * this.scale + this.width / 2; }
  /** @param {number} y */ screenY(y) { return (y - this.y) * this.scale + this.height / 2; }

  /** @param {number} x @param {number} y @returns {[number, number]} */
  toWorld(x, y) {
    return [this.x + (x - this.width / 2) / this.scale, this.y + (y - this.height / 2) / this.scale];
  }

  /** @param {number} margin in pixels @returns {Rect} */
  view(margin = 0) {
    return [...this.toWorld(-margin, -margin), ...this.toWorld(this.width + margin, this.height + margin)];
  }

  /** @param {Rect} rect */
  fit([x0, y0, x1, y1]) {
    this.x = (x0 + x1) / 2;
    this.y = (y0 + y1) / 2;
    this.scale = clamp(0.95 * Math.min(this.width / (x1 - x0), this.height / (y1 - y0)), MIN_SCALE, 64);
  }

  /** Zooms, keeping what is under a pixel there. @param {number} factor */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const before = this.toWorld(x, y);
    this.scale = clamp(this.scale * factor, MIN_SCALE, MAX_SCALE);
    const after = this.toWorld(x, y);
    this.x += before[0] - after[0];
    this.y += before[1] - after[1];
  }

  /** Makes the pen draw in metres. @param {CanvasRenderingContext2D} pen */
  apply(pen) {
    pen.transform(this.scale, 0, 0, this.scale, this.screenX(0), this.screenY(0));
  }
}

/** @param {Rect} rect @param {number[]} at @param {number} reach */
export function touches(rect, at, reach = 0) {
  return at[0] + reach >= rect[0] && at[0] - reach <= rect[2] && at[1] + reach >= rect[1] && at[1] - reach <= rect[3];
}
