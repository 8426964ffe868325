// The map: the order in which it is drawn, and panning, zooming and pointing.
import { byId, prepareCanvas } from "../dom.js";
import { INK, font } from "../theme.js";
import { Backdrop, drawLight } from "./backdrop.js";
import { Camera, touches } from "./camera.js";
import { drawCaptions, drawCreatures } from "./creatures.js";
import { drawEffects } from "./effects.js";
import { HeightFilter } from "./heights.js";
import { layerSwitches } from "./layers.js";
import { drawBeliefs, drawCones, drawDirector, drawOverlay, drawPaths, drawSightLines, drawSquads } from "./minds.js";
import { distance, line, stroke } from "./pen.js";
import { Scene, lampRange } from "./scene.js";
import { drawSmoke, drawThings } from "./things.js";

/** @typedef {import("./pen.js").Pen} Pen */

const DRAG_PIXELS = 4;
const PAN_PIXELS = 60;
export const ZOOM_STEP = 1.4;
/** @type {Record<string, number[]>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Pen} pen @param {Scene} scene */
function drawTorches(pen, scene) {
  for (const sprite of scene.detailed.filter(lampRange).slice(0, 20)) drawLight(pen, scene, sprite);
}

/** From the bottom up. Those with no layer are always drawn. @type {[string, (pen: Pen, scene: Scene) => void][]} */
const IN_METRES = [
  ["light", drawTorches], ["director", drawDirector], ["cones", drawCones], ["", drawThings], ["smoke", drawSmoke],
  ["paths", drawPaths], ["squads", drawSquads], ["sight", drawSightLines], ["beliefs", drawBeliefs],
  ["", drawEffects], ["overlay", drawOverlay],
];

/** @param {Pen} pen @param {Camera} camera */
function drawScale(pen, { scale, height }) {
  const power = 10 ** Math.floor(Math.log10(100 / scale));
  const metres = power * ([5, 2].find((step) => step * power * scale <= 100) ?? 1);
  const [left, right, y] = [14, 14 + metres * scale, height - 12];
  line(pen, [left, y - 4], [left, y], [right, y], [right, y - 4]);
  stroke(pen, INK.quiet);
  pen.font = font(10.5);
  pen.fillStyle = INK.quiet;
  pen.fillText(`${Number(metres.toPrecision(1))} m`, (left + right) / 2, y - 8);
}

export class MapView {
  canvas = /** @type {HTMLCanvasElement} */ (byId("map"));
  camera = new Camera();
  /** @type {Scene | null} */ scene = null;
  /** Takes clicks in place of choosing an agent. @type {((at: number[]) => void) | null} */ tool = null;
  /** In pixels, while it is over the map. @type {number[] | null} */ pointer = null;
  following = false;

  #backdrop = new Backdrop();
  #drawn = "";
  #changes = 0;
  /** Whether the camera is as Fit left it, so that it keeps fitting when the window changes. */
  #fitted = true;
  /** @type {{from: number[], moved: boolean} | null} */ #drag = null;

  /** @param {import("../session.js").Session} session */
  constructor(session) {
    this.session = session;
    this.layers = layerSwitches(() => this.#changes++);
    this.heights = new HeightFilter(() => this.#changes++);
    session.on("world", (world) => {
      const sameLevel = this.scene?.world.level.bounds.join() === world.level.bounds.join();
      this.scene = new Scene(session, world, this.camera, this.layers, this.heights.band);
      if (sameLevel) return;
      this.heights.reset(world.level.heights);
      this.fit();
    });
    new ResizeObserver(() => this.#resize()).observe(this.canvas);
    this.#listen();
    byId("follow").onclick = () => this.follow(!this.following);
    byId("fit").onclick = () => this.fit();
    byId("zoom-in").onclick = () => this.zoom(ZOOM_STEP);
    byId("zoom-out").onclick = () => this.zoom(1 / ZOOM_STEP);
  }

  #resize() {
    Object.assign(this.camera, { width: this.canvas.clientWidth, height: this.canvas.clientHeight });
    if (this.#fitted) this.fit();
    this.#changes++;
  }

  #listen() {
    const { canvas } = this;
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.pointer = [event.offsetX, event.offsetY];
      this.#drag = { from: this.pointer, moved: false };
    };
    canvas.onpointermove = (event) => this.#onMove([event.offsetX, event.offsetY]);
    canvas.onpointerup = (event) => {
      if (this.#drag && !this.#drag.moved && event.button === 0) this.click(event.offsetX, event.offsetY);
      this.#drag = null;
    };
    canvas.onpointerleave = canvas.onpointercancel = () => { this.pointer = this.#drag = null; };
    canvas.ondblclick = () => !this.tool && this.session.chosen && this.follow(true);
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.0015)), event.offsetX, event.offsetY);
    }, { passive: false });
  }

  /** @param {number[]} at */
  #onMove(at) {
    const drag = this.#drag;
    this.pointer = at;
    if (!drag || (!drag.moved && distance(drag.from, at) < (this.tool ? 6 : 1) * DRAG_PIXELS)) return;
    this.#shift(drag.from[0] - at[0], drag.from[1] - at[1]);
    this.#drag = { from: at, moved: true };
  }

  /** @param {number} x @param {number} y in pixels */
  #shift(x, y) {
    this.follow(false);
    this.#fitted = false;
    this.camera.x += x / this.camera.scale;
    this.camera.y += y / this.camera.scale;
  }

  /** @param {number[]} direction */
  pan([x, y]) {
    this.#shift(x * PAN_PIXELS, y * PAN_PIXELS);
  }

  /** @param {number} factor @param {number} [x] @param {number} [y] */
  zoom(factor, x, y) {
    this.#fitted = false;
    this.camera.zoom(factor, ...(this.following ? [] : [x, y]));
  }

  fit() {
    this.follow(false);
    this.#fitted = true;
    if (this.scene) this.camera.fit(this.scene.world.level.bounds);
  }

  /** @param {boolean} on */
  follow(on) {
    this.following = on;
    if (on) this.#fitted = false;
    this.#changes++;
    byId("follow").setAttribute("aria-pressed", String(on));
  }

  /** Brings the chosen agent into view, if it is not. */
  reveal() {
    const at = this.session.chosen?.at;
    if (at && !touches(this.camera.view(), at)) [this.camera.x, this.camera.y] = at;
  }

  /** The point of the floor under a pixel. @param {number} x @param {number} y */
  floorPoint(x, y) {
    const at = this.camera.toWorld(x, y);
    return [...at, this.scene?.world.level.floorAt(at, this.heights.band) ?? 0];
  }

  click(x = this.camera.width / 2, y = this.camera.height / 2) {
    const at = this.floorPoint(x, y);
    const picked = this.scene?.pick(at);
    if (this.tool) this.tool(at);
    else if (picked) this.session.choose(picked.agent.id);
  }

  /** The agent under the pointer. */
  get hovered() {
    return this.pointer ? this.scene?.pick(this.camera.toWorld(this.pointer[0], this.pointer[1]))?.agent : undefined;
  }

  /** Draws, unless nothing has changed. @param {number} seconds since the last call */
  draw(seconds) {
    const { scene, camera, session } = this;
    if (!scene) return;
    const chosen = scene.sprite(session.chosenId);
    if (chosen) this.heights.follow(chosen.at[2]);
    if (chosen && this.following && distance(chosen.at, [camera.x, camera.y]) * camera.scale > 0.5) {
      const ease = Math.min(1, 8 * seconds);
      camera.x += (chosen.at[0] - camera.x) * ease;
      camera.y += (chosen.at[1] - camera.y) * ease;
    }
    const hoveredId = this.hovered?.id ?? 0;
    const pointing = this.tool ? "tool" : hoveredId ? "agent" : "map";
    if (this.canvas.dataset.pointing !== pointing) this.canvas.dataset.pointing = pointing;
    const state = [session.version, session.drawTick, this.#changes, camera.x, camera.y, camera.scale, hoveredId].join();
    if (state !== this.#drawn) this.#paint(scene, hoveredId);
    this.#drawn = state;
  }

  /** @param {Scene} scene @param {number} hoveredId */
  #paint(scene, hoveredId) {
    const pen = prepareCanvas(this.canvas, this.camera.width, this.camera.height);
    scene.update();
    this.#backdrop.draw(pen, scene);
    pen.save();
    pen.lineJoin = "round";
    this.camera.apply(pen);
    for (const [layer, draw] of IN_METRES) {
      if (!layer || this.layers.has(layer)) draw(pen, scene);
    }
    pen.restore();
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    drawCreatures(pen, scene);
    drawCaptions(pen, scene, hoveredId);
    drawScale(pen, this.camera);
  }
}
