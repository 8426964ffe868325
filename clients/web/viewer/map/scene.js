// One drawing's view of the world: where each agent is at this instant, and which are in view.
import { touches } from "./camera.js";
import { RADIANS, distance } from "./pen.js";

/** @typedef {import("../../client/index.js").Agent} Agent */
/** @typedef {import("./camera.js").Rect} Rect */
/** @typedef {import("../../client/index.js").Pose & {agent: Agent, kind: import("../world.js").Kind}} Sprite */

const MAX_DETAILED = 50; // the creatures nearest the centre get labels and layers; the rest only bodies
const SMALL_BODIES = 200;
const CROWD = 300;
const VIEW_MARGIN_PIXELS = 40;

/** A thing's footprint, before it is turned. @param {Sprite} sprite @returns {Rect} */
export function footprint({ at: [x, y], agent, kind }) {
  const [width, depth] = [0, 1].map((axis) => agent.status.size?.[axis] || 2 * kind.body.radius);
  return [x - width / 2, y - depth / 2, x + width / 2, y + depth / 2];
}

/** The degrees by which its footprint is turned, as the server's `box_turn_deg` has it. @param {Sprite} sprite */
export function turnOf({ facing, kind }) {
  if (!kind.obstacle) return 0;
  return kind.obstacle.turns ? facing : facing - 90 * Math.floor((facing + 44.5) / 90);
}

/** @param {Sprite} sprite @param {number[]} point @param {number} sign 1 to turn with the thing, or -1 to turn back */
function turned(sprite, [px, py], sign) {
  const [x, y] = sprite.at, turn = turnOf(sprite) * RADIANS;
  if (!turn) return [px, py];
  const cos = Math.cos(turn), sin = sign * Math.sin(turn);
  return [x + (px - x) * cos - (py - y) * sin, y + (px - x) * sin + (py - y) * cos];
}

/** The four corners of its footprint, turned as it is. @param {Sprite} sprite */
export function corners(sprite) {
  const [x0, y0, x1, y1] = footprint(sprite);
  return [[x0, y0], [x1, y0], [x1, y1], [x0, y1]].map((point) => turned(sprite, point, 1));
}

/** Whether a thing comes within some metres of a point. @param {Sprite} sprite @param {number[]} at */
export const reaches = (sprite, at, margin = 0) => touches(footprint(sprite), turned(sprite, at, -1), margin);

/** The range of its lamp, if that is lit. @param {Sprite} sprite @returns {number} */
export function lampRange({ agent, kind }) {
  const lit = kind.light && agent.alive && !agent.tags.includes("off")
    && kind.light.needs.every((/** @type {string} */ tag) => agent.tags.includes(tag));
  return lit ? agent.status.light ?? 0 : 0;
}

export class Scene {
  /** @type {Sprite[]} */ creatures = [];
  /** @type {Sprite[]} */ things = [];
  /** The living creatures that get every layer, with the chosen one first. @type {Sprite[]} */ detailed = [];
  /** Lit lamps that are not carried. @type {Sprite[]} */ lamps = [];
  /** Things that stop sight. @type {{sprite: Sprite, low: number, high: number}[]} */ screens = [];
  /** @type {Sprite | undefined} */ chosen;
  /** Whether some living creatures in view are left out of `detailed`. */ busy = false;
  tick = 0;
  /** The 3D view, while it is the one shown. @type {import("../space/space.js").Space | null} */ space = null;
  /** @type {WeakMap<Agent, Sprite>} */ #sprites = new WeakMap();

  /**
   * @param {import("../session.js").Session} session @param {import("../world.js").World} world
   * @param {import("./camera.js").Camera} camera @param {Set<string>} layers @param {import("./camera.js").Band} band
   */
  constructor(session, world, camera, layers, band) {
    this.session = session;
    this.world = world;
    this.camera = camera;
    this.layers = layers;
    this.band = band;
  }

  /** @param {Agent} agent */
  #place(agent) {
    let sprite = this.#sprites.get(agent);
    if (sprite?.kind.name !== agent.kind) {
      sprite = { agent, kind: this.world.kindOf(agent), at: [0, 0, 0], facing: 0 };
      this.#sprites.set(agent, sprite);
    }
    agent.poseAt(this.session.drawTick, sprite);
    return sprite;
  }

  /** @param {number} id */
  sprite(id) {
    const agent = this.session.mirror.agents.get(id);
    return agent && this.#place(agent);
  }

  /** Whether a point is on the storey that is shown. @param {number[]} at */
  inBand(at) {
    return at[2] >= this.band.low && at[2] < this.band.high;
  }

  /** Whether so many are in view that all but the chosen one are mere arrowheads. */
  get crowded() {
    return this.creatures.length > CROWD;
  }

  update() {
    this.tick = this.session.drawTick;
    this.chosen = this.sprite(this.session.chosenId);
    this.creatures.length = this.things.length = this.lamps.length = this.screens.length = 0;
    /** @type {Rect} */
    const view = this.space ? [-Infinity, -Infinity, Infinity, Infinity] : this.camera.view(VIEW_MARGIN_PIXELS);
    for (const agent of this.session.mirror.agents.values()) {
      const sprite = this.#place(agent);
      if (!sprite.kind.creature) this.#addThing(sprite, view);
      else if (touches(view, sprite.at)) this.creatures.push(sprite);
    }
    this.#chooseDetailed();
  }

  /** @param {Sprite} sprite @param {Rect} view */
  #addThing(sprite, view) {
    const { agent, kind, at } = sprite;
    const rect = footprint(sprite);
    if (kind.obstacle?.sight && agent.alive && !agent.tags.includes("open")) {
      this.screens.push({ sprite, low: at[2], high: at[2] + (agent.status.size?.[2] || kind.body.height) });
    }
    if (!this.inBand(at)) return;
    if (lampRange(sprite)) this.lamps.push(sprite);
    if (touches(view, at, distance(rect, at))) this.things.push(sprite);
  }

  #chooseDetailed() {
    const others = this.crowded ? [] : this.creatures.filter((sprite) =>
      sprite !== this.chosen && sprite.agent.alive && this.inBand(sprite.at));
    const centre = [this.camera.x, this.camera.y];
    this.busy = others.length > MAX_DETAILED;
    if (this.busy) others.sort((a, b) => distance(a.at, centre) - distance(b.at, centre));
    this.detailed = [...(this.chosen?.agent.alive ? [this.chosen] : []), ...others.slice(0, MAX_DETAILED)];
  }

  /** A few of the living creatures on other storeys, for the plan to name their floors. */
  get elsewhere() {
    return this.space || this.crowded ? [] : this.creatures.filter(({ agent, at }) => agent.alive && !this.inBand(at)).slice(0, MAX_DETAILED);
  }

  /** The events of a type that are under way, each with its age from 0 to 1. @param {string} type @param {number} seconds that one lasts */
  happening(type, seconds) {
    const { recent, rate } = this.session;
    return recent.events.filter((event) => event.type === type).slice(-MAX_DETAILED)
      .map((event) => /** @type {const} */ ([event, (this.tick - event.tick) / rate / seconds])).filter(([, age]) => age >= 0 && age < 1);
  }

  /** The creatures whose cones, paths and beliefs are drawn. */
  get studied() {
    return this.layers.has("chosen_only") ? this.detailed.filter((sprite) => sprite === this.chosen) : this.detailed;
  }

  /** A creature's radius as drawn, in pixels. @param {Sprite} sprite */
  pixels(sprite) {
    if (this.space) return Math.max(5, Math.max(sprite.kind.body.radius, 0.4 * sprite.kind.body.height) * this.space.scaleAt(sprite.at));
    return Math.max(sprite.kind.body.radius * this.camera.scale, this.creatures.length > SMALL_BODIES ? 4 : 6.5);
  }

  /** @param {number[]} at */
  onScreen(at) {
    return this.space?.onScreen(at) ?? [this.camera.screenX(at[0]), this.camera.screenY(at[1])];
  }

  /** The middle of a body, on the screen. @param {Sprite} sprite */
  centre({ at, kind }) {
    return this.onScreen([at[0], at[1], at[2] + Math.min(1, kind.body.height / 2)]);
  }

  /** The agent under a pixel, on the storey shown. A creature wins over a thing. @param {number[]} pixel @param {number[]} at the level's point there */
  pick(pixel, at) {
    const slack = 5;
    const away = (/** @type {Sprite} */ sprite) => distance(this.centre(sprite), pixel);
    const nearest = (/** @type {Sprite[]} */ sprites) => sprites.sort((a, b) => away(a) - away(b)).at(0);
    const under = (/** @type {Sprite} */ sprite) => away(sprite) <= this.pixels(sprite) + slack;
    return nearest(this.creatures.filter((sprite) => this.inBand(sprite.at) && under(sprite)))
      ?? nearest(this.things.filter((sprite) => reaches(sprite, at, slack / this.camera.scale) || (this.space && under(sprite))));
  }
}
