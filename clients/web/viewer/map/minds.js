// The layers that show what agents sense, believe and intend. All draw in metres.
import { INK, fade } from "../theme.js";
import { AWARENESS_COLOURS, awareness } from "../world.js";
import { bearing, circle, distance, fill, glow, line, stroke } from "./pen.js";
import { addCone } from "./sight.js";

/** @typedef {import("./pen.js").Pen} Pen */
/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./scene.js").Sprite} Sprite */

const BUSY_CONE_OWNERS = 6; // all the cones of a busy view would only be a wash, and a slow one
const MISTAKEN_M = 0.75; // a belief nearer the truth than this is not drawn

/** What a creature knows of those that it has reason to watch, and of noises. @param {Scene} scene @param {Sprite} sprite */
export function concerns(scene, sprite) {
  return sprite.agent.percepts.filter(({ id }) => {
    const subject = scene.session.mirror.agents.get(id);
    return !id || (subject?.alive && scene.world.minds(sprite.kind, scene.world.kindOf(subject)));
  });
}

/** The cones to draw for a creature, each with the way that it points. @param {Scene} scene @param {Sprite} sprite */
export function conesOf(scene, sprite) {
  const { agent, kind, at } = sprite;
  const eye = [at[0], at[1], at[2] + kind.body.height * (agent.tags.includes("crouching") ? 0.5 : 0.9)];
  /** @type {{angle: number, range: number, offset: number, follows_look: boolean}[]} */
  const cones = agent.tags.includes("away") ? [] : kind.senses.flatMap((/** @type {any} */ sense) => sense.cones);
  // The others show one cone each: the one that covers most ground.
  return (sprite === scene.chosen ? cones : cones.sort((a, b) => b.angle * b.range ** 2 - a.angle * a.range ** 2).slice(0, 1)).map((cone) => {
    const facing = cone.follows_look && agent.status.look ? bearing(at, agent.status.look) : sprite.facing;
    return { eye, cone: { ...cone, facing: facing + cone.offset }, strength: agent.tags.includes("hidden") ? 0.4 : 1 };
  });
}

/** @param {Pen} pen @param {Scene} scene */
export function drawCones(pen, scene) {
  for (const sprite of scene.studied.filter(({ at }) => scene.inBand(at)).slice(0, scene.busy ? BUSY_CONE_OWNERS : undefined)) {
    const { colour } = sprite.kind, chosen = sprite === scene.chosen;
    for (const { eye, cone, strength } of conesOf(scene, sprite)) {
      addCone(pen, scene, eye, cone);
      const shades = chosen ? [0.2, 0.1, 0.05] : [0.2, 0.035, 0.008, 0];
      fill(pen, glow(pen, eye, cone.range, ...shades.map((opacity) => fade(colour, opacity * strength))), chosen ? fade(colour, 0.3) : undefined);
    }
  }
}

/** @param {Pen} pen @param {Scene} scene */
export function drawSightLines(pen, scene) {
  for (const sprite of scene.studied) {
    for (const percept of concerns(scene, sprite).filter(({ visible }) => visible)) {
      const state = awareness(sprite.kind, percept.level);
      const chosen = sprite === scene.chosen;
      line(pen, sprite.at, scene.sprite(percept.id)?.at ?? percept.at);
      stroke(pen, fade(AWARENESS_COLOURS[state], chosen ? 0.9 : 0.35), chosen ? 1.5 : 1, state === "seen" ? [] : [5, 4]);
    }
  }
}

/** Where creatures believe others to be, if that is wrong and matters. @param {Scene} scene */
export function mistakenBeliefs(scene) {
  return scene.studied.flatMap((sprite) => concerns(scene, sprite).filter(({ visible }) => !visible)
    .map((percept) => ({ sprite, percept, truth: scene.sprite(percept.id) }))
    .filter(({ percept, truth }) => !(truth && distance(truth.at, percept.at) < MISTAKEN_M)
      && (sprite === scene.chosen || (truth && awareness(sprite.kind, percept.level) !== "faint"))));
}

/** @param {Pen} pen @param {Scene} scene */
export function drawBeliefs(pen, scene) {
  for (const { sprite, percept, truth } of mistakenBeliefs(scene)) {
    const colour = fade(sprite.kind.colour, sprite === scene.chosen ? 0.95 : 0.35);
    circle(pen, percept.at, (truth ? scene.pixels(truth) : 5) / scene.camera.scale);
    stroke(pen, colour, 1.5, [3, 2.5]);
    line(pen, percept.at, (truth ?? sprite).at);
    stroke(pen, colour, 1, [1, 4]);
  }
}

/** @param {Pen} pen @param {Scene} scene */
export function drawPaths(pen, scene) {
  for (const sprite of scene.studied.filter(({ agent }) => agent.path.length)) {
    const { path } = sprite.agent;
    const chosen = sprite === scene.chosen;
    const colour = fade(sprite.kind.colour, chosen ? 0.95 : 0.4);
    line(pen, sprite.at, ...path);
    stroke(pen, colour, chosen ? 2 : 1, [7, 4]);
    circle(pen, path[path.length - 1], (chosen ? 3.5 : 2) / scene.camera.scale);
    fill(pen, colour);
  }
}

/** @param {Pen} pen @param {Scene} scene */
export function drawSquads(pen, scene) {
  for (const [id, leaderId] of scene.session.recent.leaders) {
    const [member, leader] = [scene.sprite(id), scene.sprite(leaderId)];
    if (!member?.agent.alive || !leader?.agent.alive) continue;
    if (member === leader) circle(pen, leader.at, (scene.pixels(leader) + 3) / scene.camera.scale);
    else line(pen, leader.at, member.at);
  }
  stroke(pen, fade(INK.good, 0.55), 1.5, [9, 3, 2, 3]);
}

/** @param {Pen} pen @param {Scene} scene */
export function drawDirector(pen, scene) {
  const { players = [], cast = [] } = scene.session.mirror.director;
  const add = (/** @type {number[]} */ [x0, y0, x1, y1]) => pen.rect(x0, y0, x1 - x0, y1 - y0);
  for (const player of players) (player.zone ?? []).forEach(add);
  fill(pen, fade(INK.violet, 0.09));
  for (const job of cast.filter((/** @type {any} */ { bounds }) => bounds)) add(job.bounds);
  stroke(pen, fade(INK.violet, 0.8), 1.5, [8, 4]);
}

/** The second session's creatures, each tied to its counterpart. @param {Pen} pen @param {Scene} scene */
export function drawOverlay(pen, scene) {
  const radius = 8 / scene.camera.scale;
  for (const other of scene.session.overlay.mirror?.agents.values() ?? []) {
    if (!scene.world.kindOf(other).creature || !scene.inBand(other.at)) continue;
    const [x, y] = other.at;
    const own = scene.session.mirror.agents.get(other.id);
    pen.rect(x - radius, y - radius, 2 * radius, 2 * radius);
    if (own?.kind === other.kind && distance(own.at, other.at) > MISTAKEN_M) line(pen, own.at, other.at);
  }
  stroke(pen, "#ffffffb0", 1, [3, 2]);
}
