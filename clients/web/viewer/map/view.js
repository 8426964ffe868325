// The map: the order in which it is drawn, and panning, zooming and pointing.
import { byId, prepareCanvas } from "../dom.js";
import { Space } from "../space/space.js";
import { loadThree } from "../space/three.js";
import { INK, font } from "../theme.js";
import { Backdrop, drawLight } from "./backdrop.js";
import { Camera, touches } from "./camera.js";
import { drawCaptions, drawCreatures, drawSigns } from "./creatures.js";
import { drawEffects } from "./effects.js";
import { layerSwitches } from "./layers.js";
import { drawLinks } from "./links.js";
import { drawBeliefs, drawCones, drawDirector, drawOverlay, drawPaths, drawSightLines, drawSquads } from "./minds.js";
import { distance, line, stroke } from "./pen.js";
import { listenToPointer } from "./pointer.js";
import { Scene, lampRange } from "./scene.js";
import { drawSearch, drawSpots } from "./spots.js";
import { StoreyPicker } from "./storeys.js";
import { drawSmoke, drawThings } from "./things.js";

/** @typedef {import("./pen.js").Pen} Pen */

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
  ["light", drawTorches], ["director", drawDirector], ["search", drawSearch], ["cones", drawCones], ["", drawThings],
  ["smoke", drawSmoke], ["links", drawLinks], ["spots", drawSpots],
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
  /** Takes clicks in place of choosing an agent. @type {((at: number[], onFloor: boolean) => void) | null} */ tool = null;
  /** In pixels, while it is over the map. @type {number[] | null} */ pointer = null;
  following = false;
  /** The agent that the view stays with whoever is chosen, or 0. */
  anchorId = 0;
  /** The 3D view, while it is the one shown. @type {Space | null} */ space = null;

  #backdrop = new Backdrop();
  #drawn = "";
  #changes = 0;
  /** Whether the camera is as Fit left it, so that it keeps fitting when the window changes. */
  #fitted = true;
  /** It is kept once made, since browsers allow few WebGL contexts. @type {Space | undefined} */ #madeSpace;
  /** @type {unknown} */ #inspected = null;

  /** @param {import("../session.js").Session} session */
  constructor(session) {
    this.session = session;
    this.layers = layerSwitches(() => this.#changes++);
    this.storeys = new StoreyPicker(() => this.#changes++);
    session.on("world", (world) => {
      const sameLevel = this.scene?.world.level.bounds.join() === world.level.bounds.join();
      this.scene = new Scene(session, world, this.camera, this.layers, this.storeys.band);
      this.storeys.reset(world.level.storeys);
      if (!sameLevel) this.fit();
    });
    new ResizeObserver(() => this.#resize()).observe(this.canvas);
    listenToPointer(this);
    byId("space").onclick = () => this.toggleSpace();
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

  async toggleSpace() {
    try {
      await loadThree();
      this.space = this.space ? null : this.#madeSpace ??= new Space(this.camera);
    } catch (error) {
      this.session.emit("refusal", `There is no 3D view: ${/** @type {Error} */ (error).message}`);
    }
    byId("space").setAttribute("aria-pressed", String(Boolean(this.space)));
    byId("space-hint").hidden = !this.space;
    if (this.#fitted) this.fit();
    this.#changes++;
  }

  /** @param {number} x @param {number} y in pixels */
  orbit(x, y) {
    this.space?.orbit(x, y);
    this.#changes++;
  }

  /** A direction on the screen as one in the level. @param {number[]} direction */
  turned(direction) {
    return this.space?.turned(direction) ?? direction;
  }

  /** @param {number} across @param {number} down in pixels */
  shift(across, down) {
    const [x, y] = this.turned([across, down]);
    this.follow(false);
    this.#fitted = false;
    this.camera.x += x / this.camera.scale;
    this.camera.y += y / this.camera.scale;
  }

  /** @param {number[]} direction */
  pan([x, y]) {
    this.shift(x * PAN_PIXELS, y * PAN_PIXELS);
  }

  /** @param {number} factor @param {number} [x] @param {number} [y] */
  zoom(factor, x, y) {
    this.#fitted = false;
    this.camera.zoom(factor, ...(this.following || this.space ? [] : [x, y]));
  }

  fit() {
    this.follow(false);
    this.#fitted = true;
    if (this.scene) this.camera.fit(this.scene.world.level.bounds);
    if (this.space) this.camera.scale *= 0.8; // the nearer half looks larger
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
    if (at && !this.anchorId && !touches(this.camera.view(), at)) [this.camera.x, this.camera.y] = at;
  }

  /** The point of the level under a pixel, at the height of the storey shown. @param {number} x @param {number} y */
  toWorld(x, y) {
    return this.space?.toWorld(x, y, this.storeys.band.floor) ?? this.camera.toWorld(x, y);
  }

  /** The point of the shown storey under a pixel, and whether it has floor there. @param {number} x @param {number} y */
  floorPoint(x, y) {
    const at = this.toWorld(x, y), { band } = this.storeys;
    const z = this.scene?.world.level.floorAt(at, band) ?? null;
    return { at: [...at, z ?? band.floor], onFloor: z !== null };
  }

  click(x = this.camera.width / 2, y = this.camera.height / 2) {
    const { at, onFloor } = this.floorPoint(x, y);
    const picked = this.scene?.pick([x, y], at);
    if (this.tool) this.tool(at, onFloor);
    else if (picked) this.session.choose(picked.agent.id);
  }

  /** The agent under the pointer. */
  get hovered() {
    return this.pointer ? this.scene?.pick(this.pointer, this.toWorld(this.pointer[0], this.pointer[1]))?.agent : undefined;
  }

  /** Draws, unless nothing has changed. @param {number} seconds since the last call */
  draw(seconds) {
    const { scene, camera, session } = this;
    if (!scene) return;
    const anchor = scene.sprite(this.anchorId || session.chosenId), ease = Math.min(1, 8 * seconds);
    if (anchor) this.storeys.follow(anchor.at[2]);
    if (anchor && this.following && distance(anchor.at, [camera.x, camera.y]) * camera.scale > 0.5) {
      camera.x += (anchor.at[0] - camera.x) * ease;
      camera.y += (anchor.at[1] - camera.y) * ease;
    }
    const space = scene.space = this.space;
    const rise = space ? (this.following && anchor ? anchor.at[2] : this.storeys.band.floor) - space.z : 0;
    if (space && Math.abs(rise) > 0.01) space.z += rise * ease;
    space?.aim();
    // Of all that `inspect` gives, only these are on the map.
    const inspected = session.inspected?.spots?.length || session.inspected?.search ? session.inspected : null;
    if (inspected !== this.#inspected) this.#changes++;
    this.#inspected = inspected;
    const hoveredId = this.hovered?.id ?? 0;
    const pointing = this.tool ? "tool" : hoveredId ? "agent" : "map";
    if (this.canvas.dataset.pointing !== pointing) this.canvas.dataset.pointing = pointing;
    const state = [session.version, session.drawTick, this.#changes, camera.x, camera.y, camera.scale, space?.z, hoveredId].join();
    if (state !== this.#drawn) this.#paint(scene, hoveredId);
    this.#drawn = state;
  }

  /** @param {Scene} scene @param {number} hoveredId */
  #paint(scene, hoveredId) {
    const pen = prepareCanvas(this.canvas, this.camera.width, this.camera.height);
    scene.update();
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    if (this.space) this.space.draw(pen, scene);
    else this.#paintPlan(pen, scene);
    drawSigns(pen, scene);
    drawCaptions(pen, scene, hoveredId);
  }

  /** @param {Pen} pen @param {Scene} scene */
  #paintPlan(pen, scene) {
    this.#backdrop.draw(pen, scene);
    pen.save();
    pen.lineJoin = "round";
    this.camera.apply(pen);
    for (const [layer, draw] of IN_METRES) {
      if (!layer || this.layers.has(layer)) draw(pen, scene);
    }
    pen.restore();
    drawCreatures(pen, scene);
    drawScale(pen, this.camera);
  }
}
