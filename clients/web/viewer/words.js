// Numbers, times and events as a person reads them.

/** @typedef {import("../client/mirror.js").Fields} Fields */

const AGENT_FIELDS = new Set(
  ["by", "target", "subject", "thing", "about", "heard", "members", "behind", "opening", "leader", "to", "aimed_by"]);

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** @param {number} value */
export const number = (value) => String(Number(value.toFixed(Math.abs(value) < 10 ? 2 : 1)));

/** @param {string} name */
export const spaced = (name) => name.replaceAll("_", " ");

/** @param {string} text @param {number} most */
export const shorten = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

/** As m:ss.t, or h:mm:ss.t. @param {number} seconds */
export function time(seconds, tenths = true) {
  const all = Math.floor(seconds * 10 + 1e-6);
  const two = (/** @type {number} */ part) => String(Math.floor(part) % 60).padStart(2, "0");
  const minutes = all >= 36000 ? `${Math.floor(all / 36000)}:${two(all / 600)}` : Math.floor(all / 600);
  return `${minutes}:${two(all / 10)}${tenths ? `.${all % 10}` : ""}`;
}

/** A tick from what someone typed: 1080, 36s, 0:36 or 1:02:03.5. NaN for anything else. @param {string} text @param {number} rate */
export function readMoment(text, rate) {
  const typed = text.trim();
  if (/^\d+$/.test(typed)) return Number(typed);
  if (!/^(\d+(\.\d+)?\s*s|\d+(:[0-5]?\d){1,2}(\.\d+)?)$/i.test(typed)) return NaN;
  return Math.ceil(typed.split(":").reduce((seconds, part) => 60 * seconds + parseFloat(part), 0) * rate - 1e-6);
}

/** Whether a row has every word of a search. Case, underscores and the style of quotes do not count. @param {string} row @param {string} search */
export function matches(row, search) {
  const plain = (/** @type {string} */ text) => spaced(text.toLowerCase()).replace(/[“”]/g, '"');
  const text = plain(row);
  return plain(search).split(/\s+/).every((word) => text.includes(word));
}

/**
 * Any value from the server. `key` tells whether its whole numbers are agents.
 * @param {unknown} value @param {string} key @param {(id: number) => string} nameOf @returns {string}
 */
export function valueWords(value, key, nameOf) {
  if (value === null || value === undefined) return "none";
  if (typeof value === "number") return AGENT_FIELDS.has(key) && value ? nameOf(value) : number(value);
  if (typeof value !== "object") return String(value);
  if (!Array.isArray(value)) return fieldWords(value, nameOf);
  const agents = AGENT_FIELDS.has(key) && key !== "to";
  if (!agents && value.length === 3 && value.every((part) => typeof part === "number")) {
    return `[${value.slice(0, value[2] ? 3 : 2).map((part) => part.toFixed(1)).join(", ")}]`;
  }
  const items = value.slice(0, 8).map((item) => valueWords(item, key, nameOf));
  return items.join(", ") + (value.length > 8 ? ` and ${value.length - 8} more` : "") || "none";
}

/** @param {Fields} fields @param {(id: number) => string} nameOf */
function fieldWords(fields, nameOf) {
  return Object.entries(fields)
    .filter(([key, value]) => !["tick", "type", "agent"].includes(key) && value !== null && value !== "")
    .map(([key, value]) => `${spaced(key)} ${valueWords(value, key, nameOf)}`).join(" · ");
}

/** @param {Fields} event @param {(id: number) => string} nameOf @returns {string} */
export function eventWords(event, nameOf) {
  const by = event.by ? ` by ${nameOf(event.by)}` : "";
  switch (event.type) {
    case "state": case "branch":
      return `${event.from || "start"} → ${event.to ?? "none"}${event.reason ? `: ${event.reason}` : ""}`;
    case "plan": return `${event.goal}: ${event.actions.join(" → ")}`;
    case "say": return `“${event.line}”`;
    case "notice": return `${nameOf(event.subject)}: ${event.awareness}, by ${event.sense}`;
    case "damage": return `${number(event.amount)} from ${event.cause}${by}, leaving ${number(event.health)}`;
    case "hit": return `${nameOf(event.target)}, for ${number(event.amount)} by ${event.cause}`;
    case "shot": return `${event.weapon}, at ${event.target ? nameOf(event.target) : valueWords(event.to, "at", nameOf)}`;
    case "death": return `of ${event.cause}${by}`;
    default: return fieldWords(event, nameOf);
  }
}
