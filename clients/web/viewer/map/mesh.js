// A 3D level from above: its floors and walls within a band of heights.
import { clamp } from "../words.js";
import { Buckets } from "./buckets.js";
import { fill, line, stroke } from "./pen.js";
import { segmentCaster } from "./sight.js";
import { covers, findStoreys } from "./storeys.js";

/** @typedef {import("./pen.js").Pen} Pen */
/** @typedef {import("./camera.js").Rect} Rect */
/** @typedef {import("./camera.js").Band} Band */
/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./storeys.js").Floor} Floor */

const SHADES = 12;
const KERB_M = 0.3; // a wall that rises less than this above a floor belongs to the storey below
const LINTEL_M = 1.8; // and one that starts this far above it is over a doorway, or on the storey above

/** @param {number[]} numbers x, y and z of each corner @returns {Floor} */
function readFloor(numbers) {
  const corners = Array.from({ length: numbers.length / 3 }, (_, i) => numbers.slice(3 * i, 3 * i + 3));
  const [xs, ys, zs] = [0, 1, 2].map((axis) => corners.map((corner) => corner[axis]));
  const rect = /** @type {Rect} */ ([Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)]);
  return { corners, low: Math.min(...zs), high: Math.max(...zs), rect };
}

/** Weighs the corners by nearness, which is exact on a level floor and near enough on a stair.
 * @param {Floor} floor @param {number} x @param {number} y */
function heightAt({ corners }, x, y) {
  const weights = corners.map((corner) => 1 / (1e-6 + (corner[0] - x) ** 2 + (corner[1] - y) ** 2));
  return weights.reduce((sum, weight, i) => sum + weight * corners[i][2], 0) / weights.reduce((sum, weight) => sum + weight);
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
    this.floorsByPlace = new Buckets(this.floors, this.bounds, (floor) => floor.rect);
    this.wallsByPlace = new Buckets(this.boxes.walls, this.bounds, (wall) => [wall[0], wall[1], wall[3], wall[4]]);
    this.storeys = findStoreys(this.floors, this.bounds);
  }

  /** @param {number[]} at */
  isWall([x, y, z]) {
    return this.wallsByPlace.near(x, y, 0.3).some((wall) => wall[2] <= z + 1 && wall[5] >= z + 1
      && overlaps([x - 0.3, y - 0.3, x + 0.3, y + 0.3], wall[0], wall[1], wall[3], wall[4]));
  }

  /** The height of a storey's floor at a point, or null if it has none there. @param {number[]} at @param {Band} band */
  floorAt([x, y], band) {
    // Floors stop a body's radius short of the walls, so that margin counts too.
    for (const [dx, dy] of [[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1]]) {
      const floor = this.floorsByPlace.near(x, y, this.radius).findLast((other) => other.low < band.high && other.high >= band.low
        && overlaps(other.rect, x - this.radius, y - this.radius, x + this.radius, y + this.radius) && covers(other, x + dx * this.radius, y + dy * this.radius));
      const z = floor ? heightAt(floor, x, y) : NaN;
      if (z >= band.low && z < band.high) return z;
    }
    return null;
  }

  /** @param {Pen} pen @param {Scene} scene @param {Rect} view */
  drawFloor(pen, { band, layers }, view) {
    const ambient = layers.has("light") ? 0.65 + 0.35 * this.ambient : 1;
    const shadeOf = (/** @type {Floor} */ floor) => {
      const step = Math.round(SHADES * clamp((floor.high - band.floor + 1) / Math.max(4, band.top - band.floor + 1), 0, 1));
      return `hsl(216 20% ${floor.high < band.low ? 8 : (17 + step) * ambient}%)`;
    };
    const shown = this.floors.filter((floor) => floor.low < band.high && overlaps(view, ...floor.rect));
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
      box[5] >= (band.low > -Infinity ? band.floor + KERB_M : band.low) && box[2] < Math.min(band.high, band.top + LINTEL_M)
      && overlaps(view, box[0], box[1], box[3], box[4]));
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
    const near = this.wallsByPlace.near(x, y, range).filter((wall) =>
      wall[2] <= z && wall[5] >= z && overlaps(around, wall[0], wall[1], wall[3], wall[4]));
    return segmentCaster(eye, range, near.map((wall) => [wall[0], wall[1], wall[3], wall[4]]));
  }
}
