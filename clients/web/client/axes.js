// Conversion between Menace's axes and an engine's. None of them mirrors the level.
import { wrapDegrees } from "./motion.js";

/** @typedef {import("./motion.js").Point} Point */

/** An engine's axes. A yaw is its rotation about its up axis, in degrees from 0 to 360. */
export class Axes {
  /** `ySign` is -1 where the second level axis runs against Menace's y; `yawOffset` is facing 0. */
  constructor({ unitsPerMetre = 1, yUp = false, ySign = 1, yawSign = 1, yawOffset = 0 } = {}) {
    this.unitsPerMetre = unitsPerMetre;
    this.yUp = yUp;
    this.ySign = ySign;
    this.yawSign = yawSign;
    this.yawOffset = yawOffset;
  }

  /** @param {number[]} at @returns {Point} */
  toEngine(at) {
    const [x, y, z = 0] = at.map((part) => part * this.unitsPerMetre);
    return this.yUp ? [x, z, y * this.ySign] : [x, y * this.ySign, z];
  }

  /** @param {number[]} at @returns {Point} */
  fromEngine(at) {
    const [x, y, z = 0] = at.map((part) => part / this.unitsPerMetre);
    return this.yUp ? [x, z * this.ySign, y] : [x, y * this.ySign, z];
  }

  /** @param {number} facing */
  yaw(facing) {
    return wrapDegrees(this.yawOffset + this.yawSign * facing);
  }

  /** @param {number} yaw */
  facing(yaw) {
    return wrapDegrees((yaw - this.yawOffset) * this.yawSign);
  }
}

export const UNITY = new Axes({ yUp: true, ySign: -1, yawOffset: 90 });
export const UNREAL = new Axes({ unitsPerMetre: 100 });
export const GODOT = new Axes({ yUp: true, yawSign: -1, yawOffset: 270 });
export const BLENDER = new Axes({ ySign: -1, yawSign: -1 });
/** three.js, for a model that faces +z as in glTF. */
export const THREE = new Axes({ yUp: true, yawSign: -1, yawOffset: 90 });

/** A 2D engine whose y runs down the screen, such as a canvas. @param {number} pixelsPerMetre */
export function pixels(pixelsPerMetre) {
  return new Axes({ unitsPerMetre: pixelsPerMetre });
}
