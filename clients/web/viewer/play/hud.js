// What a player sees of their own body: health, weapons, the tracker, warnings, and how they died.
import { byId, h, meter, render, svg } from "../dom.js";
import { INK } from "../theme.js";
import { spaced } from "../words.js";

/** @typedef {import("../../client/mirror.js").Fields} Fields */
/** @typedef {import("../../client/index.js").Agent} Agent */
/** @typedef {import("../session.js").Session} Session */

const BLIP_SECONDS = 1.5;
const SNIFF_REACH_M = 3.5;
const SNIFF_GRACE_SECONDS = 1.5; // the signal comes this long before the listening that it times

/** @param {Session} session @param {(event: Fields) => boolean} test */
const lastEvent = ({ recent }, test) => recent.events.findLast(test);

/** @param {Session} session @param {Agent} body @param {number} range */
function trackerDial(session, body, range) {
  const beep = lastEvent(session, ({ type, agent, tick }) => type === "tracker" && agent === body.id && session.tick - tick < BLIP_SECONDS * session.rate);
  /** @type {number[][]} */
  const blips = (beep?.blips ?? []).map((/** @type {number[]} */ at) => [at[0] - body.at[0], at[1] - body.at[1]]);
  return h("div", { id: "tracker" },
    svg("svg", { viewBox: "-52 -52 104 104", "aria-hidden": true },
      [50, 33, 16].map((r) => svg("circle", { r })), svg("path", { d: "M0 0h50", transform: `rotate(${body.facing})` }),
      blips.map(([x, y]) => svg("circle", { class: "blip", r: 4, cx: (50 * x / range).toFixed(0), cy: (50 * y / range).toFixed(0) }))),
    h("span", {}, `Tracker on: ${blips.length ? `${Math.hypot(...blips[0]).toFixed(0)} m` : "no movement"}`));
}

/** A hunter announces a sniff with a `signal` whose value is its length. @param {Session} session @param {Agent} body @param {Fields} breath @param {string} [key] */
function sniffWarning(session, body, breath, key) {
  const sniff = lastEvent(session, ({ type, name }) => type === "signal" && name === "sniff");
  const hunter = sniff && session.client.mirror.agents.get(sniff.agent);
  const left = sniff ? sniff.value + SNIFF_GRACE_SECONDS - (session.tick - sniff.tick) / session.rate : 0;
  if (!hunter || left <= 0 || Math.hypot(...hunter.at.map((part, axis) => part - body.at[axis])) > SNIFF_REACH_M) return null;
  return h("div", { class: "warning", role: "alert" }, `${session.nameOf(hunter.id)} is sniffing. `,
    breath.held ? `Keep holding your breath: ${Math.ceil(left)} s` : ["Hold your breath! ", key && h("kbd", {}, key.toUpperCase())]);
}

/** @param {Session} session @param {Fields} death */
export function showDeath(session, death) {
  const killer = death.by ? `Killed by ${session.nameOf(death.by)}` : "You died";
  byId("hud").hidden = false;
  render(byId("hud"), h("div", { class: "death", role: "alert" }, h("b", {}, `${killer} (${spaced(death.cause)})`),
    h("button", { class: "primary", "data-again": "" }, "Play again ", h("kbd", {}, "Enter")),
    death.by && h("button", { "data-killer": death.by }, "Ask why")));
}

/** @param {Session} session @param {Agent} body @param {Fields} inspected @param {{gait: string, click?: string}} controls */
export function showHud(session, body, { weapons = {}, breath, tracker }, { gait, click }) {
  const kind = session.world?.kindOf(body);
  if (!kind) return;
  const hint = (/** @type {string} */ key, /** @type {string} */ words) => h("span", { class: "quiet" }, h("kbd", {}, key), ` ${words}`);
  /** @type {Record<string, boolean>} */
  const switches = { tracker: tracker?.on, hold_breath: breath?.held };
  const breathKey = kind.abilities.find((/** @type {Fields} */ { name }) => name === "hold_breath")?.key;
  byId("hud").hidden = false;
  render(byId("hud"),
    h("div", {}, meter(body.health / kind.body.health, INK.good), h("b", {}, `${Math.ceil(body.health)} health`),
      h("span", {}, [gait, ...body.tags].join(" · ")),
      Object.entries(weapons).filter(([, weapon]) => "ammo" in weapon).map(([name, { ammo }]) => h("span", {}, `${name} ${ammo}`)),
      breath?.left < 1 && [h("span", {}, "breath"), meter(breath.left, INK.cool)]),
    h("div", {}, kind.abilities.map((/** @type {Fields} */ { name, key, doc }) =>
      h("button", { "data-ability": name, title: doc, "aria-pressed": switches[name] }, key && h("kbd", {}, key.toUpperCase()), ` ${spaced(name)}`))),
    h("div", { class: "hints" }, hint("WASD", "move"), hint("Shift", "run"), hint("Space", "sneak"), click && hint("Click", click), hint("Esc", "stop")),
    tracker?.on && trackerDial(session, body, tracker.range),
    breath && sniffWarning(session, body, breath, breathKey));
}
