// The second session: where its agents are at the tick shown, its extent, and where it first differs.
import { Mirror } from "../client/index.js";
import { Routine } from "./routine.js";

/** @typedef {import("../client/mirror.js").Fields} Fields */

export class Overlay {
  /** Null outside the second session's ticks. @type {Mirror | null} */ mirror = null;
  /** @type {Fields | null} */ timeline = null;
  /** The answer of `parting`, once it has found a difference. @type {Fields | null} */ parting = null;
  /** The first tick that has not been compared. */
  comparedTo = 0;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
    const { client } = session;
    const when = (/** @type {unknown[]} */ ...parts) => (client.connected && client.hello.overlay ? [session.epoch, ...parts] : null);
    client.on("connected", () => Object.assign(this, { mirror: null, timeline: null, parting: null, comparedTo: 0 }));
    new Routine(0, () => when(), async () => { this.timeline = await client.call("timeline", { overlay: true }); });
    new Routine(0, () => when(session.tick), () => this.#fetchFrame());
    new Routine(200, () => (this.parting || this.comparedTo > this.sharedEnd ? null : when(this.comparedTo, this.sharedEnd)), () => this.#compare());
  }

  /** The last tick that both sessions have. */
  get sharedEnd() {
    return Math.min(this.session.lastTick, this.timeline?.last_tick ?? -1);
  }

  async #fetchFrame() {
    const { client, tick } = this.session;
    const frame = await client.call("frame_at", { tick, overlay: true, topics: ["poses", "decisions"] }).catch(() => null);
    this.mirror = frame && (this.mirror ?? new Mirror());
    if (frame) this.mirror?.apply(frame);
    this.session.version++;
  }

  async #compare() {
    const found = await this.session.client.call("parting", { from: this.comparedTo });
    if (found.difference) this.parting = found;
    else this.comparedTo = found.next;
    this.session.version++;
  }
}
