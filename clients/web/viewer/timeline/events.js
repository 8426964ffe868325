// The searchable list of past events and marks. Choosing one jumps to its moment.
import { byId, field, h, onClick, render } from "../dom.js";
import { Routine } from "../routine.js";
import { eventWords, spaced, time } from "../words.js";

/** @typedef {import("../../client/mirror.js").Fields} Fields */

const PAGE = 100;
const MAX_ROWS = 2000;

/** @param {import("../session.js").Session} session @param {number} limit @returns {Promise<Fields>} */
async function search(session, limit) {
  const text = field("event-search").value.trim(), type = field("event-type").value;
  const id = (field("event-mine").checked && session.chosenId) || null;
  /** @type {Fields} */
  const found = type === "marks" ? { events: [] }
    : await session.client.call("events", { id, text: text || null, types: type ? [type] : null, newest: true, limit });
  const oldest = found.more ? found.events.at(-1).tick : 0;
  const marks = (type && type !== "marks" ? [] : session.timeline.marks)
    .filter((/** @type {Fields} */ mark) => mark.tick >= oldest && mark.text.toLowerCase().includes(text.toLowerCase()) && (!id || mark.agent === id))
    .map((/** @type {Fields} */ mark) => ({ ...mark, type: "mark" }));
  return { more: found.more, events: [...marks, ...found.events].sort((a, b) => b.tick - a.tick) };
}

/** @param {import("../session.js").Session} session */
export function startEventList(session) {
  const list = byId("event-list");
  let limit = PAGE;
  const row = (/** @type {Fields} */ event) => h("button",
    { class: "row event", "data-tick": event.tick, "data-agent": event.agent, "aria-current": event.tick === session.tick && !session.running },
    h("time", { title: `tick ${event.tick}` }, time(event.tick / session.rate)),
    h("b", {}, event.agent ? session.nameOf(event.agent) : "world"), h("em", {}, spaced(event.type)),
    h("span", { class: "quiet" }, event.type === "mark" ? event.text : eventWords(event, session.nameOf)));
  // Rows must not move from under someone who is reading or about to choose one.
  const inUse = () => list.scrollTop > 0 || list.matches(":hover, :focus-within");
  let asked = 0;
  /** @type {Fields} */
  let found = { events: [] };
  const draw = () => render(list, found.events.map(row),
    !found.events.length && h("p", { class: "empty" }, found.problem ?? "No event matches."),
    found.more && limit < MAX_ROWS && h("button", { class: "row link", "data-older": "" }, "Older events"));
  const routine = new Routine(1000, () => {
    if (byId("events").hidden || !session.client.connected) return null;
    if (!inUse()) asked = session.lastTick;
    return [session.epoch, asked, session.timeline.marks.length, field("event-mine").checked && session.chosenId];
  }, async () => {
    found = await search(session, limit).catch((error) => ({ events: [], problem: error.message }));
    draw();
  });
  new Routine(200, () => (byId("events").hidden || session.running || !found.events.length ? null : [session.tick]), draw);
  byId("events").addEventListener("input", () => {
    limit = PAGE;
    list.scrollTop = 0;
    routine.hurry();
  });
  onClick(list, "tick", (tick) => session.goTo(Number(tick)));
  onClick(list, "older", () => {
    limit = Math.min(MAX_ROWS, 2 * limit);
    routine.hurry();
  });
}
