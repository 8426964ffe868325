// The events that the map still shows at the present tick, and the squads that events have formed.
// They come from frames, and from the history after a jump.
import { Routine } from "./routine.js";

/** @typedef {import("../client/mirror.js").Fields} Fields */

const SHOWN = ["noise", "say", "shot", "explosion", "damage", "message", "tracker", "throw", "signal"];
const KEPT_SECONDS = 8;
const MAX_EVENTS = 1000;

export class Recent {
  /** Oldest first. @type {Fields[]} */ events = [];
  /** Each member's leader. @type {Map<number, number>} */ leaders = new Map();
  #jumps = 0;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
    new Routine(100, () => (session.client.connected ? [session.epoch, this.#jumps] : null), () => this.#fetch());
  }

  invalidate() {
    this.#jumps++;
  }

  /** @param {Fields[]} events */
  add(events) {
    for (const event of events) {
      if (SHOWN.includes(event.type)) this.events.push(event);
      if (event.type === "squad_formed") this.#form(event);
    }
    const oldest = this.session.tick - KEPT_SECONDS * this.session.rate;
    const firstKept = this.events.findIndex((event) => event.tick >= oldest);
    this.events.splice(0, firstKept < 0 ? Infinity : Math.max(firstKept, this.events.length - MAX_EVENTS));
  }

  /** @param {Fields} event */
  #form({ agent, members }) {
    for (const [member, leader] of this.leaders) {
      if (leader === agent) this.leaders.delete(member);
    }
    for (const member of members) this.leaders.set(member, agent);
  }

  async #fetch() {
    const { client, tick, rate } = this.session;
    const search = { to: tick, newest: true, limit: MAX_EVENTS };
    const [shown, squads] = await Promise.all([
      client.call("events", { ...search, types: SHOWN, from: Math.max(0, tick - KEPT_SECONDS * rate) }),
      client.call("events", { ...search, types: ["squad_formed"] }),
    ]);
    const since = this.events.filter((event) => event.tick > tick && event.tick <= this.session.tick);
    this.events = [...shown.events.reverse(), ...since];
    this.leaders.clear();
    for (const event of squads.events.reverse()) this.#form(event);
    this.session.version++;
  }
}
