// What each agent is called, even one that came and went without this page seeing it.
import { Routine } from "./routine.js";

/** @typedef {{id: number, kind: string, name?: string}} Named */

const MAX_NAMES = 50_000;
const MAX_ASKED = 5000;

export class Names {
  /** Null for an id that the server does not know either. @type {Map<number, Named | null>} */
  #known = new Map();
  /** @type {Set<number>} */ #wanted = new Set();
  #made = 0;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
    session.client.mirror.on("removed", ({ id, kind, name }) => this.#keep(id, { id, kind, name }));
    new Routine(100, () => (this.#wanted.size && session.client.connected ? [performance.now()] : null), () => this.fetch());
  }

  clear() {
    this.#known.clear();
  }

  /** @param {number} id @param {Named | null} named */
  #keep(id, named) {
    if (this.#known.size >= MAX_NAMES) this.#known.clear();
    this.#known.set(id, named);
  }

  /** One that has no name goes by the callsign that others shout, if its kind has those. @param {Named} agent */
  label({ id, kind, name }) {
    const all = this.session.world?.fields.callsigns ?? {};
    const callsigns = Object.hasOwn(all, kind) ? all[kind] : null;
    return name || (callsigns ? `${callsigns[id % callsigns.length]} (${kind} ${id})` : `${kind} ${id}`);
  }

  /** An id that is not known yet is asked about, so a later call gives its name. @param {number} id */
  of(id) {
    const { mirror, client } = this.session;
    const agent = mirror.agents.get(id) ?? client.mirror.agents.get(id) ?? this.#known.get(id);
    if (agent === undefined) this.#wanted.add(id);
    return agent ? this.label(agent) : `agent ${id}`;
  }

  /** A name is easier to read, and to give to `why`, than the long id of a client's agent. @param {string} kind */
  unused(kind) {
    let name;
    do name = `${kind.slice(0, 12)}_${++this.#made}`;
    while (this.session.client.mirror.find(name));
    return name;
  }

  /** Learns the names that `of` has lacked. */
  async fetch() {
    const ids = [...this.#wanted].slice(0, MAX_ASKED);
    if (!ids.length) return;
    const { agents } = await this.session.client.call("names", { ids });
    for (const id of ids) {
      this.#wanted.delete(id);
      this.#keep(id, null);
    }
    for (const agent of agents) this.#keep(agent.id, agent);
    this.session.version++;
  }
}
