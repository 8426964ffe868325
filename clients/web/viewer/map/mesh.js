// A 3D level from above: its floors and walls within a band of heights.
import { clamp } from "../words.js";
import { fill, line, stroke } from "./pen.js";
import { segmentCaster } from "./sight.js";

/** @typedef {import("./pen.js").Pen} Pen */
/** @typedef {import("./camera.js").Rect} Rect */
/** @typedef {import("./camera.js").Band} Band */
/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {{corners: number[][], low: number, high: number, rect: Rect}} Floor */

const SHADES = 12;
const KERB_M = 0.3; // a wall that rises less than this into the band belongs to the floor below

/** @param {number[]} numbers x, y and z of each corner @returns {Floor} */
function readFloor(numbers) {
  const corners = Array.from({ length: numbers.length / 3 }, (_, i) => numbers.slice(3 * i, 3 * i + 3));
  const [xs, ys, zs] = [0, 1, 2].map((axis) => corners.map((corner) => corner[axis]));
  const rect = /** @type {Rect} */ ([Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)]);
  return { corners, low: Math.min(...zs), high: Math.max(...zs), rect };
}

/** @param {Floor} floor @param {number} x @param {number} y */
function covers({ corners }, x, y) {
  const sides = corners.map((a, i) => {
    const b = corners[(i + 1) % corners.length];
    return (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]);
  });
  return sides.every((side) => side >= 0) || sides.every((side) => side <= 0);
}

/** @param {Rect} rect @param {number} x0 @param {number} y0 @param {number} x1 @param {number} y1 */
function overlaps(rect, x0, y0, x1, y1) {
  return Math.max(x0, x1) >= rect[0] && Math.min(x0, x1) <= rect[2] && Math.max(y0, y1) >= rect[1] && Math.min(y0, y1) <= rect[3];
}

export class Mesh {
  /** @param {import("../../client/mirror.js").Fields} level */
  constructor({ bounds: [low, high], radius, ambient, floors, walls, glass, dark }) {
    /** @type {Rect} */ this.bounds = [low[0], low[1], high[0], high[1]];
    /** @type {number} */ this.radius = radius;
    /** @type {number} */ this.ambient = ambient;
    /** Each is x0, y0, low z, x1, y1, high z. @type {Record<"walls" | "glass" | "dark", number[][]>} */
    this.boxes = { walls, glass, dark };
    this.floors = /** @type {number[][]} */ (floors).map(readFloor).sort((a, b) => a.high - b.high);
    this.heights = {
      low: this.floors.reduce((least, floor) => Math.min(least, floor.low), high[2]),
      high: this.floors.at(-1)?.high ?? high[2],
    };
  }

  /** @param {number[]} at */
  isWall([x, y, z]) {
    return this.boxes.walls.some((wall) => wall[2] <= z + 1 && wall[5] >= z + 1
      && overlaps([x - 0.3, y - 0.3, x + 0.3, y + 0.3], wall[0], wall[1], wall[3], wall[4]));
  }

  /** The height of the uppermost floor shown at a point. @param {number[]} at @param {Band} band */
  floorAt([x, y], band) {
    const floor = this.floors.findLast((other) => other.low <= band.high && covers(other, x, y));
    return floor ? (floor.low + floor.high) / 2 : Math.max(band.low, this.heights.low);
  }

  /** @param {Pen} pen @param {Scene} scene @param {Rect} view */
  drawFloor(pen, { band, layers }, view) {
    const { low, high } = this.heights;
    const ambient = layers.has("light") ? 0.65 + 0.35 * this.ambient : 1;
    const shadeOf = (/** @type {Floor} */ floor) => {
      const step = Math.round(SHADES * clamp((floor.high - low) / Math.max(4, high - low), 0, 1));
      return `hsl(216 20% ${floor.high < band.low ? 10 : (19 + step) * ambient}%)`;
    };
    const shown = this.floors.filter((floor) => floor.low <= band.high && overlaps(view, ...floor.rect));
    pen.lineJoin = "round";
    pen.setLineDash([]);
    shown.forEach((floor, i) => {
      line(pen, ...floor.corners);
      pen.closePath();
      const shade = shadeOf(floor);
      if (i % 200 < 199 && shown[i + 1] && shadeOf(shown[i + 1]) === shade) return;
      // Floors stop a body's radius short of the walls.
      pen.strokeStyle = shade;
      pen.lineWidth = 2 * this.radius;
      pen.stroke();
      fill(pen, shade);
    });
    if (!layers.has("light")) return;
    for (const box of this.#within("dark", band, view)) pen.rect(box[0], box[1], box[3] - box[0], box[4] - box[1]);
    fill(pen, "#070a10a0");
  }

  /** @param {"walls" | "glass" | "dark"} type @param {Band} band @param {Rect} view */
  #within(type, band, view) {
    return this.boxes[type].filter((box) =>
      box[5] >= band.low + KERB_M && box[2] <= band.high && overlaps(view, box[0], box[1], box[3], box[4]));
  }

  /** @param {Pen} pen @param {Scene} scene @param {Rect} view */
  drawWalls(pen, { band }, view) {
    for (const [type, colour] of /** @type {const} */ ([["walls", "#8797b3"], ["glass", "#6cc7ff"]])) {
      for (const wall of this.#within(type, band, view)) line(pen, wall, wall.slice(3));
      stroke(pen, colour, 1.5, type === "glass" ? [5, 2] : []);
    }
  }

  /** @param {number[]} eye @param {number} range */
  caster(eye, range) {
    const [x, y, z] = eye;
    /** @type {Rect} */
    const around = [x - range, y - range, x + range, y + range];
    const near = this.boxes.walls.filter((wall) =>
      wall[2] <= z && wall[5] >= z && overlaps(around, wall[0], wall[1], wall[3], wall[4]));
    return segmentCaster(eye, range, near.map((wall) => [wall[0], wall[1], wall[3], wall[4]]));
  }
}
