// A level in three dimensions, cut away above the storey that is shown.
import { Grid, LOW_COVER_M } from "../map/grid.js";
import { INK } from "../theme.js";
import { Sketch, ink } from "./sketch.js";
import { THREE } from "./three.js";

/** @typedef {import("../map/storeys.js").Storey} Storey */

export const CUT_M = 1.7; // above the floor, so that heads show over the walls
const WALL = "#7484a1";
const EDGE = "#b9c6dc";
const FLOOR = "#364256";
const LOW_COVER = "#5d7a62";
const STAIR_M = 0.5; // a floor that rises more is not widened, or it would overhang its neighbours
const MAX_CELLS = 1 << 20; // a larger grid shows only its floor

/** A convex polygon, moved outwards. @param {number[][]} corners @param {number} by */
function widened(corners, by) {
  const normals = corners.map((a, i) => {
    const b = corners[(i + 1) % corners.length], length = Math.hypot(b[0] - a[0], b[1] - a[1]) || 1;
    return [(b[1] - a[1]) / length, (a[0] - b[0]) / length];
  });
  const outwards = Math.sign(corners.reduce((sum, a, i) => sum + a[0] * corners[(i + 1) % corners.length][1] - a[1] * corners[(i + 1) % corners.length][0], 0));
  // Three points for each corner, since one mitred point would spike out of a sliver.
  return corners.flatMap(([x, y, z], i) => {
    const [before, after] = [normals.at(i - 1) ?? [], normals[i]];
    const reach = 1 / Math.max(1, 1 + before[0] * after[0] + before[1] * after[1]);
    return [before, [(before[0] + after[0]) * reach, (before[1] + after[1]) * reach], after].map(([dx, dy]) => [x + outwards * by * dx, y + outwards * by * dy, z]);
  });
}

/** @param {import("../map/mesh.js").Mesh} level @param {Storey} band @param {Sketch} solid @param {Sketch} clear */
function addMesh(level, band, solid, clear) {
  const cut = band.top + CUT_M;
  for (const floor of level.floors.filter(({ low }) => low < band.high)) {
    // Floors stop a body's radius short of the walls.
    const corners = widened(floor.corners, floor.high - floor.low > STAIR_M ? 0.05 : level.radius + 0.1);
    solid.polygon(corners, (k) => ink(FLOOR, 1, corners[k][2] < band.low ? 0.66 : 1 + Math.min(0.5, 0.14 * (corners[k][2] - band.floor))));
  }
  for (const type of /** @type {const} */ (["walls", "glass"])) {
    for (const [x0, y0, low, x1, y1, high] of level.boxes[type].filter((wall) => wall[2] < cut)) {
      const top = Math.min(high, cut), own = top > band.floor + 0.05;
      if (type === "glass") clear.wall([x0, y0], [x1, y1], low, top, INK.cool, 0.25);
      else solid.wall([x0, y0], [x1, y1], low, top, own ? WALL : "#525e76");
      if (own) solid.line([[x0, y0, top], [x1, y1, top]], ink(type === "glass" ? INK.cool : EDGE));
    }
  }
}

/** @param {Grid} level @param {Sketch} solid @param {Sketch} clear */
function addGrid(level, solid, clear) {
  const { cell, bounds: [left, top] } = level;
  const looks = /** @type {const} */ ([null, [solid, CUT_M, WALL, 1], [clear, CUT_M, INK.cool, 0.22], [solid, Math.min(1, LOW_COVER_M), LOW_COVER, 1]]);
  for (let row = 0; level.cells.length <= MAX_CELLS && row < level.height; row++) {
    for (let column = 0; column < level.width; column++) {
      const type = level.cells[row * level.width + column], look = looks[type];
      if (!look) continue;
      const [sketch, height, colour, opacity] = look;
      const corners = [[0, 0], [1, 0], [1, 1], [0, 1]].map(([x, y]) => [left + (column + x) * cell, top + (row + y) * cell, height]);
      sketch.polygon(corners, ink(colour, opacity, 0.72));
      [[0, -1], [1, 0], [0, 1], [-1, 0]].forEach(([x, y], side) => {
        const inside = column + x >= 0 && column + x < level.width && row + y >= 0 && row + y < level.height;
        if (inside && level.cells[(row + y) * level.width + column + x] === type) return;
        sketch.wall(corners[side], corners[(side + 1) % 4], 0, height, colour, opacity);
        sketch.line([corners[side], corners[(side + 1) % 4]], ink(colour, 1, 1.35));
      });
    }
  }
}

/** The plan view's picture of the cells, with their light. @param {Grid} level */
function gridFloor({ pictures, bounds: [x0, y0, x1, y1] }) {
  const map = Object.assign(new THREE.CanvasTexture(pictures.at(-1)), { magFilter: THREE.NearestFilter, minFilter: THREE.LinearFilter });
  const floor = new THREE.Mesh(new THREE.PlaneBufferGeometry(x1 - x0, y1 - y0).rotateX(-Math.PI / 2), new THREE.MeshBasicMaterial({ map }));
  floor.material.color.setScalar(1.25);
  floor.position.set((x0 + x1) / 2, 0, (y0 + y1) / 2);
  return floor;
}

/** @param {import("../world.js").World["level"]} level @param {Storey} band */
export function buildLevel(level, band) {
  const [solid, clear] = [new Sketch(true), new Sketch(false)], group = new THREE.Group();
  if (level instanceof Grid) {
    addGrid(level, solid, clear);
    group.add(gridFloor(level));
  } else addMesh(level, band, solid, clear);
  return group.add(solid.finish(), clear.finish());
}
