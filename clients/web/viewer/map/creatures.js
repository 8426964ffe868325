// Creatures' bodies, and the words beside them. All draw in pixels.
import { INK, fade, font } from "../theme.js";
import { shorten, spaced } from "../words.js";
import { AWARENESS_COLOURS, awareness } from "../world.js";
import { drawCrowd } from "./crowd.js";
import { concerns } from "./minds.js";
import { RADIANS, circle, fill, line, stroke, toward } from "./pen.js";

/** @typedef {import("./pen.js").Pen} Pen */
/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./scene.js").Sprite} Sprite */

const MAX_SPEAKERS = 30;
const NAMED_TAGS = ["hidden", "away", "crouching"];

/** @param {Pen} pen @param {Scene} scene @param {Sprite} sprite */
export function drawBody(pen, scene, sprite) {
  const { agent, kind, facing } = sprite;
  const at = scene.onScreen(sprite.at), radius = scene.pixels(sprite);
  if (!agent.alive) {
    for (const angle of [45, 135]) line(pen, toward(at, angle, 0.8 * radius), toward(at, angle, -0.8 * radius));
    stroke(pen, fade(kind.colour, scene.inBand(sprite.at) ? 0.6 : 0.2), 2.5);
    return;
  }
  pen.globalAlpha = scene.inBand(sprite.at) ? 1 : 0.45;
  const hollow = !scene.inBand(sprite.at) || agent.tags.includes("hidden") || agent.tags.includes("away");
  line(pen, toward(at, facing, 1.65 * radius));
  pen.arc(at[0], at[1], radius, (facing + 50) * RADIANS, (facing - 50) * RADIANS);
  pen.closePath();
  pen.fillStyle = hollow ? fade(INK.void, 0.6) : kind.colour;
  pen.fill();
  stroke(pen, hollow ? kind.colour : INK.void, 1.3, hollow ? [3, 2] : []);
  if (radius >= 6) {
    pen.font = font(Math.round(Math.min(22, 1.35 * radius)), 700);
    pen.fillStyle = hollow ? kind.colour : INK.void;
    pen.fillText(kind.letter, at[0], at[1] + 0.5);
  }
  pen.globalAlpha = 1;
  drawHealth(pen, sprite, at, radius);
}

/** @param {Pen} pen @param {Sprite} sprite @param {number[]} at @param {number} radius */
function drawHealth(pen, { agent, kind }, at, radius) {
  const share = agent.health / kind.body.health;
  if (!(share < 0.995)) return;
  pen.rect(at[0] - 10, at[1] - radius - 8, 20, 4);
  fill(pen, INK.void);
  pen.rect(at[0] - 9, at[1] - radius - 7, 18 * share, 2);
  fill(pen, share > 0.35 ? INK.good : INK.bad);
}

/** @param {Pen} pen @param {Scene} scene @param {Sprite} sprite */
function drawAlarm(pen, scene, sprite) {
  const level = Math.max(0, ...concerns(scene, sprite).map((percept) => (percept.id ? percept.level : 0)));
  const state = awareness(sprite.kind, level);
  if (state === "faint") return;
  drawAlarmSign(pen, toward(scene.centre(sprite), -40, scene.pixels(sprite) + 8), state);
}

/** @param {Pen} pen @param {number[]} at @param {"suspicious" | "seen"} state */
export function drawAlarmSign(pen, at, state) {
  circle(pen, at, 5.5);
  fill(pen, INK.void, AWARENESS_COLOURS[state]);
  pen.font = font(9, 700);
  pen.fillStyle = AWARENESS_COLOURS[state];
  pen.fillText(state === "seen" ? "!" : "?", at[0], at[1] + 0.5);
}

/** @param {Pen} pen @param {Scene} scene */
export function drawCreatures(pen, scene) {
  if (scene.crowded) drawCrowd(pen, scene);
  for (const sprite of scene.crowded ? [] : scene.creatures.toSorted((a, b) => Number(a.agent.alive) - Number(b.agent.alive))) {
    drawBody(pen, scene, sprite);
  }
  if (scene.chosen?.kind.creature) drawBody(pen, scene, scene.chosen);
}

/** The signs beside bodies, in both views. @param {Pen} pen @param {Scene} scene */
export function drawSigns(pen, scene) {
  if (scene.space) for (const sprite of scene.detailed) drawHealth(pen, sprite, scene.centre(sprite), scene.pixels(sprite));
  if (scene.layers.has("sight")) for (const sprite of scene.studied) drawAlarm(pen, scene, sprite);
  if (scene.chosen) drawBrackets(pen, scene.centre(scene.chosen), scene.pixels(scene.chosen) + 7);
}

/** @param {Pen} pen @param {number[]} at @param {number} reach */
export function drawBrackets(pen, at, reach) {
  for (let angle = 45; angle < 360; angle += 90) {
    line(pen, toward(at, angle - 28, reach));
    pen.arc(at[0], at[1], reach, (angle - 28) * RADIANS, (angle + 28) * RADIANS);
  }
  stroke(pen, "#ffffff", 1.5);
}

/** Boxes of text that keep clear of each other. */
class Captions {
  /** @type {number[][]} */ #taken = [];

  /** @param {Pen} pen @param {Scene} scene */
  constructor(pen, scene) {
    this.pen = pen;
    this.scene = scene;
  }

  /** Keeps later captions off a body. @param {Sprite} sprite */
  avoid(sprite) {
    const radius = this.scene.pixels(sprite);
    this.#taken.push([...this.scene.centre(sprite), radius, 2 * radius]);
  }

  /** Writes in the first free row, if any. @param {string} text @param {number} x @param {number[]} rows
   * @param {{size: number, weight?: number, ink: string, paper: string}} style @returns {number | undefined} the row */
  write(text, x, rows, { size, weight, ink, paper }) {
    const { pen } = this;
    pen.font = font(size, weight);
    const half = pen.measureText(text).width / 2 + 4, height = size + 5;
    const { width } = this.scene.camera;
    const centre = x < 0 || x > width ? x : Math.max(half + 2, Math.min(width - half - 2, x));
    const y = rows.find((row) => !this.#taken.some((box) =>
      Math.abs(box[0] - centre) < box[2] + half && Math.abs(box[1] - row) < (box[3] + height) / 2));
    if (y === undefined) return undefined;
    this.#taken.push([centre, y, half, height]);
    pen.roundRect(centre - half, y - height / 2, 2 * half, height, 4);
    fill(pen, paper);
    pen.fillStyle = ink;
    pen.fillText(text, centre, y + 0.5);
    return y;
  }
}

/** @param {Captions} captions */
function writeSpeech(captions) {
  const { scene, pen } = captions;
  const spoken = new Set();
  for (const event of scene.session.recent.events.toReversed()) {
    const age = (scene.tick - event.tick) / scene.session.rate;
    if (event.type !== "say" || age < 0 || age > Math.max(2, event.seconds) || spoken.has(event.agent)) continue;
    const speaker = scene.sprite(event.agent);
    if (!speaker || !scene.inBand(speaker.at) || spoken.size >= MAX_SPEAKERS) continue;
    spoken.add(event.agent);
    const [x, y] = scene.centre(speaker), top = y - scene.pixels(speaker) - 8;
    const style = { size: 12, weight: 600, ink: INK.void, paper: "#eef2f8" };
    const row = captions.write(shorten(event.line, 70), x, [top - 16, top - 35, top - 54], style);
    if (row === undefined) continue;
    line(pen, [x - 3, row + 8], [x, top], [x + 3, row + 8]);
    fill(pen, style.paper);
  }
}

/** @param {Pen} pen @param {Scene} scene @param {number} hoveredId */
export function drawCaptions(pen, scene, hoveredId) {
  const captions = new Captions(pen, scene);
  if (scene.layers.has("speech")) writeSpeech(captions);
  for (const sprite of scene.detailed) captions.avoid(sprite);
  const named = new Set([scene.sprite(hoveredId), scene.chosen]);
  for (const sprite of new Set([...named, ...(scene.layers.has("labels") ? [...scene.detailed, ...scene.elsewhere] : [])])) {
    if (!sprite) continue;
    const { agent, kind } = sprite;
    const [x, y] = scene.centre(sprite), gap = scene.pixels(sprite) + (named.has(sprite) ? 18 : 12);
    const rows = [y + gap, y - gap - 6, ...(named.has(sprite) ? [y + gap + 16, y - gap - 22, y + gap + 32] : [])];
    const doing = !agent.alive ? "dead" : kind.minded || agent.action ? spaced(agent.doing) : "";
    const tags = agent.tags.filter((tag) => !kind.creature || NAMED_TAGS.includes(tag));
    const name = (named.has(sprite) || !doing) && scene.session.nameOf(agent.id);
    const floor = !scene.inBand(sprite.at) && `${sprite.at[2] < scene.band.low ? "↓" : "↑"} ${scene.world.floorOf(sprite.at)}`;
    const text = shorten((floor ? [named.has(sprite) && name, floor] : [name, doing, ...tags]).filter(Boolean).join(" · "), 48);
    captions.write(text, x, rows, named.has(sprite)
      ? { size: 12, weight: 600, ink: "#ffffff", paper: fade(INK.void, 0.85) }
      : { size: 10.5, ink: floor ? INK.quiet : kind.colour, paper: fade(INK.void, 0.8) });
  }
  for (const job of scene.layers.has("director") && !scene.space ? scene.session.mirror.director.cast ?? [] : []) {
    if (!job.bounds || !job.task) continue;
    const [x, y] = scene.onScreen([(job.bounds[0] + job.bounds[2]) / 2, job.bounds[1], scene.band.floor]);
    captions.write(`${scene.session.nameOf(job.id)}: ${job.task}`, x, [y], { size: 10.5, ink: INK.violet, paper: fade(INK.void, 0.85) });
  }
}
