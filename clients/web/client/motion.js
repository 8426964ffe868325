// Smooth motion between ticks: each agent's recent poses, and the clock to draw them by.

/** @typedef {[number, number, number]} Point Metres, with z up. */
/** @typedef {{at: Point, facing: number}} Pose Facing is in degrees: 0 is +x, and 90 is +y. */

const KEPT_POSES = 8;
const STRIDE = 5; // tick, x, y, z, facing
const JUMP_M_PER_TICK = 3;

/** @param {number} degrees */
export function wrapDegrees(degrees) {
  return ((degrees % 360) + 360) % 360;
}

/** One agent's last few poses, newest first. */
export class Track {
  #rows = new Float64Array(KEPT_POSES * STRIDE);
  #count = 0;

  clear() {
    this.#rows.fill(0);
    this.#count = 0;
  }

  /**
   * Frames leave out an agent that is still, so it was still until `previousTick`.
   * @param {number} previousTick @param {number} tick @param {Pose} pose
   */
  add(previousTick, tick, { at, facing }) {
    const rows = this.#rows;
    if (this.#count && rows[0] < previousTick) this.#repeat(previousTick);
    this.#repeat(tick);
    rows[1] = at[0];
    rows[2] = at[1];
    rows[3] = at[2];
    rows[4] = facing;
  }

  /** @param {number} tick */
  #repeat(tick) {
    this.#rows.copyWithin(STRIDE, 0);
    this.#rows[0] = tick;
    this.#count = Math.min(KEPT_POSES, this.#count + 1);
  }

  /** @param {number} tick @param {Pose} out */
  at(tick, out) {
    const rows = this.#rows;
    let before = 0;
    while (rows[before] > tick && before < (this.#count - 1) * STRIDE) before += STRIDE;
    const after = Math.max(0, before - STRIDE);
    const ticks = rows[after] - rows[before];
    const dx = rows[after + 1] - rows[before + 1];
    const dy = rows[after + 2] - rows[before + 2];
    const dz = rows[after + 3] - rows[before + 3];
    const glides = ticks > 0 && Math.sqrt(dx * dx + dy * dy + dz * dz) <= JUMP_M_PER_TICK * ticks;
    const share = glides ? Math.max(0, tick - rows[before]) / ticks : 0;
    const turn = wrapDegrees(rows[after + 4] - rows[before + 4] + 180) - 180;
    out.at[0] = rows[before + 1] + dx * share;
    out.at[1] = rows[before + 2] + dy * share;
    out.at[2] = rows[before + 3] + dz * share;
    out.facing = wrapDegrees(rows[before + 4] + turn * share);
    return out;
  }
}

/** A fractional tick that runs evenly, one frame and one tick behind the newest frame. */
export class Clock {
  tick = 0;
  #newest = 0;
  #target = 0;

  /** @param {number} tick @param {boolean} full */
  onFrame(tick, full) {
    const gap = full ? 1 : Math.max(1, tick - this.#newest);
    this.#newest = tick;
    this.#target = tick - gap - 1;
    this.tick = full ? this.#target : Math.max(this.tick, tick - 4 * gap);
  }

  /** @param {number} seconds @param {number} rate ticks a second */
  advance(seconds, rate) {
    // Easing towards the target absorbs the network's jitter.
    const drift = (this.#target - this.tick) * Math.min(1, 2 * seconds);
    this.#target += seconds * rate;
    this.tick = Math.min(this.#newest, this.tick + Math.max(0, seconds * rate + drift));
  }
}
