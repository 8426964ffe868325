// The JavaScript client of Menace. docs/client-javascript.md is its manual.
export { Axes, BLENDER, GODOT, THREE, UNITY, UNREAL, pixels } from "./axes.js";
export { Client, Code, MenaceError } from "./client.js";
export { Agent, Mirror } from "./mirror.js";

/** @typedef {import("./events.js").MenaceEvent} MenaceEvent */
/** @typedef {import("./events.js").EventMap} EventMap */
/** @typedef {import("./mirror.js").Percept} Percept */
/** @typedef {import("./motion.js").Point} Point */
/** @typedef {import("./motion.js").Pose} Pose */
