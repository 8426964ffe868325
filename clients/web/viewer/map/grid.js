// A level of square cells: its picture, and how far an eye sees across it.
import { clamp } from "../words.js";
import { fill, line, stroke } from "./pen.js";
import { ONLY_STOREY } from "./storeys.js";

/** @typedef {import("./pen.js").Pen} Pen */
/** @typedef {import("./camera.js").Rect} Rect */

const [FLOOR, WALL, GLASS, LOW] = [0, 1, 2, 3];
export const LOW_COVER_M = 1.2;
const DETAIL_PIXELS = 5; // smaller cells are only colours
const DARK_RGB = [15, 19, 27];
const CELL_RGB = [[38, 46, 58], [78, 90, 111], [35, 78, 106], [62, 78, 64]];
export const CELL_COLOURS = Object.fromEntries([...CELL_RGB, DARK_RGB].map((rgb, i) => [["floor", "wall", "glass", "low cover", "dark floor"][i], `rgb(${rgb})`]));

/** Reads runs such as "12#.3#". @param {string} text @param {string} letters @param {number} count */
function readRuns(text, letters, count) {
  const values = new Uint8Array(count);
  let at = 0;
  for (const [, length, letter] of text.matchAll(/(\d*)(\D)/g)) {
    values.fill(letters.indexOf(letter), at, at += Number(length || 1));
  }
  return values;
}

export class Grid {
  /** @param {import("../../client/mirror.js").Fields} level */
  constructor({ bounds: [low, high], width, height, cell, cells, light }) {
    /** @type {Rect} */ this.bounds = [low[0], low[1], high[0], high[1]];
    this.storeys = [ONLY_STOREY];
    /** @type {number} */ this.width = width;
    /** @type {number} */ this.height = height;
    /** @type {number} */ this.cell = cell;
    this.cells = readRuns(cells, ".#=%", width * height);
    this.pictures = [this.#paint(null), ...(light ? [this.#paint(readRuns(light, "abcdefghijklmnop", width * height))] : [])];
  }

  /** A pixel for each cell. @param {Uint8Array | null} light from 0 to 15 */
  #paint(light) {
    const image = new ImageData(this.width, this.height);
    for (let i = 0; i < this.cells.length; i++) {
      const lit = light && this.cells[i] === FLOOR ? light[i] / 15 : 1;
      const rgb = CELL_RGB[this.cells[i]];
      for (let part = 0; part < 3; part++) image.data[4 * i + part] = DARK_RGB[part] + lit * (rgb[part] - DARK_RGB[part]);
      image.data[4 * i + 3] = 255;
    }
    const canvas = Object.assign(document.createElement("canvas"), { width: this.width, height: this.height });
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    return canvas;
  }

  /** Beyond the edge is wall. @param {number} column @param {number} row */
  #cell(column, row) {
    return column < 0 || row < 0 || column >= this.width || row >= this.height ? WALL : this.cells[row * this.width + column];
  }

  /** @param {number} x @param {number} y */
  #toCells(x, y) {
    return [(x - this.bounds[0]) / this.cell, (y - this.bounds[1]) / this.cell];
  }

  /** @param {number[]} at */
  isWall(at) {
    const [column, row] = this.#toCells(at[0], at[1]).map(Math.floor);
    return this.#cell(column, row) === WALL;
  }

  /** The height to stand at. @returns {number} */
  floorAt() {
    return 0;
  }

  /** @param {Pen} pen @param {import("./scene.js").Scene} scene */
  drawFloor(pen, { camera, layers }) {
    pen.imageSmoothingEnabled = camera.scale * this.cell < 1;
    const picture = this.pictures[layers.has("light") ? this.pictures.length - 1 : 0];
    pen.drawImage(picture, this.bounds[0], this.bounds[1], this.width * this.cell, this.height * this.cell);
  }

  /** @param {Pen} pen @param {import("./scene.js").Scene} scene @param {Rect} view */
  drawWalls(pen, { camera }, view) {
    const pixels = camera.scale * this.cell;
    if (pixels < DETAIL_PIXELS) return;
    const [left, top] = this.#toCells(view[0], view[1]).map((part) => Math.max(0, Math.floor(part)));
    const [right, bottom] = this.#toCells(view[2], view[3])
      .map((part, axis) => clamp(Math.ceil(part), 0, axis ? this.height : this.width));
    const each = (/** @type {number} */ type, /** @type {(x: number, y: number) => void} */ add) => {
      for (let y = top; y < bottom; y++) {
        for (let x = left; x < right; x++) if (this.#cell(x, y) === type) add(x, y);
      }
    };
    pen.save();
    pen.transform(this.cell, 0, 0, this.cell, this.bounds[0], this.bounds[1]);
    if (pixels >= 14) {
      each(FLOOR, (x, y) => pen.rect(x - 0.6 / pixels, y - 0.6 / pixels, 1.2 / pixels, 1.2 / pixels));
      fill(pen, "#ffffff1c");
    }
    each(LOW, (x, y) => [0.5, 1].forEach((part) => {
      line(pen, [x, y + part], [x + part, y]);
      if (part < 1) line(pen, [x + part, y + 1], [x + 1, y + part]);
    }));
    stroke(pen, "#8fae8a70");
    for (const [type, colour] of /** @type {const} */ ([[LOW, "#8fae8a"], [GLASS, "#6cc7ffb0"], [WALL, "#8797b3"]])) {
      each(type, (x, y) => this.#outline(pen, x, y, type));
      stroke(pen, colour);
    }
    pen.restore();
  }

  /** @param {Pen} pen @param {number} x @param {number} y @param {number} type */
  #outline(pen, x, y, type) {
    if (this.#cell(x, y - 1) !== type) line(pen, [x, y], [x + 1, y]);
    if (this.#cell(x, y + 1) !== type) line(pen, [x, y + 1], [x + 1, y + 1]);
    if (this.#cell(x - 1, y) !== type) line(pen, [x, y], [x, y + 1]);
    if (this.#cell(x + 1, y) !== type) line(pen, [x + 1, y], [x + 1, y + 1]);
  }

  /** @param {number[]} eye @param {number} range @returns {import("./sight.js").Caster} */
  caster(eye, range) {
    const [x, y] = this.#toCells(eye[0], eye[1]);
    return (dx, dy) => {
      const [perColumn, perRow] = [this.cell / Math.abs(dx), this.cell / Math.abs(dy)];
      let column = Math.floor(x), row = Math.floor(y);
      let toColumn = dx ? perColumn * (dx > 0 ? column + 1 - x : x - column) : Infinity;
      let toRow = dy ? perRow * (dy > 0 ? row + 1 - y : y - row) : Infinity;
      for (let reach; (reach = Math.min(toColumn, toRow)) < range;) {
        if (toColumn < toRow) {
          column += Math.sign(dx);
          toColumn += perColumn;
        } else {
          row += Math.sign(dy);
          toRow += perRow;
        }
        const cell = this.#cell(column, row);
        if (cell === WALL || (cell === LOW && eye[2] < LOW_COVER_M)) return reach;
      }
      return range;
    };
  }
}
