// Smooth motion between ticks: each agent's recent poses, and the clock to draw them by.

/** @typedef {[number, number, number]} Point Metres, with z up. */
/** @typedef {{at: Point, facing: number}} Pose Facing is in degrees: 0 is +x, and 90 is +y. */

const KEPT_POSES = 8;
const STRIDE = 5; // tick, x, y, z, facing
const JUMP_M_PER_TICK = 3;
const SAMPLE_WEIGHT = 0.2;
const LONGEST_SAMPLE = 4; // in periods, so that a pause is not taken for a slow pace
const FASTEST_PACE = 1000;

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
  #gap = 1;
  #target = 0;
  /** Ticks a second: the world's own, and as it runs now. */
  #rate = 0;
  #pace = 0;
  #lockstep = false;
  #stepped = false;
  /** Seconds since the last frame. */
  #waited = 0;

  /** @param {number} rate @param {number} speed @param {boolean} paused @param {boolean} lockstep */
  onHello(rate, speed, paused, lockstep) {
    this.#rate = rate;
    this.#lockstep = lockstep;
    this.onClock(speed, paused);
  }

  /** @param {number} speed @param {boolean} paused */
  onClock(speed, paused) {
    this.#pace = this.#rate * speed;
    this.#stepped = paused || this.#lockstep;
  }

  /** @param {number} tick @param {boolean} full */
  onFrame(tick, full) {
    this.#gap = full ? 1 : Math.max(1, tick - this.#newest);
    if (this.#stepped && this.#pace && !full) this.#measurePace();
    this.#waited = 0;
    this.#newest = tick;
    this.#target = tick - this.#gap - 1;
    this.tick = full ? this.#target : Math.max(this.tick, tick - 4 * this.#gap);
  }

  /** @param {number} seconds */
  advance(seconds) {
    // Easing towards the target absorbs the network's jitter.
    const drift = (this.#target - this.tick) * Math.min(1, 2 * seconds);
    this.#waited += seconds;
    this.#target += seconds * this.#pace;
    this.tick = Math.min(this.#newest, this.tick + Math.max(0, seconds * this.#pace + drift));
  }

  /** A game that steps the world sets its pace, so only the frames can tell it. */
  #measurePace() {
    const period = 1 / this.#pace;
    const sample = Math.min(this.#waited / this.#gap, LONGEST_SAMPLE * period);
    this.#pace = Math.min(FASTEST_PACE, 1 / (period + SAMPLE_WEIGHT * (sample - period)));
  }
}
