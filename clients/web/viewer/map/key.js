// The key to the map's symbols. The map's own painters draw it, so it cannot drift from them.
import { byId, h, prepareCanvas } from "../dom.js";
import { INK } from "../theme.js";
import { spaced } from "../words.js";
import { drawAlarmSign, drawBody, drawBrackets } from "./creatures.js";
import { CELL_COLOURS } from "./grid.js";
import { drawLink } from "./links.js";
import { circle, fill, line, stroke } from "./pen.js";
import { scoreColour } from "./spots.js";
import { drawSmoke, drawThings } from "./things.js";

/** @typedef {import("./pen.js").Pen} Pen */
/** @typedef {import("../world.js").Kind} Kind */
/** @typedef {[string, (pen: Pen) => void]} Entry a name, and what draws its sample around the origin */

const [WIDTH, HEIGHT, SCALE] = [40, 30, 22];

/** Draws a made-up agent in a made-up scene. @param {Kind} kind @returns {(pen: Pen) => void} */
function sample(kind, { alive = true, tags = /** @type {string[]} */ ([]), share = 1, inBand = true } = {}) {
  const status = { light: 1, size: kind.obstacle?.gate ? [1.3, 0.3] : kind.light ? null : [0.8, 0.8] };
  /** @type {any} */
  const sprite = { kind, at: [0, 0, 0], facing: 0, agent: { alive, tags, status, health: share * kind.body.health } };
  /** @type {any} */
  const scene = { camera: { scale: SCALE }, things: [sprite], onScreen: () => [0, 0], pixels: () => 7, inBand: () => inBand, world: { level: { isWall: () => true } } };
  return (pen) => {
    if (kind.creature) return drawBody(pen, scene, sprite);
    pen.scale(SCALE, SCALE);
    return (kind.smoke ? drawSmoke : drawThings)(pen, scene);
  };
}

/** @param {import("../session.js").Session} session @param {import("../world.js").World} world @returns {[string, Entry[]][]} */
function entries({ mirror }, world) {
  const kinds = [...new Set([...mirror.agents.values()].map((agent) => world.kindOf(agent)))];
  const creature = kinds.find((kind) => kind.creature), door = kinds.find((kind) => kind.obstacle?.gate === "door");
  const swatch = (/** @type {string} */ colour) => (/** @type {Pen} */ pen) => {
    pen.rect(-9, -9, 18, 18);
    fill(pen, colour, "#8797b3");
  };
  const wall = (/** @type {string} */ colour, /** @type {number[]} */ dashes) => (/** @type {Pen} */ pen) => {
    line(pen, [-14, 0], [14, 0]);
    stroke(pen, colour, 1.5, dashes);
  };
  /** @type {(list: Kind[]) => Entry[]} */
  const named = (list) => list.map((kind) => [spaced(kind.name), sample(kind)]);
  /** @type {Entry[]} */
  const links = [...new Set(world.links.map(({ type }) => type))]
    .map((type) => [type, (pen) => drawLink(pen, { type, from: [-13, 3, 0], to: [13, -3, 0], one_way: type === "drop" }, 1)]);
  if (links.length) links.push(["closed link", (pen) => drawLink(pen, { type: "jump", from: [-13, 3, 0], to: [13, -3, 0], closed: true }, 1)]);
  return [
    ["Creatures, which point the way that they face", named(kinds.filter((kind) => kind.creature))],
    ["How a creature stands", !creature ? [] : [
      ["hurt", sample(creature, { share: 0.5 })], ["dead", sample(creature, { alive: false })],
      ["hidden, or in the vents", sample(creature, { tags: ["hidden"] })], ["on another floor", sample(creature, { inBand: false })],
      ["suspicious", (pen) => drawAlarmSign(pen, [0, 0], "suspicious")], ["has seen an enemy", (pen) => drawAlarmSign(pen, [0, 0], "seen")],
      ["chosen", (pen) => drawBrackets(pen, [0, 0], 11)]]],
    ["Things", [...named(kinds.filter((kind) => !kind.creature)), .../** @type {Entry[]} */ (door ? [["open", sample(door, { tags: ["open"] })],
      ["locked or wedged", sample(door, { tags: ["locked"] })], ["broken", sample(door, { alive: false })]] : [])]],
    ["The level", [.../** @type {Entry[]} */ (world.fields.level.type === "mesh" ? [["wall", wall("#8797b3", [])], ["glass", wall(INK.cool, [5, 2])]]
      : Object.entries(CELL_COLOURS).map(([name, colour]) => [name, swatch(colour)])), ...links]],
    ["The chosen agent's spots and search", [
      ["worst to best spot", (pen) => [0, 0.5, 1].forEach((share) => {
        circle(pen, [22 * share - 11, 0], 4);
        fill(pen, scoreColour(share));
      })],
      ["ruled out", (pen) => {
        line(pen, [-3, -3], [3, 3]);
        line(pen, [3, -3], [-3, 3]);
        stroke(pen, INK.quiet);
      }],
      ["where its quarry may be", swatch("#ff9ad570")]]],
  ];
}

/** Fills the key with what is in the world now. @param {import("../session.js").Session} session */
export function drawKey(session) {
  const groups = session.world ? entries(session, session.world).filter(([, list]) => list.length) : [];
  byId("key-list").replaceChildren(...groups.flatMap(([title, list]) => [h("h3", {}, title), ...list.map(([name, draw]) => {
    const canvas = /** @type {HTMLCanvasElement} */ (h("canvas", { "aria-hidden": true }));
    const pen = prepareCanvas(canvas, WIDTH, HEIGHT);
    pen.rect(0, 0, WIDTH, HEIGHT);
    fill(pen, "#1c222c");
    pen.translate(WIDTH / 2, HEIGHT / 2);
    Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
    draw(pen);
    return h("span", {}, canvas, name);
  })]));
}
