// What an eye or a lamp reaches, as an outline clipped by walls, shut doors and tall things.
import { RADIANS, line } from "./pen.js";
import { corners, reaches } from "./scene.js";

/** @typedef {(dx: number, dy: number) => number} Caster How far a ray goes along a unit vector. */

const RAY_SPACING_PIXELS = 5;

/** @param {number[]} eye @param {number} range @param {number[][]} segments each x0, y0, x1, y1 @returns {Caster} */
export function segmentCaster([x, y], range, segments) {
  return (dx, dy) => {
    let reach = range;
    for (const segment of segments) {
      const ax = segment[0] - x, ay = segment[1] - y, ex = segment[2] - segment[0], ey = segment[3] - segment[1];
      const cross = dx * ey - dy * ex;
      const along = (ax * ey - ay * ex) / cross, share = (ax * dy - ay * dx) / cross;
      if (along > 0 && along < reach && share >= 0 && share <= 1) reach = along;
    }
    return reach;
  };
}

/**
 * The far edge of a cone.
 * @param {import("./scene.js").Scene} scene
 * @param {number[]} eye @param {{facing: number, angle: number, range: number}} cone
 */
export function conePoints(scene, eye, { facing, angle, range }) {
  const sides = scene.screens
    .filter(({ sprite, low, high }) => low <= eye[2] && eye[2] <= high && reaches(sprite, eye, range) && !reaches(sprite, eye))
    .flatMap(({ sprite }) => corners(sprite).map((corner, i, all) => [...corner, ...all[(i + 1) % 4]]));
  const pastThings = segmentCaster(eye, range, sides);
  const pastWalls = scene.world.level.caster(eye, range);
  const arcPixels = angle * RADIANS * range * scene.camera.scale;
  const rays = Math.ceil(Math.min(2 * angle, Math.max(angle / 12, arcPixels / RAY_SPACING_PIXELS))) || 1;
  return Array.from({ length: rays + 1 }, (_, i) => {
    const turn = (facing + angle * (i / rays - 0.5)) * RADIANS;
    const dx = Math.cos(turn), dy = Math.sin(turn);
    const reach = Math.min(pastWalls(dx, dy), pastThings(dx, dy));
    return [eye[0] + dx * reach, eye[1] + dy * reach];
  });
}

/**
 * Adds the outline of a cone to the path.
 * @param {import("./pen.js").Pen} pen @param {import("./scene.js").Scene} scene
 * @param {number[]} eye @param {{facing: number, angle: number, range: number}} cone
 */
export function addCone(pen, scene, eye, cone) {
  line(pen, ...(cone.angle < 360 ? [eye] : []), ...conePoints(scene, eye, cone));
  pen.closePath();
}
