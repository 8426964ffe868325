// The box in which a mark is written.
import { byId, field } from "../dom.js";
import { time } from "../words.js";

const MAX_BYTES = 1024; // the protocol's limit for any text
const WARN_BYTES = 100;

/** @param {import("../session.js").Session} session */
export function takeMarks(session) {
  const input = field("mark-text"), button = field("mark-save");
  // The moment is when they reached for the box, and it stays while the box holds any words.
  let moment = { tick: 0, id: /** @type {number | undefined} */ (undefined) };
  let saving = false;
  const words = () => input.value.trim();
  const show = () => {
    const left = MAX_BYTES - new TextEncoder().encode(words()).length;
    const pinned = input.value || document.activeElement === input;
    button.textContent = left < 0 ? `${-left} bytes too long` : left < WARN_BYTES ? `Mark (${left} bytes left)`
      : pinned ? `Mark ${time(moment.tick / session.rate)}` : "Mark";
    button.disabled = saving || !words() || left < 0;
  };
  const pin = () => { moment = { tick: session.tick, id: session.chosen?.id }; };
  input.onfocus = () => {
    if (!input.value) pin();
    show();
  };
  input.oninput = input.onblur = show;
  session.on("restart", pin);
  byId("mark").onsubmit = async (event) => {
    event.preventDefault();
    if (button.disabled) return;
    const text = words();
    const known = session.timeline.marks.some((/** @type {{tick: number, text: string}} */ mark) => mark.tick === moment.tick && mark.text === text);
    saving = true;
    show();
    if (known || await session.command("mark", { text, ...moment })) {
      await session.fetchTimeline().catch(() => {});
      input.value = "";
      byId("map").focus();
    }
    saving = false;
    show();
  };
  show();
}
