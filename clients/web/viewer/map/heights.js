// The height filter of a 3D level.
import { byId, field } from "../dom.js";

const BELOW_FEET_M = 1;
const ABOVE_FEET_M = 1.8;
const SIDES = /** @type {const} */ (["low", "high"]);

export class HeightFilter {
  /** @type {import("./camera.js").Band} */
  band = { low: -Infinity, high: Infinity };

  /** @param {() => void} onChange */
  constructor(onChange) {
    for (const side of SIDES) {
      field(`height-${side}`).addEventListener("input", () => {
        field("height-follow").checked = false;
        const value = Number(field(`height-${side}`).value);
        const { low, high } = this.band;
        if (side === "low") this.#set(value, Math.max(value, high));
        else this.#set(Math.min(value, low), value);
        onChange();
      });
    }
    field("height-follow").addEventListener("change", onChange);
  }

  /** Shows every floor of a level. @param {import("./camera.js").Band} heights those of its floors */
  reset({ low, high }) {
    const limits = { min: Math.floor(low - BELOW_FEET_M), max: Math.ceil(high + ABOVE_FEET_M) };
    byId("heights").hidden = high - low < 1;
    for (const side of SIDES) Object.assign(field(`height-${side}`), limits);
    if (byId("heights").hidden) Object.assign(this.band, { low: -Infinity, high: Infinity });
    else this.#set(limits.min, limits.max);
  }

  /** @param {number} z the chosen agent's */
  follow(z) {
    if (byId("heights").hidden || !field("height-follow").checked) return;
    // In steps, so that a slope does not repaint the level at every frame.
    const level = Math.round(2 * z) / 2;
    const [low, high] = [level - BELOW_FEET_M, level + ABOVE_FEET_M];
    if (low !== this.band.low || high !== this.band.high) this.#set(low, high);
  }

  /** @param {number} low @param {number} high */
  #set(low, high) {
    Object.assign(this.band, { low, high });
    for (const side of SIDES) {
      field(`height-${side}`).value = String(this.band[side]);
      byId(`height-${side}-text`).textContent = `${this.band[side].toFixed(1)} m`;
    }
  }
}
