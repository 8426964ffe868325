// The list of agents, by faction.
import { byId, field, h, render } from "./dom.js";
import { Routine } from "./routine.js";
import { matches, spaced } from "./words.js";
import { token } from "./world.js";

/** @typedef {import("../client/index.js").Agent} Agent */
/** @typedef {import("./world.js").World} World */

const MAX_ROWS = 120;

export class Roster {
  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
    const routine = new Routine(400, () => (byId("agents").hidden ? null : [session.version]), () => this.#draw());
    session.on("choice", () => routine.hurry());
    byId("agents").addEventListener("input", () => routine.hurry());
  }

  /** Its name, what it is doing, and its floor. @param {World} world @param {Agent} agent */
  #rowWords(world, agent) {
    return [this.session.names.label(agent), agent.alive ? spaced(agent.doing) : "dead", world.floorOf(agent.at)];
  }

  /** @param {World} world @param {Agent} agent */
  #row(world, agent) {
    const [name, doing, floor] = this.#rowWords(world, agent);
    return h("button", { class: `row${agent.alive ? "" : " dead"}`, "data-agent": agent.id, "aria-current": agent.id === this.session.chosenId, title: name },
      token(world.kindOf(agent)), h("span", { class: "name" }, name, floor && h("small", { class: "quiet" }, floor)), h("span", { class: "quiet" }, doing));
  }

  /** The agents that match, in groups. @param {World} world */
  #groups(world) {
    const wanted = field("agent-search").value.trim();
    const things = field("agent-things").checked || wanted;
    /** @type {Map<string, Agent[]>} */
    const groups = new Map();
    for (const agent of this.session.mirror.agents.values()) {
      const kind = world.kindOf(agent);
      if (!kind.creature && !(kind.minded && agent.name) && !things) continue;
      const title = kind.faction ?? (kind.creature ? "no faction" : "things");
      if (wanted && !matches([title, agent.kind, ...this.#rowWords(world, agent)].join(" "), wanted)) continue;
      if (!groups.has(title)) groups.set(title, []);
      groups.get(title)?.push(agent);
    }
    return [...groups].sort(([a], [b]) => Number(a === "things") - Number(b === "things") || a.localeCompare(b));
  }

  /** Chooses a neighbour in the list. @param {number} step */
  move(step) {
    const { world, chosenId } = this.session;
    const ids = world ? this.#groups(world).flatMap(([, agents]) => agents.map((agent) => agent.id)) : [];
    if (ids.length) this.session.choose(ids[(Math.max(ids.indexOf(chosenId), Math.min(0, -step)) + step + ids.length) % ids.length]);
  }

  #draw() {
    const { world } = this.session;
    if (!world) return;
    const groups = this.#groups(world);
    const most = Math.ceil(MAX_ROWS / Math.min(3, groups.length));
    render(byId("roster"), !groups.length && h("p", { class: "empty" }, "No agent matches."), groups.map(([title, agents]) => h("div", {},
      h("h3", {}, `${spaced(title)} · ${agents.length}`),
      agents.slice(0, most).map((agent) => this.#row(world, agent)),
      agents.length > most && h("p", { class: "empty" }, `and ${agents.length - most} more: search to find one`))));
  }
}
