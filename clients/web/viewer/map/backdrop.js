// The level with its fixed lamps and markup. It is painted a little larger than the view, and only
// again when the view leaves that picture or something in it changes.
import { prepareCanvas } from "../dom.js";
import { INK, fade, font } from "../theme.js";
import { Camera, touches } from "./camera.js";
import { circle, fill, glow, line, stroke, toward } from "./pen.js";
import { corners, lampRange } from "./scene.js";
import { addCone } from "./sight.js";

/** @typedef {import("./pen.js").Pen} Pen */
/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./camera.js").Rect} Rect */

const MARGIN_PIXELS = 160;
const MAX_LAMPS = 200;

/** @param {Pen} pen @param {Scene} scene @param {import("./scene.js").Sprite} lamp */
export function drawLight(pen, scene, lamp) {
  const range = lampRange(lamp);
  addCone(pen, scene, [lamp.at[0], lamp.at[1], lamp.at[2] + 1.7], { facing: 0, angle: 360, range });
  fill(pen, glow(pen, lamp.at, range, "#ffe2a83c", "#ffe2a81c", "#ffe2a803"));
}

/** @param {Pen} pen @param {Scene} scene @param {Rect} view */
function drawCover(pen, scene, view) {
  if (scene.camera.scale < 8) return;
  for (const { at, facing, low } of scene.world.fields.cover ?? []) {
    if (!touches(view, at, 1) || !scene.inBand(at)) continue;
    const width = low ? 60 : 85;
    line(pen, toward(at, facing - width, 0.22), toward(at, facing, 0.28), toward(at, facing + width, 0.22));
  }
  stroke(pen, fade(INK.good, 0.4), 1.2);
}

/** @param {Pen} pen @param {Scene} scene @returns {[string, number[]][]} the names to write, and where */
function drawMarkup(pen, scene) {
  const { zones, routes, places } = scene.world.fields;
  /** @type {[string, number[]][]} */
  const names = [];
  for (const [name, [low, high, ...outline]] of Object.entries(zones)) {
    if (outline.length) line(pen, ...outline, outline[0]);
    else pen.rect(low[0], low[1], high[0] - low[0], high[1] - low[1]);
    names.push([name, outline[0] ?? low]);
  }
  stroke(pen, fade(INK.quiet, 0.6), 1, [6, 4]);
  for (const [name, points] of Object.entries(routes)) {
    line(pen, ...points);
    if (points.length) names.push([name, points[0]]);
  }
  stroke(pen, fade(INK.violet, 0.6), 1.5, [1.5, 4]);
  for (const place of places.filter((/** @type {any} */ { at }) => scene.inBand(at))) {
    circle(pen, place.at, 3 / scene.camera.scale);
    if (scene.camera.scale >= 14) names.push([place.name ?? place.type, place.at]);
  }
  stroke(pen, INK.quiet);
  return names;
}

export class Backdrop {
  #canvas = document.createElement("canvas");
  #camera = new Camera();
  #contents = "";
  /** @type {Scene | null} */ #scene = null;

  /** @param {Pen} pen in pixels @param {Scene} scene */
  draw(pen, scene) {
    const { camera, band, layers } = scene;
    const lighting = layers.has("light") && scene.lamps.length
      ? [scene.lamps.map((lamp) => [lamp.at, lampRange(lamp)]), scene.screens.map(({ sprite }) => corners(sprite))] : [];
    const contents = [camera.scale, camera.width, camera.height, devicePixelRatio, band.low, band.high, ...layers, lighting].join();
    const strayed = Math.max(Math.abs(camera.x - this.#camera.x), Math.abs(camera.y - this.#camera.y)) * camera.scale;
    if (scene !== this.#scene || contents !== this.#contents || strayed > MARGIN_PIXELS) this.#paint(scene);
    this.#scene = scene;
    this.#contents = contents;
    // On whole pixels, the copy is quick and stays sharp.
    const [x, y] = scene.onScreen(this.#camera.toWorld(0, 0)).map((part) => Math.round(part * devicePixelRatio) / devicePixelRatio);
    pen.drawImage(this.#canvas, x, y, this.#canvas.width / devicePixelRatio, this.#canvas.height / devicePixelRatio);
  }

  /** @param {Scene} scene */
  #paint(scene) {
    const camera = Object.assign(this.#camera, scene.camera);
    camera.width += 2 * MARGIN_PIXELS;
    camera.height += 2 * MARGIN_PIXELS;
    const pen = prepareCanvas(this.#canvas, camera.width, camera.height);
    const view = camera.view();
    pen.fillStyle = INK.void;
    pen.fillRect(0, 0, camera.width, camera.height);
    pen.save();
    camera.apply(pen);
    scene.world.level.drawFloor(pen, scene, view);
    const lamps = scene.layers.has("light") ? scene.lamps.filter((lamp) => touches(view, lamp.at, lampRange(lamp))) : [];
    for (const lamp of lamps.slice(0, MAX_LAMPS)) drawLight(pen, scene, lamp);
    scene.world.level.drawWalls(pen, scene, view);
    if (scene.layers.has("cover")) drawCover(pen, scene, view);
    const names = scene.layers.has("markup") ? drawMarkup(pen, scene) : [];
    pen.restore();
    pen.font = font(10);
    pen.fillStyle = INK.quiet;
    for (const [name, at] of names) pen.fillText(name, camera.screenX(at[0]) + 5, camera.screenY(at[1]) + 12);
  }
}
