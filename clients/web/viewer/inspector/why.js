// The server's own explanation of the chosen agent, at the tick shown.
import { byId, field, h, render, setOptions } from "../dom.js";
import { distance } from "../map/pen.js";
import { Routine } from "../routine.js";
import { spaced } from "../words.js";
import { label } from "../world.js";
import { where } from "./parts.js";

/** @typedef {import("../../client/mirror.js").Fields} Fields */
/** @typedef {import("../session.js").Session} Session */

const MAX_SUBJECTS = 30;
/** @type {Record<string, string>} */
const SIGNS = { held: "✓", failed: "✗", chosen: "●", rejected: "–" };
// The inspector shows these as meters and tables, so here they come last.
const LAST_SECTIONS = ["perception", "blackboard"];

/** @param {Fields} line @param {number} i @param {Fields[]} lines */
function drawLine({ section, text, depth, verdict, file, line }, i, lines) {
  return [
    i > 0 && section !== lines[i - 1].section && h("h3", {}, spaced(section)),
    h("div", { class: `line ${verdict}`, style: `margin-left:${Math.min(depth, 12) * 9}px` },
      h("span", { class: "sign", role: "img", "aria-label": verdict }, SIGNS[verdict]),
      h("span", {}, text, " ", where(file && `${file}:${line}`))),
  ];
}

/** Offers the nearest creatures as subjects. @param {Session} session */
function offerSubjects({ chosen, mirror, world, nameOf }) {
  const select = field("why-subject");
  if (!chosen || document.activeElement === select) return;
  const near = [...mirror.agents.values()].filter((agent) => agent !== chosen && world?.kindOf(agent).creature)
    .map((agent) => ({ agent, metres: distance(agent.at, chosen.at) })).sort((a, b) => a.metres - b.metres).slice(0, MAX_SUBJECTS);
  const names = new Map(near.map(({ agent }) => [String(agent.id), label(agent)]));
  if (select.value && mirror.agents.has(Number(select.value))) names.set(select.value, nameOf(Number(select.value)));
  setOptions("why-subject", [["", "Does it notice…"], ...[...names].sort((a, b) => Number(a[0]) - Number(b[0]))]);
}

/** @param {Session} session */
async function explain(session) {
  const { client, chosen, tick } = session;
  offerSubjects(session);
  const overlay = field("why-overlay").checked;
  const question = { id: chosen?.id, tick, overlay, subject: Number(field("why-subject").value) || null };
  const answer = chosen ? await client.call("why", question).catch((error) => ({ note: error.message, lines: [] })) : { lines: [] };
  /** @type {Fields} */
  const { note, lines } = answer;
  const rank = (/** @type {Fields} */ line) => LAST_SECTIONS.indexOf(line.section);
  byId("why-tick").textContent = chosen ? `at tick ${tick}` : "";
  render(byId("why-lines"), note && h("p", { class: "quiet" }, note),
    lines.toSorted((/** @type {Fields} */ a, /** @type {Fields} */ b) => rank(a) - rank(b)).map(drawLine));
}

/** @param {Session} session */
export function startWhy(session) {
  // While the clock runs, words that changed with every tick could not be read. An answer runs
  // ticks again, which in a crowded world would take as much of the machine as the game does.
  const moment = () => (!session.running ? session.tick : session.crowded ? "running" : Math.floor(performance.now() / 1500));
  const routine = new Routine(100,
    () => (session.world && session.client.connected ? [session.epoch, session.chosenId, Boolean(session.chosen), moment()] : null),
    () => explain(session));
  session.on("choice", () => {
    field("why-subject").value = "";
    routine.hurry();
  });
  session.client.on("connected", () => { byId("why-overlay-label").hidden = !session.client.hello.overlay; });
  byId("why").addEventListener("change", () => routine.hurry());
}
