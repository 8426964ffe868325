// The 3D view. It orbits the point that the plan view's camera is on, at the same scale, and it
// paints onto the same canvas, so that following, zooming and captions are shared with the plan.
import { RADIANS } from "../map/pen.js";
import { INK } from "../theme.js";
import { clamp } from "../words.js";
import { Pawns, addFootings, addThings } from "./bodies.js";
import { buildLevel } from "./building.js";
import { LAYERS } from "./layers.js";
import { Sketch } from "./sketch.js";
import { THREE, dispose, vector } from "./three.js";

/** @typedef {import("../map/scene.js").Scene} Scene */

const FIELD_DEGREES = 35;
const DEGREES_A_PIXEL = 0.35;
const OFF_SCREEN = [-1e5, -1e5];

export class Space {
  /** Degrees round from looking along -y, and down from level. */
  yaw = -20;
  pitch = 48;
  /** The height of the point that it looks at. */
  z = 0;

  #renderer = new THREE.WebGLRenderer({ antialias: true });
  #world = new THREE.Scene();
  #eye = new THREE.PerspectiveCamera(FIELD_DEGREES);
  #pawns = new Pawns();
  #solid = new Sketch(true);
  #clear = new Sketch(false);
  /** @type {{level?: object, storey?: string, object?: any}} */ #built = {};

  /** @param {import("../map/camera.js").Camera} camera */
  constructor(camera) {
    this.camera = camera;
    const sun = new THREE.DirectionalLight(0xffffff, 0.55);
    sun.position.set(-0.4, 1, 0.7);
    this.#world.background = new THREE.Color(INK.void);
    this.#world.add(new THREE.HemisphereLight(0xffffff, 0x303848, 0.75), sun, this.#pawns.object, this.#solid.object, this.#clear.object);
  }

  /** @param {number} x @param {number} y in pixels */
  orbit(x, y) {
    this.yaw += x * DEGREES_A_PIXEL;
    this.pitch = clamp(this.pitch - y * DEGREES_A_PIXEL, 8, 89);
  }

  /** A direction on the screen as one in the level. @param {number[]} direction */
  turned([x, y]) {
    const [cos, sin] = [Math.cos(this.yaw * RADIANS), Math.sin(this.yaw * RADIANS)];
    return [x * cos + y * sin, y * cos - x * sin];
  }

  get #focalPixels() {
    return this.camera.height / 2 / Math.tan(FIELD_DEGREES * RADIANS / 2);
  }

  /** Puts the eye where the camera now says. */
  aim() {
    const { x, y, scale, width, height } = this.camera, eye = this.#eye;
    const range = this.#focalPixels / scale, [dx, dy] = this.turned([0, range * Math.cos(this.pitch * RADIANS)]);
    Object.assign(eye, { aspect: width / height, near: range / 20, far: range * 40 });
    eye.position.copy(vector([x + dx, y + dy, this.z + range * Math.sin(this.pitch * RADIANS)]));
    eye.lookAt(vector([x, y, this.z]));
    eye.updateProjectionMatrix();
    eye.updateMatrixWorld();
  }

  /** @param {number[]} at */
  onScreen(at) {
    const { x, y, z } = vector(at).project(this.#eye);
    return Math.abs(z) > 1 ? OFF_SCREEN : [(1 + x) / 2 * this.camera.width, (1 - y) / 2 * this.camera.height];
  }

  /** Pixels a metre, at a point. @param {number[]} at */
  scaleAt(at) {
    return this.#focalPixels / vector(at).distanceTo(this.#eye.position);
  }

  /** Where the ray through a pixel comes down to a height; far off if it never does. @param {number} x @param {number} y @param {number} z */
  toWorld(x, y, z) {
    const { position } = this.#eye;
    const way = new THREE.Vector3(2 * x / this.camera.width - 1, 1 - 2 * y / this.camera.height, 0).unproject(this.#eye).sub(position).normalize();
    const along = (position.y - z) / Math.max(0.01, -way.y);
    return [position.x + way.x * along, position.z + way.z * along];
  }

  /** @param {import("../map/pen.js").Pen} pen @param {Scene} scene */
  draw(pen, scene) {
    const { level } = scene.world, { band, layers } = scene;
    if (this.#built.level !== level || this.#built.storey !== band.name) {
      if (this.#built.object) dispose(this.#built.object);
      this.#built = { level, storey: band.name, object: buildLevel(level, band) };
      this.#world.add(this.#built.object);
    }
    this.#pawns.place(scene.creatures.filter(({ at }) => at[2] < band.high));
    addThings(scene, this.#solid, this.#clear);
    addFootings(scene, this.#clear);
    for (const [layer, add] of Object.entries(LAYERS)) if (layers.has(layer)) add(scene, this.#clear);
    this.#solid.finish();
    this.#clear.finish();
    const canvas = this.#renderer.domElement, { width, height } = pen.canvas;
    if (canvas.width !== width || canvas.height !== height) this.#renderer.setSize(width, height, false);
    this.#renderer.render(this.#world, this.#eye);
    pen.drawImage(canvas, 0, 0, width / devicePixelRatio, height / devicePixelRatio);
  }
}
