// A state machine as a graph: states in two columns, nested ones inside their parent's box, and
// transitions as arrows between the columns.
import { h, svg } from "../dom.js";
import { number, shorten } from "../words.js";
import { steps, where } from "./parts.js";

/** @typedef {import("../../client/mirror.js").Fields} Fields */
/** @typedef {{state: Fields, x: number, y: number, width: number, height: number, side: number, leaf: boolean}} Box */

const WIDTH = 400;
const COLUMN = 124;
const ROW = 22;
const GAP = 9;
const INSET = 5;
const ANY = { x: WIDTH / 2 - 36, y: 1, width: 72, height: 18 };

/** Lays out a state and those in it, from `y` down. @param {Fields[]} states @param {Fields} state
 * @param {number} side @param {number} y @returns {Box[]} */
function layOut(states, state, side, y, depth = 0) {
  const inset = Math.min(depth, 5) * INSET;
  const children = states.filter((other) => other.parent === state.name);
  const x = (side ? WIDTH - COLUMN - 1 : 1) + inset;
  const box = { state, x, y, side, width: COLUMN - 2 * inset, height: ROW, leaf: !children.length };
  return [box, ...children.flatMap((child) => {
    const boxes = layOut(states, child, side, y + box.height, depth + 1);
    box.height += boxes[0].height + INSET;
    return boxes;
  })];
}

/** @param {Fields[]} states @param {number} top */
function layOutAll(states, top) {
  const ends = [top, top];
  const boxes = states.filter((state) => !state.parent).flatMap((state) => {
    const side = ends[1] < ends[0] ? 1 : 0;
    const family = layOut(states, state, side, ends[side]);
    ends[side] += family[0].height + GAP;
    return family;
  });
  return { boxes, height: Math.max(...ends) - GAP + 2 };
}

/** @param {Box | undefined} from none for any state @param {Box} to */
function edgePaths(from, to) {
  const inward = (/** @type {Box} */ box) => (box.side ? -1 : 1);
  const port = (/** @type {Box} */ box, /** @type {number} */ offset) => [box.x + (box.side ? 0 : box.width), box.y + ROW / 2 + offset];
  const [x1, y1] = port(to, -4);
  const [x0, y0] = from ? port(from, 5) : [WIDTH / 2, ANY.y + ANY.height];
  const bow = from?.side === to.side ? Math.min(72, 24 + Math.abs(y1 - y0) / 3) : 66;
  const tail = x1 + 7 * inward(to);
  const lead = from ? [x0 + bow * inward(from), y0] : [x0, (y0 + y1) / 2];
  return [`M${x0} ${y0}C${lead} ${x1 + bow * inward(to)} ${y1} ${tail} ${y1}`, `M${x1} ${y1}L${tail} ${y1 - 3.5}v7z`];
}

/** @param {Fields} machine @param {Fields} live @param {Box[]} boxes */
function edges(machine, live, boxes) {
  const boxOf = new Map(boxes.map((box) => [box.state.name, box]));
  /** @type {Map<string, {rank: number, from: Box | undefined, to: Box, words: string[]}>} */
  const merged = new Map();
  const { last, path } = live;
  let lit = false;
  for (const rule of machine.transitions) {
    const to = boxOf.get(rule.to);
    if (!to) continue;
    const taken = last?.rule === rule.rule && path.includes(rule.to);
    const key = `${rule.from}\n${rule.to}`;
    const edge = merged.get(key) ?? { rank: 0, from: boxOf.get(rule.from), to, words: [] };
    edge.rank = Math.max(edge.rank, taken ? 2 : Number(path.includes(rule.from)));
    edge.words.push(`${rule.from ?? "any state"} → ${rule.to}: ${rule.when ?? rule.message ?? rule.reason} (${rule.rule})`);
    merged.set(key, edge);
    lit ||= taken;
  }
  // A return to the previous state, or a client's order, follows no arrow of the file's.
  const arrived = !lit && last?.from && boxOf.get(last.to);
  if (arrived) merged.set("", { rank: 2, from: boxOf.get(last.from), to: arrived, words: [last.reason] });
  return [...merged.values()].sort((a, b) => a.rank - b.rank).map(({ rank, from, to, words }) => {
    const [curve, head] = edgePaths(from, to);
    return svg("g", { class: `edge ${["", "open", "last"][rank]}` },
      svg("title", {}, words.join("\n")), svg("path", { class: "curve", d: curve }), svg("path", { d: head }));
  });
}

/** @param {{x: number, y: number, width: number, height: number}} box @param {string} text @param {string} classes @param {string} tip */
function node({ x, y, width, height }, text, classes, tip) {
  return svg("g", { class: classes }, svg("title", {}, tip), svg("rect", { x, y, width, height, rx: 6 }),
    svg("text", { x: x + width / 2, y: y + Math.min(height, ROW) / 2 }, shorten(text, Math.floor(width / 6.6))));
}

/** @param {Fields} machine @param {Fields} live */
function graph(machine, live) {
  const global = machine.transitions.some((/** @type {Fields} */ rule) => !rule.from);
  const { boxes, height } = layOutAll(machine.states, global ? 16 : 1);
  const nodes = boxes.map((box) => {
    const { name, file, line } = box.state;
    const standing = !live.path.includes(name) ? "" : box.leaf ? "current" : "within";
    return node(box, name, `${box.leaf ? "leaf" : "family"} ${standing}`, `${name} (${file}:${line})`);
  });
  return svg("svg", { class: "graph", viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": `${machine.name} is in ${live.state ?? "no state"}` },
    global && node(ANY, "any state", "any", "These transitions are tried in every state"), nodes, edges(machine, live, boxes));
}

/** @param {Fields} machine as `world` describes it @param {Fields} live as `inspect` gives it */
export function drawMachine(machine, live) {
  const state = machine.states.find((/** @type {Fields} */ { name }) => name === live.state);
  const { last } = live;
  const standing = live.paused ? ", paused" : live.failed ? ", failed" : live.done && state?.execute ? ", done" : "";
  return [
    graph(machine, live),
    h("p", {}, state ? [h("b", {}, live.path.join(" › ")), ` for ${number(Math.round(live.seconds * 10) / 10)} s${standing}. `] : "In no state. ",
      last && h("span", { class: "quiet last-transition" }, `${last.from ?? "start"} → ${last.to ?? "none"}: ${last.reason} `, where(last.rule))),
    steps(state?.execute ?? [], live.step),
  ];
}
