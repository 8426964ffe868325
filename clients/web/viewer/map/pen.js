// Small additions to a canvas's paths.

/** @typedef {CanvasRenderingContext2D} Pen */

export const RADIANS = Math.PI / 180;

/** Adds a circle to the path. @param {Pen} pen @param {number[]} at @param {number} radius */
export function circle(pen, at, radius) {
  pen.moveTo(at[0] + radius, at[1]);
  pen.arc(at[0], at[1], radius, 0, 2 * Math.PI);
}

/** Adds a line through points to the path. @param {Pen} pen @param {number[][]} points */
export function line(pen, ...points) {
  points.forEach((at, i) => (i ? pen.lineTo(at[0], at[1]) : pen.moveTo(at[0], at[1])));
}

/** The point at an angle and distance from another. @param {number[]} at @param {number} degrees @param {number} distance */
export function toward(at, degrees, distance) {
  return [at[0] + Math.cos(degrees * RADIANS) * distance, at[1] + Math.sin(degrees * RADIANS) * distance];
}

/** @param {number[]} from @param {number[]} to */
export const bearing = (from, to) => Math.atan2(to[1] - from[1], to[0] - from[0]) / RADIANS;

/** @param {number[]} a @param {number[]} b */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * Strokes the path and starts another. Widths and dashes are in pixels, whatever the zoom.
 * @param {Pen} pen @param {string} colour @param {number} width @param {number[]} dashes
 */
export function stroke(pen, colour, width = 1, dashes = []) {
  const { a, b } = pen.getTransform();
  const pixel = devicePixelRatio / Math.hypot(a, b);
  pen.strokeStyle = colour;
  pen.lineWidth = width * pixel;
  pen.setLineDash(dashes.map((length) => length * pixel));
  pen.stroke();
  pen.beginPath();
}

/** Fills the path and starts another. @param {Pen} pen @param {string | CanvasGradient} paint @param {string} [edge] */
export function fill(pen, paint, edge) {
  pen.fillStyle = paint;
  pen.fill();
  if (edge) stroke(pen, edge, 1.2);
  else pen.beginPath();
}

/** @param {Pen} pen @param {number[]} at @param {number} radius @param {string[]} colours from the centre outwards */
export function glow(pen, at, radius, ...colours) {
  const gradient = pen.createRadialGradient(at[0], at[1], 0, at[0], at[1], radius);
  colours.forEach((colour, i) => gradient.addColorStop(i / (colours.length - 1), colour));
  return gradient;
}
