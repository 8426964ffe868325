// The places that the chosen agent has weighed, and where it thinks that its quarry may be.
import { INK, fade } from "../theme.js";
import { circle, fill, line, stroke } from "./pen.js";

/** @typedef {import("../../client/mirror.js").Fields} Fields */
/** @typedef {import("./pen.js").Pen} Pen */
/** @typedef {import("./scene.js").Scene} Scene */

export const SEARCH_COLOUR = "#ff9ad5";
// Lightness rises along it, so it reads without telling hues apart.
const RAMP = [[90, 80, 190], [50, 175, 165], [250, 235, 90]];

/** @param {number} share from 0, the worst, to 1 */
export function scoreColour(share) {
  const from = Math.min(1, Math.floor(2 * share)), part = 2 * share - from;
  return `#${RAMP[from].map((low, i) => Math.round(low + part * (RAMP[from + 1][i] - low)).toString(16).padStart(2, "0")).join("")}`;
}

/** Each candidate with its score as a share of its spot's range, or with none if it was ruled out.
 * @param {Scene} scene @returns {{at: number[], share?: number}[]} */
export function candidates(scene) {
  return (scene.session.inspected?.spots ?? []).flatMap((/** @type {Fields} */ spot) => {
    /** @type {Fields[]} */
    const all = spot.candidates ?? [];
    const scored = (/** @type {Fields} */ { score, ruled_out: out }) => typeof score === "number" && !out;
    const scores = all.filter(scored).map(({ score }) => score), least = Math.min(...scores), range = Math.max(...scores) - least;
    return all.filter(({ at }) => scene.inBand(at)).map((one) => ({ at: one.at, share: !scored(one) ? undefined : range ? (one.score - least) / range : 1 }));
  });
}

/** @param {Scene} scene @returns {{name: string, at: number[]}[]} */
export const winners = (scene) => (scene.session.inspected?.spots ?? []).filter((/** @type {Fields} */ { at }) => at && scene.inBand(at));

/** @param {Scene} scene @returns {{at: number[], half: number, opacity: number}[]} */
export function searchCells(scene) {
  /** @type {{cell: number, points: number[][]}} */
  const { cell, points } = { cell: 1, points: [], ...scene.session.inspected?.search };
  const most = points.reduce((peak, point) => Math.max(peak, point[3]), 1e-9);
  return points.filter((point) => scene.inBand(point)).map((at) => ({ at, half: cell / 2, opacity: 0.06 + 0.44 * at[3] / most }));
}

/** @param {Pen} pen @param {Scene} scene */
export function drawSearch(pen, scene) {
  for (const { at, half, opacity } of searchCells(scene)) {
    pen.rect(at[0] - half, at[1] - half, 2 * half, 2 * half);
    fill(pen, fade(SEARCH_COLOUR, opacity));
  }
}

/** @param {Pen} pen @param {Scene} scene */
export function drawSpots(pen, scene) {
  const pixel = 1 / scene.camera.scale, arm = 2.5 * pixel;
  for (const { at: [x, y], share } of candidates(scene)) {
    if (share === undefined) {
      line(pen, [x - arm, y - arm], [x + arm, y + arm]);
      line(pen, [x + arm, y - arm], [x - arm, y + arm]);
      stroke(pen, fade(INK.quiet, 0.7));
    } else {
      circle(pen, [x, y], (3 + 1.5 * share) * pixel);
      fill(pen, scoreColour(share));
    }
  }
  for (const { at } of winners(scene)) circle(pen, at, 8 * pixel);
  stroke(pen, scoreColour(1), 1.5);
}
