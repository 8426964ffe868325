// Creatures and things in the 3D view.
import { RADIANS, bearing, toward } from "../map/pen.js";
import { corners, lampRange } from "../map/scene.js";
import { gateEnds } from "../map/things.js";
import { INK } from "../theme.js";
import { CUT_M } from "./building.js";
import { around, ink, raised } from "./sketch.js";
import { THREE, dispose, vector } from "./three.js";

/** @typedef {import("../map/scene.js").Scene} Scene */
/** @typedef {import("../map/scene.js").Sprite} Sprite */
/** @typedef {import("./sketch.js").Sketch} Sketch */

// A pawn one unit high and of unit radius, as pairs of a radius and a height.
const OUTLINE = [[0, 0], [0.7, 0], [0.85, 0.3], [1, 0.62], [0.85, 0.73], [0.3, 0.78], [0.55, 0.83], [0.6, 0.9], [0.4, 0.98], [0, 1]];
const MAX_THINGS = 2000;

/** How tall a creature stands now. @param {Sprite} sprite */
export const stature = ({ agent, kind }) => kind.body.height * (!agent.alive ? 0.12 : agent.tags.includes("crouching") ? 0.6 : 1);

/** Every creature, as instances of one pawn for each colour. */
export class Pawns {
  object = new THREE.Group();
  /** @type {Map<string, any>} */ #flocks = new Map();

  /** @param {string} look a colour, then whether it is see-through @param {number} count */
  #flock(look, count) {
    if (this.#flocks.get(look)?.userData.room >= count) return this.#flocks.get(look);
    if (this.#flocks.has(look)) dispose(this.#flocks.get(look));
    const [color, faint] = look.split(" "), room = 2 * count;
    const body = new THREE.LatheBufferGeometry(OUTLINE.map(([r, y]) => new THREE.Vector2(r, y)), 12);
    const visor = new THREE.BoxBufferGeometry(0.6, 0.06, 0.8).translate(0.42, 0.89, 0);
    const flock = new THREE.Group().add(...[[body, color], [visor, INK.void]].map(([shape, paint]) => Object.assign(
      new THREE.InstancedMesh(shape, new THREE.MeshLambertMaterial({ color: paint, transparent: Boolean(faint), opacity: faint ? 0.35 : 1 }), room), { frustumCulled: false })));
    flock.userData.room = room;
    this.#flocks.set(look, flock);
    this.object.add(flock);
    return flock;
  }

  /** @param {Sprite[]} creatures */
  place(creatures) {
    /** @type {Map<string, Sprite[]>} */
    const looks = new Map([...this.#flocks.keys()].map((look) => [look, []]));
    for (const sprite of creatures) {
      const { alive, tags } = sprite.agent;
      const look = sprite.kind.colour + (!alive || tags.includes("hidden") || tags.includes("away") ? " faint" : "");
      if (!looks.has(look)) looks.set(look, []);
      looks.get(look)?.push(sprite);
    }
    const matrix = new THREE.Matrix4(), size = new THREE.Vector3();
    for (const [look, sprites] of looks) {
      for (const part of this.#flock(look, sprites.length).children) {
        sprites.forEach((sprite, i) => {
          const radius = sprite.kind.body.radius * (sprite.agent.alive ? 1 : 1.5);
          part.setMatrixAt(i, matrix.makeRotationY(-sprite.facing * RADIANS).scale(size.set(radius, stature(sprite), radius)).setPosition(vector(sprite.at)));
        });
        part.count = sprites.length;
        part.instanceMatrix.needsUpdate = true;
      }
    }
  }
}

/** @param {Scene} scene @param {Sprite} sprite @param {Sketch} solid @param {Sketch} clear */
function addGate(scene, sprite, solid, clear) {
  const { agent, kind, at: [, , z] } = sprite;
  const [a, b] = gateEnds(sprite, scene), door = kind.obstacle.gate === "door";
  const shut = agent.alive && !agent.tags.includes("open"), barred = agent.tags.includes("locked") || agent.tags.includes("blocked");
  const along = bearing(a, b), [ahead, behind] = [45, 135];
  const leaf = [toward(a, along - behind, 0.085), toward(b, along - ahead, 0.085), toward(b, along + ahead, 0.085), toward(a, along + behind, 0.085)];
  (door ? solid : clear).box(leaf, z, z + (shut ? CUT_M - 0.05 : 0.04), !door ? INK.cool : barred ? "#b5564c" : INK.wood, door ? 1 : 0.3);
}

/** @param {Scene} scene @param {Sketch} solid @param {Sketch} clear */
export function addThings(scene, solid, clear) {
  for (const sprite of scene.things.slice(0, MAX_THINGS)) {
    const { agent, kind, at } = sprite;
    const height = agent.alive ? Math.min(CUT_M - 0.1, agent.status.size?.[2] || kind.body.height) : 0.05;
    const box = (/** @type {string} */ colour, tall = height) => solid.box(corners(sprite), at[2], at[2] + tall, colour);
    if (kind.smoke) clear.box(corners(sprite), at[2], at[2] + CUT_M, "#c3ccd9", 0.18);
    else if (kind.obstacle?.gate) addGate(scene, sprite, solid, clear);
    else if (kind.obstacle) box(kind.obstacle.walkable ? "#56637a" : "#8a6c47", agent.tags.includes("open") ? 0.05 : height);
    else if (kind.aspects.includes("vent")) box("#7a5fae", 0.06);
    else if (kind.aspects.includes("hiding_place")) box("#2f7d77");
    else if (!kind.light) box(kind.usable ? "#56637a" : "#f2e3b8", kind.usable ? Math.min(height, 0.75) : 0.2);
    else if (lampRange(sprite)) {
      const rim = around(raised(at, 0.02), Math.min(3, lampRange(sprite)));
      clear.polygon([raised(at, 0.02), ...rim, rim[0]], (k) => ink("#ffe2a8", k ? 0 : 0.3));
    }
  }
}

/** A shadow, and an arrow for the way that it faces. @param {Scene} scene @param {Sketch} clear */
export function addFootings(scene, clear) {
  for (const { at, facing, kind } of scene.detailed.filter((sprite) => sprite.at[2] < scene.band.high)) {
    const foot = raised(at, 0.04), { radius } = kind.body;
    clear.polygon(around(foot, 1.35 * radius, 14), ink(INK.void, 0.45));
    clear.polygon([[0, 2.4], [35, 1.4], [-35, 1.4]].map(([angle, reach]) => [...toward(foot, facing + angle, reach * radius), foot[2]]), ink(kind.colour, 0.9));
  }
}
