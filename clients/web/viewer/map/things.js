// Doors, windows, lamps, vents, smoke and the like, each drawn by what its kind can do.
import { INK, fade } from "../theme.js";
import { circle, fill, glow, line, stroke, toward } from "./pen.js";
import { corners, footprint, lampRange, turnOf } from "./scene.js";

/** @typedef {import("./pen.js").Pen} Pen */
/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./scene.js").Sprite} Sprite */
/** @typedef {(pen: Pen, sprite: Sprite, scene: Scene) => void} Painter */

/** @param {Pen} pen @param {number[]} rect */
const box = (pen, [x0, y0, x1, y1]) => pen.rect(x0, y0, x1 - x0, y1 - y0);

/** The two ends of a door or a window. @param {Sprite} sprite @param {Scene} scene */
export function gateEnds(sprite, scene) {
  const [x0, y0, x1, y1] = footprint(sprite);
  const [x, y, z] = sprite.at;
  if (sprite.kind.obstacle.turns || turnOf(sprite)) {
    const half = Math.max(x1 - x0, y1 - y0) / 2, along = turnOf(sprite) + (x1 - x0 < y1 - y0 ? 90 : 0);
    return [toward(sprite.at, along, -half), toward(sprite.at, along, half)];
  }
  const square = Math.abs(x1 - x0 - (y1 - y0)) < 0.01;
  const across = square ? scene.world.level.isWall([x0 - 0.2, y, z]) || scene.world.level.isWall([x1 + 0.2, y, z]) : x1 - x0 > y1 - y0;
  return across ? [[x0, y], [x1, y]] : [[x, y0], [x, y1]];
}

/** @type {Painter} */
function drawGate(pen, sprite, scene) {
  const { agent, kind, at } = sprite;
  const [a, b] = gateEnds(sprite, scene);
  const colour = kind.obstacle.gate === "door" ? INK.wood : INK.cool;
  const width = Math.max(2, scene.camera.scale * (kind.obstacle.sight ? 0.26 : 0.14));
  const share = (/** @type {number} */ part) => [a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part];
  if (agent.alive && !agent.tags.includes("open")) line(pen, a, b);
  else {
    line(pen, a, share(0.14));
    line(pen, share(0.86), b);
  }
  stroke(pen, colour, width);
  if (!agent.alive) {
    line(pen, a, b);
    stroke(pen, colour, 1.5, [1.5, 3]);
  } else if (agent.tags.includes("locked") || agent.tags.includes("blocked")) {
    for (const angle of [45, 135]) line(pen, toward(at, angle, 0.32), toward(at, angle, -0.32));
    stroke(pen, INK.bad, 2);
  }
}

/** @type {Painter} */
function drawLamp(pen, sprite) {
  const lit = lampRange(sprite) > 0;
  circle(pen, sprite.at, 0.13);
  for (let angle = 0; lit && angle < 360; angle += 45) line(pen, toward(sprite.at, angle, 0.22), toward(sprite.at, angle, 0.32));
  fill(pen, lit ? "#ffe2a8" : INK.void, lit ? "#ffe2a8b0" : INK.quiet);
}

/** @type {Painter} */
function drawVent(pen, sprite) {
  const [x0, y0, x1, y1] = footprint(sprite);
  box(pen, [x0, y0, x1, y1]);
  for (const part of [0.25, 0.5, 0.75]) line(pen, [x0 + 0.12, y0 + (y1 - y0) * part], [x1 - 0.12, y0 + (y1 - y0) * part]);
  fill(pen, "#15111f", fade(INK.violet, 0.85));
}

/** @type {Painter} */
function drawHidingPlace(pen, sprite) {
  const rect = footprint(sprite);
  box(pen, rect);
  line(pen, [sprite.at[0], rect[1]], [sprite.at[0], rect[3]]);
  fill(pen, "#173c3c", "#5fe0cfb0");
}

/** @type {Painter} */
function drawObstacle(pen, sprite) {
  const [a, b, c, d] = corners(sprite), { agent, kind } = sprite;
  line(pen, a, b, c, d, a);
  if (!agent.alive || agent.tags.includes("open")) return stroke(pen, fade(INK.wood, 0.6), 1, [2, 3]);
  if (kind.obstacle.walkable) return fill(pen, "#2f3848", INK.quiet);
  line(pen, a, c);
  line(pen, b, d);
  return fill(pen, "#4a3c2b", fade(INK.wood, 0.8));
}

/** @type {Painter} */
function drawUsable(pen, sprite) {
  box(pen, footprint(sprite));
  circle(pen, sprite.at, 0.1);
  fill(pen, "#343d4e", INK.quiet);
}

/** @type {Painter} */
function drawItem(pen, sprite, { camera }) {
  const [x0, , x1] = footprint(sprite);
  const radius = Math.max(2.5 / camera.scale, (x1 - x0) / 2);
  line(pen, ...[0, 90, 180, 270, 0].map((angle) => toward(sprite.at, angle, radius)));
  fill(pen, fade("#f2e3b8", sprite.agent.alive ? 0.9 : 0.25));
}

/** @param {import("../world.js").Kind} kind @returns {Painter} */
function painterOf(kind) {
  if (kind.obstacle) return kind.obstacle.gate ? drawGate : drawObstacle;
  if (kind.aspects.includes("vent")) return drawVent;
  if (kind.aspects.includes("hiding_place")) return drawHidingPlace;
  if (kind.light) return drawLamp;
  return kind.usable ? drawUsable : drawItem;
}

/** @param {Pen} pen @param {Scene} scene */
export function drawThings(pen, scene) {
  for (const sprite of scene.things) {
    if (!sprite.kind.smoke) painterOf(sprite.kind)(pen, sprite, scene);
  }
}

/** @param {Pen} pen @param {Scene} scene */
export function drawSmoke(pen, scene) {
  for (const sprite of scene.things.filter(({ kind }) => kind.smoke)) {
    const rect = footprint(sprite);
    const thick = Math.min(0.6, 0.2 + 0.3 * sprite.kind.smoke.density);
    box(pen, rect);
    pen.fillStyle = glow(pen, sprite.at, Math.hypot(rect[2] - sprite.at[0], rect[3] - sprite.at[1]) || 1,
      fade("#c3ccd9", thick), fade("#c3ccd9", 0.7 * thick), fade("#c3ccd9", 0.1));
    pen.fill();
    stroke(pen, "#c3ccd950", 1, [2, 4]);
  }
}
