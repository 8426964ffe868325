// The map's layers as the 3D view draws them: cones, paths, links, beliefs, spots and events.
import { linkColour } from "../map/links.js";
import { concerns, conesOf, mistakenBeliefs } from "../map/minds.js";
import { conePoints } from "../map/sight.js";
import { SEARCH_COLOUR, candidates, scoreColour, searchCells, winners } from "../map/spots.js";
import { INK } from "../theme.js";
import { AWARENESS_COLOURS, awareness } from "../world.js";
import { stature } from "./bodies.js";
import { around, ink, raised } from "./sketch.js";

/** @typedef {import("../map/scene.js").Scene} Scene */
/** @typedef {import("./sketch.js").Sketch} Sketch */

const LIFT_M = 0.07; // above the floor, which is only near the true one
const BUSY_CONE_OWNERS = 6;
const ARC_PIECES = 12;

/** @param {import("../map/scene.js").Sprite} sprite */
const eyeOf = (sprite) => raised(sprite.at, 0.88 * stature(sprite));
/** @param {number[]} a @param {number[]} b @param {number} share */
const between = (a, b, share) => a.map((part, axis) => part + (b[axis] - part) * share);
/** Those on the storey shown, or below it. @param {Scene} scene */
const studied = (scene) => scene.studied.filter(({ at }) => at[2] < scene.band.high);

/** @param {import("../map/links.js").Link} link @param {Sketch} sketch */
function addLink(link, sketch) {
  const [from, to] = [link.from, link.to].map((end) => raised(end, LIFT_M)), paint = ink(linkColour(link), 0.9);
  for (const end of [from, to]) sketch.polygon(around(end, 0.18, 10), paint);
  const length = Math.hypot(...from.map((part, axis) => part - to[axis])), flat = Math.hypot(to[0] - from[0], to[1] - from[1]);
  if (link.type !== "ladder") {
    const rise = link.type === "jump" ? 0.5 + 0.15 * flat : 0.4 * Math.abs(to[2] - from[2]);
    sketch.ribbon(Array.from({ length: ARC_PIECES + 1 }, (_, i) => raised(between(from, to, i / ARC_PIECES), 4 * rise * i * (ARC_PIECES - i) / ARC_PIECES ** 2)), 0.08, paint);
    return;
  }
  const [x, y] = flat ? [(from[1] - to[1]) / flat / 4, (to[0] - from[0]) / flat / 4] : [0.25, 0];
  const rung = (/** @type {number[]} */ at) => [[at[0] + x, at[1] + y, at[2]], [at[0] - x, at[1] - y, at[2]]];
  for (const side of [0, 1]) sketch.line([rung(from)[side], rung(to)[side]], paint);
  for (let along = 0; along <= length; along += 0.35) sketch.line(rung(between(from, to, along / length)), paint);
}

/** @type {Record<string, (scene: Scene, sketch: Sketch) => void>} */
export const LAYERS = {
  search(scene, sketch) {
    for (const { at: [x, y, z], half, opacity } of searchCells(scene)) {
      sketch.polygon([[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([dx, dy]) => [x + dx * half, y + dy * half, z + LIFT_M]), ink(SEARCH_COLOUR, opacity));
    }
  },
  cones(scene, sketch) {
    for (const sprite of studied(scene).slice(0, scene.busy ? BUSY_CONE_OWNERS : undefined)) {
      const chosen = sprite === scene.chosen, floor = raised(sprite.at, LIFT_M);
      for (const { eye, cone, strength } of conesOf(scene, sprite)) {
        const rim = conePoints(scene, eye, cone).map(([x, y]) => [x, y, floor[2]]);
        const fading = (/** @type {number} */ k) => 1 - Math.hypot(rim[k][0] - floor[0], rim[k][1] - floor[1]) / cone.range;
        sketch.polygon([floor, ...rim], (k) => ink(sprite.kind.colour, strength * (!k ? 0.26 : chosen ? 0.06 + 0.14 * fading(k - 1) : 0.2 * fading(k - 1) ** 3)));
        if (chosen) sketch.line(cone.angle < 360 ? [eye, ...rim, eye] : rim, ink(sprite.kind.colour, 0.45));
      }
    }
  },
  links(scene, sketch) {
    for (const link of scene.world.links) if (Math.min(link.from[2], link.to[2]) < scene.band.high) addLink(link, sketch);
  },
  spots(scene, sketch) {
    for (const { at, share } of candidates(scene)) {
      sketch.polygon(around(raised(at, LIFT_M), share === undefined ? 0.08 : 0.2, 8), ink(share === undefined ? INK.quiet : scoreColour(share)));
    }
    for (const { at } of winners(scene)) sketch.line(around(raised(at, LIFT_M), 0.45), ink(scoreColour(1)), true);
  },
  paths(scene, sketch) {
    for (const sprite of studied(scene).filter(({ agent }) => agent.path.length)) {
      const points = [sprite.at, ...sprite.agent.path].map((at) => raised(at, 2 * LIFT_M)), chosen = sprite === scene.chosen;
      sketch.ribbon(points, chosen ? 0.14 : 0.07, ink(sprite.kind.colour, chosen ? 0.95 : 0.5));
      sketch.polygon(around(points[points.length - 1], chosen ? 0.25 : 0.14, 12), ink(sprite.kind.colour, 0.9));
    }
  },
  sight(scene, sketch) {
    for (const sprite of studied(scene)) {
      for (const percept of concerns(scene, sprite).filter(({ visible }) => visible)) {
        const subject = scene.sprite(percept.id);
        if (subject) sketch.line([eyeOf(sprite), eyeOf(subject)], ink(AWARENESS_COLOURS[awareness(sprite.kind, percept.level)], sprite === scene.chosen ? 0.95 : 0.4));
      }
    }
  },
  beliefs(scene, sketch) {
    for (const { sprite, percept, truth } of mistakenBeliefs(scene)) {
      const paint = ink(sprite.kind.colour, sprite === scene.chosen ? 0.95 : 0.35), at = raised(percept.at, LIFT_M);
      for (const height of [0, 0.6, 1.2]) sketch.line(around(raised(at, height), 0.35, 14), paint, true);
      sketch.line([at, raised((truth ?? sprite).at, LIFT_M)], ink(sprite.kind.colour, 0.3));
    }
  },
  squads(scene, sketch) {
    for (const pair of scene.session.recent.leaders) {
      const [member, leader] = pair.map((id) => scene.sprite(id));
      if (member?.agent.alive && leader?.agent.alive) sketch.line([raised(member.at, LIFT_M), raised(leader.at, LIFT_M)], ink(INK.good, 0.5));
    }
  },
  noise(scene, sketch) {
    for (const [{ at, radius }, age] of scene.happening("noise", 1)) sketch.line(around(raised(at, LIFT_M), radius * (1 - 0.9 * (1 - age) ** 3), 64), ink("#ffe08a", 0.5 * (1 - age)), true);
  },
  combat(scene, sketch) {
    for (const [{ from, to }, age] of scene.happening("shot", 0.3)) sketch.line([from, to], ink("#fff3c4", 1 - age));
    for (const [{ at, radius }, age] of scene.happening("explosion", 0.9)) {
      const rim = around(raised(at, LIFT_M), radius);
      sketch.polygon([raised(at, 1.5), ...rim, rim[0]], (k) => ink(k ? "#ff9040" : "#fff3c4", (k ? 0.1 : 0.9) * (1 - age)));
    }
  },
  overlay(scene, sketch) {
    for (const other of scene.session.overlay.mirror?.agents.values() ?? []) {
      const { creature, body } = scene.world.kindOf(other);
      if (creature && other.at[2] < scene.band.high) sketch.line(around(raised(other.at, LIFT_M), 1.8 * body.radius, 4), ink("#ffffff", 0.8), true);
    }
  },
};
