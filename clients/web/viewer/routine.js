// A query that is repeated while its question changes, never two at once.
import { MenaceError } from "../client/index.js";

/** @type {Routine[]} */
const routines = [];

export class Routine {
  /** @type {string | null} */ #asked = null;
  #busy = false;
  #dueAt = 0;

  /**
   * @param {number} restMs the least time between runs; a slow answer lengthens it
   * @param {() => unknown[] | null} question what the answer depends on, or null to sit out
   * @param {() => Promise<void> | void} run
   */
  constructor(restMs, question, run) {
    this.restMs = restMs;
    this.question = question;
    this.run = run;
    routines.push(this);
  }

  /** Asks again at once, even the same question. */
  hurry() {
    this.#asked = null;
    this.#dueAt = 0;
  }

  /** @param {number} now */
  async consider(now) {
    if (this.#busy || now < this.#dueAt) return;
    const question = this.question()?.join("\n");
    if (question === undefined || question === this.#asked) return;
    this.#busy = true;
    this.#asked = question;
    try {
      await this.run();
    } catch (error) {
      // A break in the connection has its own banner, and changes every question.
      if (!(error instanceof MenaceError)) throw error;
    } finally {
      this.#busy = false;
      const took = performance.now() - now;
      if (this.#asked !== null && this.restMs) this.#dueAt = now + Math.max(this.restMs, Math.min(3 * took, took + 2000));
    }
  }
}

export function runRoutines() {
  for (const routine of routines) routine.consider(performance.now());
}
