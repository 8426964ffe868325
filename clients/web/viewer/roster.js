// The list of agents, by faction.
import { byId, field, h, render } from "./dom.js";
import { Routine } from "./routine.js";
import { spaced } from "./words.js";
import { label, token } from "./world.js";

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

  /** The agents that match, in groups. @param {World} world */
  #groups(world) {
    const wanted = field("agent-search").value.trim().toLowerCase();
    const things = field("agent-things").checked || wanted;
    /** @type {Map<string, Agent[]>} */
    const groups = new Map();
    for (const agent of this.session.mirror.agents.values()) {
      const kind = world.kindOf(agent);
      if (!kind.creature && !(kind.minded && agent.name) && !things) continue;
      if (wanted && !`${label(agent)} ${agent.kind} ${agent.doing} ${spaced(agent.doing)}`.toLowerCase().includes(wanted)) continue;
      const title = kind.faction ?? (kind.creature ? "no faction" : "things");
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
    const { world, chosenId } = this.session;
    if (!world) return;
    const groups = this.#groups(world);
    const most = Math.ceil(MAX_ROWS / Math.min(3, groups.length));
    render(byId("roster"), !groups.length && h("p", { class: "empty" }, "No agent matches."), groups.map(([title, agents]) => h("div", {},
      h("h3", {}, `${spaced(title)} · ${agents.length}`),
      agents.slice(0, most).map((agent) =>
        h("button", { class: `row${agent.alive ? "" : " dead"}`, "data-agent": agent.id, "aria-current": agent.id === chosenId },
          token(world.kindOf(agent)), h("span", { class: "name" }, label(agent)),
          h("span", { class: "quiet" }, agent.alive ? spaced(agent.doing) : "dead"))),
      agents.length > most && h("p", { class: "empty" }, `and ${agents.length - most} more: search to find one`))));
  }
}
