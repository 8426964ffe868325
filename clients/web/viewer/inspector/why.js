// The server's own explanation of the chosen agent, at the tick shown: the short answer, and on
// request the whole trace.
import { byId, field, h, onClick, render, setOptions } from "../dom.js";
import { distance } from "../map/pen.js";
import { Routine } from "../routine.js";
import { spaced, time } from "../words.js";
import { where } from "./parts.js";

/** @typedef {import("../../client/mirror.js").Fields} Fields */
/** @typedef {import("../session.js").Session} Session */

const MAX_SUBJECTS = 30;
/** @type {Record<string, string>} */
const SIGNS = { held: "✓", failed: "✗", chosen: "●", rejected: "–" };
/** @type {Record<string, string>} */
const LABELS = { instead: "Asked", before: "Before", loop: "Loop", changed: "Changed", chose: "Chose", rival: "Not", still: "Still", now: "Now" };
// The inspector shows these as meters and tables, so here they come last.
const LAST_SECTIONS = ["perception", "blackboard"];

/** @param {Fields} line @param {number} i @param {Fields[]} lines */
function drawLine({ section, text, depth, verdict, file, line }, i, lines) {
  return [
    section !== lines[i - 1]?.section && h("h3", {}, spaced(section)),
    h("div", { class: `line ${verdict}`, style: `margin-left:${Math.min(depth, 12) * 9}px` },
      h("span", { class: "sign", role: "img", "aria-label": verdict }, SIGNS[verdict]),
      h("span", {}, text, " ", where(file && `${file}:${line}`))),
  ];
}

/** @param {Session} session @param {Fields[]} answer */
function drawAnswer({ rate }, answer) {
  // The server puts the names of goals, states and nodes in single quotes.
  const marked = (/** @type {string} */ text) => text.split(/(?<!\w)'([^']+)'(?!\w)/).map((piece, i) => (i % 2 ? h("b", {}, piece) : piece));
  return h("div", { class: "answer" }, answer.map(({ part, text, tick, rule }, i) => (part in LABELS
    ? h("div", { class: part }, h("span", { class: "quiet" }, part !== answer[i - 1]?.part && LABELS[part]), h("span", {}, marked(text), " ", where(rule)))
    : h("p", {}, tick !== undefined && ["At ", h("button", { class: "link", "data-turn": tick, title: `Go to tick ${tick}` }, time(tick / rate)), ", "], marked(text), "."))));
}

/** The names in a description of a brain that `instead` takes. @param {Fields} brains @returns {string[]} */
function options({ planner, tree, machines }) {
  const lists = [planner?.goals, planner?.actions, tree?.nodes, ...(machines?.machines ?? []).map((/** @type {Fields} */ { states }) => states)];
  return [...new Set(lists.flatMap((list) => list ?? []).map(({ name }) => name).filter(Boolean))].sort((a, b) => a.localeCompare(b));
}

/** Offers the nearest creatures as subjects, and the brain's options as rivals. @param {Session} session */
function offerQuestions({ chosen, mirror, world, nameOf }) {
  if (!chosen || !world || document.activeElement?.matches("#why select")) return;
  const select = field("why-subject");
  const near = [...mirror.agents.values()].filter((agent) => agent !== chosen && world.kindOf(agent).creature)
    .map((agent) => ({ id: agent.id, metres: distance(agent.at, chosen.at) })).sort((a, b) => a.metres - b.metres).slice(0, MAX_SUBJECTS);
  const ids = new Set([...near.map(({ id }) => id), ...(mirror.agents.has(Number(select.value)) ? [Number(select.value)] : [])]);
  setOptions("why-subject", [["", "Does it notice…"], ...[...ids].sort((a, b) => a - b).map((id) => [String(id), nameOf(id)])]);
  setOptions("why-instead", [["", "Why not…"], ...options(world.kindOf(chosen).brains).map((name) => [name, spaced(name)])]);
}

/** @param {Session} session */
async function explain(session) {
  const { client, chosen, tick, rate } = session;
  offerQuestions(session);
  const question = {
    id: chosen?.id, tick, overlay: field("why-overlay").checked,
    subject: Number(field("why-subject").value) || null, instead: field("why-instead").value || null,
  };
  /** @type {Fields} */
  const { note, answer = [], lines = [] } = chosen ? await client.call("why", question).catch((error) => ({ note: error.message })) : {};
  if (chosen && chosen.id !== session.chosenId) return;
  const rank = (/** @type {Fields} */ line) => LAST_SECTIONS.indexOf(line.section);
  const shown = lines.filter((/** @type {Fields} */ line) => field("why-all").checked || line.section === "subject");
  byId("why-tick").textContent = chosen ? `at ${time(tick / rate)}` : "";
  byId("why-tick").title = `tick ${tick}`;
  render(byId("why-lines"), drawAnswer(session, answer), note && h("p", { class: "quiet" }, `Note: ${note}.`),
    shown.toSorted((/** @type {Fields} */ a, /** @type {Fields} */ b) => rank(a) - rank(b)).map(drawLine));
}

/** @param {Session} session */
export function startWhy(session) {
  // While the clock runs, words that changed with every tick could not be read, but a new decision
  // must show at once. An answer runs ticks again, which in a crowded world would take as much of
  // the machine as the game does.
  const moment = () => (!session.running ? session.tick : session.crowded ? "running"
    : [Math.floor(performance.now() / 2000), session.chosen?.doing, session.chosen?.reason]);
  const routine = new Routine(100,
    () => (session.world && session.client.connected ? [session.epoch, session.chosenId, Boolean(session.chosen), moment()] : null),
    () => explain(session));
  session.on("choice", () => {
    field("why-subject").value = field("why-instead").value = "";
    routine.hurry();
  });
  session.client.on("connected", () => { byId("why-overlay-label").hidden = !session.client.hello.overlay; });
  byId("why").addEventListener("change", () => routine.hurry());
  onClick(byId("why"), "turn", (tick) => session.goTo(Number(tick)));
}
