// What `world` gave, with each kind's looks worked out.
import { h } from "./dom.js";
import { Grid } from "./map/grid.js";
import { Mesh } from "./map/mesh.js";
import { storeyAt } from "./map/storeys.js";
import { FACTION_COLOURS, INK } from "./theme.js";

/** @typedef {import("../client/mirror.js").Fields} Fields */
/** @typedef {import("../client/index.js").Agent} Agent */
/** @typedef {Fields & {name: string, colour: string, letter: string, creature: boolean, minded: boolean}} Kind */

// For an agent of the past or of the overlay, whose kind the present world lacks.
const UNKNOWN = {
  aspects: [], senses: [], abilities: [], brains: {}, params: {}, thresholds: { suspicious: 0.5, seen: 1 },
  body: { type: "creature", radius: 0.35, height: 1.8, health: 0, speeds: {}, noise: {} },
};

export class World {
  /** @type {Map<string, Kind>} */ kinds = new Map();
  /** @type {Map<string, string>} */ #colours = new Map([["players", INK.cool]]);

  /** @param {Fields} fields @param {string[]} present the kinds in play, which get the first colours */
  constructor(fields, present) {
    this.fields = fields;
    this.level = fields.level.type === "mesh" ? new Mesh(fields.level) : new Grid(fields.level);
    /** @type {import("./map/links.js").Link[]} */
    this.links = fields.links ?? [];
    for (const name of [...present, ...Object.keys(fields.kinds)]) {
      if (!this.kinds.has(name) && Object.hasOwn(fields.kinds, name)) this.kinds.set(name, this.#dress(name, fields.kinds[name]));
    }
  }

  /** @param {string} name @param {Fields} fields @returns {Kind} */
  #dress(name, fields) {
    const creature = fields.body.type === "creature";
    const side = fields.faction ?? name;
    if (creature && !this.#colours.has(side)) {
      this.#colours.set(side, FACTION_COLOURS[(this.#colours.size - 1) % FACTION_COLOURS.length]);
    }
    const colour = this.#colours.get(side) ?? INK.quiet;
    const letter = ([...name][0] ?? "?").toUpperCase();
    return { params: {}, ...fields, name, creature, colour, letter, minded: Object.keys(fields.brains).length > 0 };
  }

  /** @param {Agent} agent */
  kindOf(agent) {
    return this.kinds.get(agent.kind) ?? this.#dress(agent.kind, UNKNOWN);
  }

  /** The name of the floor that a point is on; empty if the level has only one. @param {number[]} at */
  floorOf(at) {
    return this.level.storeys.length > 1 ? storeyAt(this.level.storeys, at[2]).name : "";
  }

  /** Whether one kind has reason to watch another. @param {Kind} observer @param {Kind} subject */
  minds(observer, subject) {
    const relation = this.fields.factions[observer.faction]?.[subject.faction];
    return subject.creature && relation !== undefined && relation !== "friend" && relation !== "neutral";
  }
}

/** The kind's mark, as on the map. @param {Kind} kind */
export const token = (kind) => h("span", { class: "token", style: `background:${kind.colour}`, "aria-hidden": true }, kind.letter);

/** @param {Kind} kind @param {number} level @returns {"seen" | "suspicious" | "faint"} */
export function awareness(kind, level) {
  // Frames round a level to hundredths.
  const reaches = (/** @type {number} */ threshold) => level + 0.005 >= threshold;
  return reaches(kind.thresholds.seen) ? "seen" : reaches(kind.thresholds.suspicious) ? "suspicious" : "faint";
}

export const AWARENESS_COLOURS = { seen: INK.bad, suspicious: INK.accent, faint: INK.quiet };
