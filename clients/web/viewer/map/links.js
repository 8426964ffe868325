// Jumps, drops, vaults, ladders and lifts, from above.
import { INK } from "../theme.js";
import { bearing, circle, fill, line, stroke, toward } from "./pen.js";

/** @typedef {import("./pen.js").Pen} Pen */
/** @typedef {{type: string, from: number[], to: number[], one_way?: boolean, closed?: boolean}} Link */

/** @type {Record<string, string>} */
const LINK_COLOURS = { jump: "#5fe0cf", drop: "#ffa45c", vault: "#9be07c", ladder: "#ffd166", lift: "#a9b8ff" };

/** @param {Link} link */
export const linkColour = ({ type, closed }) => (closed ? INK.bad : LINK_COLOURS[type] ?? INK.text);

/** @param {Pen} pen @param {Link} link @param {number} pixel its size in the pen's units */
export function drawLink(pen, link, pixel) {
  const { type, from, to } = link, heading = bearing(from, to);
  line(pen, from, to);
  stroke(pen, linkColour(link), type === "ladder" ? 7 : 1.5, type === "ladder" ? [1.5, 2.5] : [4, 3]);
  for (const [end, angle] of /** @type {[number[], number][]} */ ([[to, heading], [from, heading + 180]])) {
    if (end === from && link.one_way) circle(pen, from, 2 * pixel);
    else line(pen, end, toward(end, angle + 155, 7 * pixel), toward(end, angle - 155, 7 * pixel));
  }
  fill(pen, linkColour(link));
}

/** @param {Pen} pen @param {import("./scene.js").Scene} scene */
export function drawLinks(pen, scene) {
  for (const link of scene.world.links) {
    if (scene.inBand(link.from) || scene.inBand(link.to)) drawLink(pen, link, 1 / scene.camera.scale);
  }
}
