// Events, drawn by their age in ticks, so that a paused or scrubbed moment shows them as they were.
import { INK, fade } from "../theme.js";
import { touches } from "./camera.js";
import { bearing, circle, distance, fill, glow, line, stroke, toward } from "./pen.js";

/** @typedef {import("./pen.js").Pen} Pen */
/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {(pen: Pen, event: import("../../client/mirror.js").Fields, age: number, scene: Scene) => void} Painter */

const MAX_EFFECTS = 80;
const OFF_VIEW_M = 10;

/** Each type's layer, its life in seconds, and its painter, whose `age` runs from 0 to 1. @type {Record<string, [string, number, Painter]>} */
const EFFECTS = {
  noise: ["noise", 1, (pen, { at, radius }, age) => {
    circle(pen, at, radius * (1 - 0.9 * (1 - age) ** 3));
    stroke(pen, fade("#ffe08a", 0.4 * (1 - age)), 1.5);
  }],
  message: ["speech", 1, (pen, { agent, heard }, age, scene) => {
    const from = scene.sprite(agent);
    for (const id of heard.slice(0, 16)) {
      const to = scene.sprite(id);
      if (from && to) line(pen, from.at, to.at);
    }
    stroke(pen, fade(INK.text, 0.5 * (1 - age)), 1, [2, 5]);
  }],
  tracker: ["noise", 1, (pen, { blips }, age) => {
    for (const at of blips) circle(pen, at, 0.3 + age);
    stroke(pen, fade(INK.good, 1 - age), 1.5);
  }],
  shot: ["combat", 0.3, (pen, { from, to, cone }, age) => {
    if (cone) {
      const sides = [-0.5, -0.25, 0, 0.25, 0.5].map((part) => toward(from, bearing(from, to) + part * cone, distance(from, to)));
      line(pen, from, ...sides);
      fill(pen, fade("#ff9040", 0.35 * (1 - age)));
    } else {
      line(pen, from, to);
      circle(pen, to, 0.08);
      stroke(pen, fade("#fff3c4", 1 - age), 1.5);
    }
  }],
  throw: ["combat", 1.5, (pen, { from, to }, age) => {
    line(pen, from, to);
    circle(pen, to, 0.4);
    stroke(pen, fade(INK.accent, 0.8 * (1 - age)), 1, [2, 4]);
  }],
  explosion: ["combat", 0.9, (pen, { at, radius }, age) => {
    circle(pen, at, radius);
    const shades = [fade("#fff3c4", 1 - age), fade("#ff9040", 0.5 * (1 - age)), fade(INK.bad, 0.1 * (1 - age))];
    fill(pen, glow(pen, at, radius, ...shades));
  }],
  damage: ["combat", 0.5, (pen, { agent }, age, scene) => {
    const hurt = scene.sprite(agent);
    if (!hurt) return;
    const radius = (scene.pixels(hurt) + 3 + 6 * age) / scene.camera.scale;
    for (let angle = 20; angle < 360; angle += 60) line(pen, toward(hurt.at, angle, radius), toward(hurt.at, angle, 1.4 * radius));
    stroke(pen, fade(INK.bad, 1 - age), 2);
  }],
};

/** Whether an event could reach the view. @param {import("../../client/mirror.js").Fields} event @param {Scene} scene */
function isNear({ at, to, agent, radius }, { camera, session }) {
  const places = [at, to, session.mirror.agents.get(agent)?.at];
  return places.some((place) => place && touches(camera.view(), place, radius ?? OFF_VIEW_M));
}

/** @param {Pen} pen @param {Scene} scene */
export function drawEffects(pen, scene) {
  const { recent, rate } = scene.session;
  let left = MAX_EFFECTS;
  for (const event of recent.events.toReversed()) {
    const [layer, seconds, paint] = EFFECTS[event.type] ?? [];
    const age = (scene.tick - event.tick) / rate / seconds;
    const shown = age >= 0 && age < 1 && scene.layers.has(layer);
    const source = event.at ?? scene.session.mirror.agents.get(event.agent)?.at;
    if (shown && (!source || scene.inBand(source)) && isNear(event, scene) && left-- > 0) paint(pen, event, age, scene);
  }
  // Footsteps make no events.
  const { chosen } = scene;
  if (!chosen?.agent.alive || !scene.layers.has("noise")) return;
  if (distance(chosen.agent.poseAt(scene.tick - 3).at, chosen.at) < 0.02) return;
  circle(pen, chosen.at, chosen.kind.body.noise[chosen.agent.status.gait] ?? 0);
  stroke(pen, fade("#ffe08a", 0.35), 1, [2, 5]);
}
