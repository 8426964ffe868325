// The searchable list of past events and marks. Choosing one jumps to its moment.
import { byId, field, h, onClick, render } from "../dom.js";
import { Routine } from "../routine.js";
import { eventWords, matches, spaced, time } from "../words.js";

/** @typedef {import("../../client/mirror.js").Fields} Fields */
/** @typedef {import("../session.js").Session} Session */
/** @typedef {{events: Fields[], cursor?: number, oldest: number, more: boolean}} Page */

const PAGE = 100;
const MAX_ROWS = 2000;
const SEARCH_PAGE = 2000;
const SEARCH_PAGES = 10; // in one go, after which the list says how far back it has looked

/** The four parts of a row. @param {Session} session @param {Fields} event */
function rowWords({ rate, nameOf }, event) {
  return [time(event.tick / rate), event.agent ? nameOf(event.agent) : "world", spaced(event.type),
    event.type === "mark" ? event.text : eventWords(event, nameOf)];
}

/** Words are matched here and not by the server, since only the page knows what its rows say.
 * @param {Session} session @param {Page} [before] the page that this one follows @returns {Promise<Page>} */
async function search(session, before) {
  const text = field("event-search").value.trim(), type = field("event-type").value;
  const id = (field("event-mine").checked && session.chosenId) || null;
  const wanted = (/** @type {Fields} */ event) => matches(rowWords(session, event).join(" "), text);
  /** @type {Page} */
  const page = { events: [], cursor: before?.cursor, oldest: 0, more: type !== "marks" };
  for (let asked = 0; page.more && asked < SEARCH_PAGES && page.events.length < PAGE; asked++) {
    const found = await session.client.call("events", { id, types: type ? [type] : null, newest: true, cursor: page.cursor, limit: text ? SEARCH_PAGE : PAGE });
    for (const event of found.events) rowWords(session, event); // notes the names that it lacks
    await session.names.fetch();
    page.events.push(...found.events.filter(wanted));
    Object.assign(page, { cursor: found.cursor, more: found.more, oldest: found.more ? found.events.at(-1).tick : 0 });
  }
  /** @type {Fields[]} */
  const marks = type && type !== "marks" ? [] : session.timeline.marks.map((/** @type {Fields} */ mark) => ({ ...mark, type: "mark" }));
  const due = marks.filter((mark) => mark.tick >= page.oldest && mark.tick < (before?.oldest ?? Infinity) && (!id || mark.agent === id));
  page.events = [...due.filter(wanted), ...page.events].sort((a, b) => b.tick - a.tick);
  return page;
}

/** @param {Session} session @param {Fields} event @param {number} index */
function row(session, event, index) {
  const [when, who, type, words] = rowWords(session, event);
  return h("div", { class: "event" },
    h("button", { class: "row", "data-tick": event.tick, "data-agent": event.agent, "aria-current": event.tick === session.tick && !session.running },
      h("time", { title: `tick ${event.tick}` }, when), h("b", {}, who), h("em", {}, type), h("span", { class: "quiet" }, words)),
    event.type === "mark" && h("button", { class: "link live-only", "data-unmark": index }, "Delete"));
}

/** @param {Session} session */
export function startEventList(session) {
  const list = byId("event-list");
  /** @type {Page} */
  let found = { events: [], oldest: 0, more: false };
  let asked = 0, dropped = 0, older = false, problem = "";
  const draw = () => render(list,
    dropped > 0 && h("button", { class: "row link", "data-newest": "" }, `${dropped} newer events are not shown: back to the newest`),
    found.events.map((event, i) => row(session, event, i)),
    !found.events.length && h("p", { class: "empty" }, problem || (found.more ? "No recent event matches." : "No event matches.")),
    found.more && h("button", { class: "row link", "data-older": "" }, `This goes back to ${time(found.oldest / session.rate)}: show older events`));
  // Rows must not move from under someone who is reading or about to choose one.
  const inUse = () => list.scrollTop > 0 || list.matches(":hover, :focus-within");
  const routine = new Routine(1000, () => {
    if (byId("events").hidden || !session.client.connected) return null;
    if (!inUse()) asked = session.lastTick;
    return [session.epoch, asked, session.timeline.marks.length, field("event-mine").checked && session.chosenId];
  }, async () => {
    const before = older ? found : undefined;
    older = false;
    problem = "";
    const page = await search(session, before).catch((error) => {
      problem = error.message;
      return { events: [], oldest: 0, more: false };
    });
    const events = [...before?.events ?? [], ...page.events], extra = Math.max(0, events.length - Math.max(MAX_ROWS, page.events.length));
    dropped = (before ? dropped : 0) + extra;
    found = { ...page, events: events.slice(extra) };
    draw();
  });
  new Routine(200, () => (byId("events").hidden || session.running || !found.events.length ? null : [session.tick]), draw);
  const restart = () => {
    list.scrollTop = 0;
    routine.hurry();
  };
  byId("events").addEventListener("input", restart);
  onClick(list, "newest", restart);
  onClick(list, "tick", (tick) => session.goTo(Number(tick)));
  onClick(list, "older", () => {
    older = true;
    routine.hurry();
  });
  onClick(list, "unmark", async (index) => {
    const { tick, text } = found.events[Number(index)];
    if (await session.command("unmark", { tick, text })) session.refresh.hurry();
  });
}
