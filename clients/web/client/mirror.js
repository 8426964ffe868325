// A copy of the world, kept from the server's frames.
import { Emitter } from "./emitter.js";
import { Clock, Track } from "./motion.js";

/** @typedef {import("./motion.js").Point} Point */
/** @typedef {import("./motion.js").Pose} Pose */
/** @typedef {Record<string, any>} Fields A map from the server. docs/protocol.md lists its keys. */
/**
 * Something that an agent has noticed. `at` is where it last perceived it.
 * @typedef {{id: number, sense: string, level: number, visible: boolean, at: Point}} Percept
 */
/**
 * What a body is to do.
 * @typedef {object} Action
 * @property {number} id
 * @property {string} name
 * @property {"go_to" | "animate" | "use"} body
 * @property {number} [target]
 * @property {Point} [to]
 * @property {string} [animation]
 * @property {string} [gait]
 * @property {number} [seconds]
 * @property {Point[]} [path]
 * @property {Fields} [args]
 */

/** One agent, as of the last frame. The object lasts as long as the agent stays in view. */
export class Agent {
  /** @type {Point} */ at = [0, 0, 0];
  facing = 0;
  /** @type {Fields} */ status = {};
  /** @type {Fields} */ decision = {};
  /** @type {Percept[]} */ percepts = [];
  /** @type {Point[]} */ path = [];
  track = new Track();

  /** @param {number} id */
  constructor(id) {
    this.id = id;
  }

  /** @returns {string} */ get kind() { return this.status.kind ?? ""; }
  /** @returns {string} */ get name() { return this.status.name ?? ""; }
  /** @returns {boolean} */ get alive() { return this.status.alive ?? false; }
  /** @returns {number} */ get health() { return this.status.health ?? 0; }
  /** @returns {string[]} */ get tags() { return this.status.tags ?? []; }
  /** @returns {number} */ get owner() { return this.status.owner ?? 0; }
  /** @returns {string} */ get doing() { return this.decision.doing ?? ""; }
  /** @returns {string} */ get reason() { return this.decision.reason ?? ""; }
  /** @returns {Action | null} */ get action() { return this.decision.action ?? null; }

  /**
   * Its pose at a recent tick, which may lie between frames.
   * @param {number} tick @param {Pose} out one to fill, to spare the garbage collector
   */
  poseAt(tick, out = { at: [0, 0, 0], facing: 0 }) {
    return this.track.at(tick, out);
  }
}

/** @param {Agent} agent */
function reset(agent) {
  Object.assign(agent, { at: [0, 0, 0], facing: 0, decision: {}, percepts: [], path: [] });
  agent.track.clear();
}

/** @param {number[]} cm @param {number} first @returns {Point} */
function metres(cm, first) {
  return [cm[first] / 100, cm[first + 1] / 100, cm[first + 2] / 100];
}

/** @param {any[]} row @returns {Percept} */
function readPercept(row) {
  return { id: row[0], sense: row[1], level: row[2] / 100, visible: row[3], at: metres(row, 4) };
}

/**
 * Its signals come once a frame is applied. `action` means a new action, or none.
 * @extends {Emitter<{removed: Agent, added: Agent, action: Agent}>}
 */
export class Mirror extends Emitter {
  tick = 0;
  /** @type {Map<number, Agent>} */ agents = new Map();
  /** @type {Fields} */ director = {};
  clock = new Clock();

  /** @param {string} name */
  find(name) {
    return [...this.agents.values()].find((agent) => agent.name === name);
  }

  /** @param {string} kind */
  ofKind(kind) {
    return [...this.agents.values()].filter((agent) => agent.kind === kind);
  }

  /** Where to draw the agent now. @param {Agent} agent @param {Pose} [out] */
  pose(agent, out) {
    return agent.poseAt(this.clock.tick, out);
  }

  clear() {
    this.apply({ tick: 0, full: true, gone: [] });
  }

  /** @param {Fields} frame */
  apply(frame) {
    const previousTick = this.tick;
    this.tick = frame.tick;
    this.clock.onFrame(frame.tick, frame.full);
    const removed = this.#remove(frame);
    const added = this.#applyStatus(frame.status ?? []);
    /** @type {[number, Fields][]} */
    const decisions = frame.decisions ?? [];
    const deciding = frame.full ? [...this.agents.values()] : decisions.map(([id]) => this.#get(id));
    const oldActions = deciding.map((agent) => agent.action?.id);
    if (frame.full) deciding.forEach(reset);
    for (const [id, decision] of decisions) this.#get(id).decision = decision;
    if (frame.poses) this.#applyPoses(frame.poses, previousTick);
    for (const [id, rows] of frame.percepts ?? []) this.#get(id).percepts = rows.map(readPercept);
    for (const [id, cm] of frame.paths ?? []) {
      this.#get(id).path = Array.from({ length: cm.length / 3 }, (_, i) => metres(cm, 3 * i));
    }
    this.director = frame.director ?? (frame.full ? {} : this.director);

    for (const agent of removed) this.emit("removed", agent);
    for (const agent of added) this.emit("added", agent);
    deciding.forEach((agent, i) => agent.action?.id !== oldActions[i] && this.emit("action", agent));
  }

  /** @param {number} id */
  #get(id) {
    const agent = this.agents.get(id);
    if (!agent) throw new Error(`a frame speaks of agent ${id}, which it has not introduced`);
    return agent;
  }

  /** @param {Fields} frame */
  #remove(frame) {
    /** @type {number[]} */
    let gone = frame.gone;
    if (frame.full) {
      const staying = new Map(frame.status);
      gone = [...this.agents.keys()].filter((id) => !staying.has(id));
    }
    const removed = gone.flatMap((id) => this.agents.get(id) ?? []);
    for (const id of gone) this.agents.delete(id);
    return removed;
  }

  /** @param {[number, Fields][]} rows */
  #applyStatus(rows) {
    const added = [];
    for (const [id, status] of rows) {
      if (!this.agents.has(id)) {
        this.agents.set(id, new Agent(id));
        added.push(this.#get(id));
      }
      this.#get(id).status = status;
    }
    return added;
  }

  /** @param {Uint8Array} bytes @param {number} previousTick */
  #applyPoses(bytes, previousTick) {
    let offset = 0;
    // Arithmetic, not shifts: values can pass 32 bits.
    const varint = () => {
      let value = 0;
      for (let scale = 1; ; scale *= 128) {
        if (offset >= bytes.length - 1) throw new Error("a pose is cut short");
        value += (bytes[offset] & 0x7f) * scale;
        if (bytes[offset++] < 0x80) return value;
      }
    };
    for (let id = 0; offset < bytes.length;) {
      const head = varint();
      id += Math.floor(head / 4);
      const agent = this.#get(id);
      for (let axis = 0; axis < (head % 4 >= 2 ? 3 : 2); axis++) {
        const move = varint();
        agent.at[axis] = (Math.round(agent.at[axis] * 100) + (move % 2 ? -(move + 1) : move) / 2) / 100;
      }
      agent.facing = bytes[offset++] + 256 * (head % 2);
      agent.track.add(previousTick, this.tick, agent);
    }
  }
}
