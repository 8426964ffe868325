// The chosen agent in full: what it is doing, its brains, its senses and memory, and its blackboard.
import { byId, h, meter, onClick, render } from "../dom.js";
import { Routine } from "../routine.js";
import { INK } from "../theme.js";
import { number, spaced, valueWords } from "../words.js";
import { AWARENESS_COLOURS, awareness, token } from "../world.js";
import { drawMachine } from "./machine.js";
import { Params } from "./params.js";
import { facts, where } from "./parts.js";
import { drawPlanner } from "./planner.js";
import { drawSpots } from "./spots.js";
import { TreeDrawing } from "./tree.js";

/** @typedef {import("../../client/mirror.js").Fields} Fields */
/** @typedef {import("../world.js").Kind} Kind */
/** @typedef {import("../dom.js").Child} Child */

// What has a place of its own. Anything else in `inspect` is listed under Details.
const PLACED = new Set(["id", "kind", "name", "alive", "health", "tags", "doing", "reason",
  "rule", "since", "active", "blackboard", "percepts", "brains", "spots", "search"]);

export class Inspector {
  #tree = new TreeDrawing();
  /** The sections that the user has shut. */
  #shut = new Set(["Facts"]);
  #params;

  /** @param {import("../session.js").Session} session */
  constructor(session) {
    this.session = session;
    const root = byId("inspector");
    this.#params = new Params(session, root, () => this.#draw());
    const routine = new Routine(150,
      () => (session.world && session.client.connected ? [session.epoch, session.chosenId, session.tick, Boolean(session.past), session.chosenId && session.nameOf(session.chosenId)] : null),
      () => this.#fetch());
    session.on("world", () => routine.hurry());
    session.on("choice", () => {
      this.#tree = new TreeDrawing();
      routine.hurry();
    });
    onClick(root, "fold", (what, event) => {
      this.#tree.fold(what, /** @type {Element} */ (event.target).closest("[aria-expanded=true]") !== null);
      this.#draw();
    });
    onClick(root, "section", (title, event) => {
      event.preventDefault();
      if (!this.#shut.delete(title)) this.#shut.add(title);
      this.#draw();
    });
  }

  async #fetch() {
    const { client, chosenId: id, past, chosen } = this.session;
    const answer = chosen ? await client.call("inspect", { id, tick: past?.tick }).catch(() => null) : null;
    if (id !== this.session.chosenId) return;
    this.session.inspected = answer;
    this.#draw();
  }

  /** @param {string} title @param {() => Child} contents */
  #section(title, contents) {
    const open = !this.#shut.has(title);
    return h("details", { open: open ? "" : null }, h("summary", { "data-section": title }, h("h3", {}, title)), open && contents());
  }

  #draw() {
    const { chosen, chosenId, world, nameOf } = this.session;
    const answer = this.session.inspected;
    if (!chosen || !world || !answer) {
      const words = chosenId ? `${nameOf(chosenId)} is not in the world at this tick.` : "Choose an agent, on the map or in the list, to see its mind.";
      render(byId("inspector"), h("p", { class: "empty" }, words));
      return;
    }
    const kind = world.kindOf(chosen);
    /** @type {Fields} */
    const all = answer.blackboard ?? {};
    // A name with a double underscore is private to one use of a subtree.
    const params = Object.keys(kind.params).filter((name) => name in all && !name.includes("__"));
    const board = Object.fromEntries(Object.entries(all).filter(([name]) => !params.includes(name)));
    const { weapons, ...details } = Object.fromEntries(Object.entries(answer).filter(([key]) => !PLACED.has(key)));
    const [mainBrain, ...otherBrains] = this.#brains(kind.brains, answer.brains ?? {}).filter(Boolean);
    render(byId("inspector"),
      this.#heading(chosen, kind, answer),
      mainBrain,
      (kind.senses.length > 0 || answer.percepts?.length > 0) && this.#section("Senses and memory", () => this.#memory(kind, answer.percepts ?? [])),
      ...otherBrains,
      answer.spots?.length > 0 && this.#section("Spots", () => drawSpots(answer.spots, nameOf)),
      (kind.creature || kind.minded) && params.length > 0 && this.#section("Parameters", () => this.#params.draw(kind, all, params)),
      Object.keys(board).length > 0 && this.#section("Blackboard", () => facts(this.#withNames(board, kind), nameOf)),
      this.#section("Details", () => facts({ id: chosen.id, ...details, ...weapons }, nameOf)));
    this.#tree.keepInView(byId("inspector"));
  }

  /** @param {Fields} board @param {Kind} kind */
  #withNames(board, kind) {
    return Object.fromEntries(Object.entries(board).map(([key, value]) =>
      [key, value && kind.blackboard?.[key] === "agent" ? this.session.nameOf(value) : value]));
  }

  /** @param {import("../../client/index.js").Agent} agent @param {Kind} kind @param {Fields} answer */
  #heading(agent, kind, answer) {
    const { tick, rate, past, replay, world, nameOf } = this.session;
    const share = agent.health / kind.body.health;
    // A body with no brain has chosen nothing, so only an action of its has a beginning.
    const seconds = kind.minded || answer.action || !agent.alive ? Math.max(0, tick - answer.since) / rate : -1;
    return h("header", {},
      h("div", { class: "title" }, token(kind), h("h2", {}, nameOf(agent.id)),
        h("span", { class: "quiet" }, [agent.name && agent.name !== kind.name && kind.name, kind.faction, world?.floorOf(agent.at)].filter(Boolean).join(" · ")),
        h("span", {}, agent.tags.map((tag) => h("span", { class: "chip" }, tag))),
        kind.body.health > 0 && h("span", { class: "health", title: `Health, of ${kind.body.health}` },
          meter(share, share > 0.35 ? INK.good : INK.bad), agent.alive ? Math.ceil(agent.health) : "dead")),
      (kind.creature || kind.minded) && h("p", { class: "decision", title: answer.reason }, h("b", { class: "doing" }, spaced(answer.doing ?? "")),
        seconds >= 0 && h("span", { class: "quiet" }, ` for ${seconds.toFixed(1)} s`), answer.reason && `: ${answer.reason}`, " ", where(answer.rule)),
      !past && !replay && h("p", { class: "actions" },
        kind.creature && !kind.minded && agent.alive && h("button", { class: "link", "data-take": agent.id }, "Take control"),
        h("button", { class: "link", "data-remove": agent.id }, "Remove")));
  }

  /** @param {Fields} described @param {Fields} live */
  #brains(described, live) {
    /** @type {Fields[]} */
    const machines = (live.machines && described.machines?.machines) ?? [];
    const { tree, planner } = described;
    const placeOf = (/** @type {Fields} */ machine) => live.machines.machines.find((/** @type {Fields} */ { name }) => name === machine.name);
    // The machine in charge comes first: an outer one only while it has paused the others.
    const rank = (/** @type {Fields} */ machine) => (!placeOf(machine)?.state ? 3 : placeOf(machine).paused ? 2 : Number(machine.outer));
    const planned = planner && live.planner;
    return [
      planned && this.#section("Goals and plan", () => drawPlanner(planner, live.planner)),
      tree && live.tree && this.#section("Behaviour tree", () => this.#tree.draw(tree, live.tree)),
      ...machines.toSorted((a, b) => rank(a) - rank(b)).map((machine) => {
        const place = placeOf(machine);
        return place && this.#section(`State machine: ${machine.name}`, () => drawMachine(machine, place));
      }),
      planned && this.#section("Facts", () => facts(live.planner.facts, this.session.nameOf)),
    ];
  }

  /** @param {Kind} kind @param {Fields[]} percepts */
  #memory(kind, percepts) {
    const { nameOf } = this.session;
    const { suspicious, seen } = kind.thresholds;
    return [
      h("div", { class: "legend" }, h("span", {}, kind.senses.map((/** @type {Fields} */ { name }) => name).join(", ")),
        h("span", { class: "spring" }), h("span", {}, `notches: suspicious ${number(suspicious)}, seen ${number(seen)}`)),
      !percepts.length && h("p", { class: "quiet" }, "It perceives and remembers nothing."),
      ...percepts.toSorted((a, b) => b.level - a.level || a.id - b.id).map(({ id, sense, level, visible, at, age }) => {
        const state = awareness(kind, level);
        return h("div", { class: "gauge" },
          id ? h("button", { class: "link", "data-agent": id }, nameOf(id)) : h("span", {}, "a noise"),
          meter(level, AWARENESS_COLOURS[state], [suspicious, seen]), h("span", {}, `${level.toFixed(2)} ${state}`),
          h("small", {}, `${sense}: ${visible ? "in sight" : `${age.toFixed(1)} s ago`}, at ${valueWords(at, "at", nameOf)}`));
      }),
    ];
  }
}
