// Flat-coloured triangles and lines in the level's coordinates, gathered so that each sort is one
// draw call.
import { THREE } from "./three.js";

const SHADERS = {
  vertexShader: "attribute vec4 ink; varying vec4 shade; void main() { shade = ink; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }",
  fragmentShader: "varying vec4 shade; void main() { gl_FragColor = shade; }",
};
const STRIDE = 7;
const RING_SIDES = 28;

/** @typedef {number[]} Ink red, green, blue and opacity, each from 0 to 1 */

/** @param {string} colour as #rrggbb @returns {Ink} */
export function ink(colour, opacity = 1, brightness = 1) {
  const rgb = parseInt(colour.slice(1, 7), 16);
  return [...[16, 8, 0].map((shift) => brightness * ((rgb >> shift) & 255) / 255), opacity];
}

/** @param {number[]} at @param {number} height */
export const raised = ([x, y, z = 0], height) => [x, y, z + height];

/** @param {number[]} at @param {number} radius */
export function around([x, y, z], radius, sides = RING_SIDES) {
  return Array.from({ length: sides }, (_, i) => [x + radius * Math.cos(2 * Math.PI * i / sides), y + radius * Math.sin(2 * Math.PI * i / sides), z]);
}

export class Sketch {
  /** @type {number[][]} */ #numbers = [[], []];

  /** @param {boolean} solid whether it hides what is behind it */
  constructor(solid) {
    const material = () => new THREE.ShaderMaterial({ ...SHADERS, side: THREE.DoubleSide, transparent: !solid, depthWrite: solid });
    this.object = new THREE.Group().add(new THREE.Mesh(new THREE.BufferGeometry(), material()), new THREE.LineSegments(new THREE.BufferGeometry(), material()));
    for (const part of this.object.children) part.frustumCulled = false;
    // So that an outline wins over the face that it lies in.
    Object.assign(this.object.children[0].material, { polygonOffset: solid, polygonOffsetFactor: 1, polygonOffsetUnits: 1 });
  }

  /** A convex polygon, or a fan from its first corner. @param {number[][]} corners @param {Ink | ((corner: number) => Ink)} paint */
  polygon(corners, paint) {
    for (let i = 2; i < corners.length; i++) {
      for (const k of [0, i - 1, i]) this.#numbers[0].push(corners[k][0], corners[k][2], corners[k][1], ...(Array.isArray(paint) ? paint : paint(k)));
    }
  }

  /** @param {number[][]} points @param {Ink} paint */
  line(points, paint, closed = false) {
    for (let i = 1; i < points.length + Number(closed); i++) {
      for (const [x, y, z] of [points[i - 1], points[i % points.length]]) this.#numbers[1].push(x, z, y, ...paint);
    }
  }

  /** A line with a width, lying flat. @param {number[][]} points @param {number} width @param {Ink} paint */
  ribbon(points, width, paint) {
    points.slice(1).forEach((b, i) => {
      const a = points[i], length = Math.hypot(b[0] - a[0], b[1] - a[1]);
      const [x, y] = length ? [(a[1] - b[1]) / length * width / 2, (b[0] - a[0]) / length * width / 2] : [width / 2, 0];
      this.polygon([[a[0] + x, a[1] + y, a[2]], [b[0] + x, b[1] + y, b[2]], [b[0] - x, b[1] - y, b[2]], [a[0] - x, a[1] - y, a[2]]], paint);
    });
  }

  /** An upright face, darker towards its foot and shaded by the way that it runs.
   * @param {number[]} a @param {number[]} b @param {number} low @param {number} high @param {string} colour */
  wall(a, b, low, high, colour, opacity = 1) {
    const light = 0.72 + 0.2 * Math.abs(Math.cos(Math.atan2(b[1] - a[1], b[0] - a[0])));
    this.polygon([[a[0], a[1], low], [b[0], b[1], low], [b[0], b[1], high], [a[0], a[1], high]], (k) => ink(colour, opacity, light * (k < 2 ? 0.62 : 1)));
  }

  /** @param {number[][]} corners four, seen from above @param {number} low @param {number} high @param {string} colour */
  box(corners, low, high, colour, opacity = 1) {
    const top = corners.map(([x, y]) => [x, y, high]);
    top.forEach((a, i) => this.wall(a, top[(i + 1) % 4], low, high, colour, opacity));
    this.polygon(top, ink(colour, opacity));
    this.line(top, ink(colour, 1, 1.35), true);
  }

  /** Shows what has been drawn since the last call, in place of what was there. */
  finish() {
    this.object.children.forEach((/** @type {any} */ part, /** @type {number} */ i) => {
      const buffer = new THREE.InterleavedBuffer(Float32Array.from(this.#numbers[i]), STRIDE);
      part.geometry.dispose();
      part.geometry = new THREE.BufferGeometry()
        .setAttribute("position", new THREE.InterleavedBufferAttribute(buffer, 3, 0))
        .setAttribute("ink", new THREE.InterleavedBufferAttribute(buffer, 4, 3));
      part.geometry.boundingSphere = new THREE.Sphere();
    });
    this.#numbers = [[], []];
    return this.object;
  }
}
