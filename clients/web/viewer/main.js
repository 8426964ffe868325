// Starts the viewer: connects, builds its parts, and routes keys and frames to them.
import { Client } from "../client/index.js";
import { followAddress, takeToken } from "./address.js";
import { Banners } from "./banners.js";
import { byId, dialog, isForControl, isTyping, keepKeysForPage, onClick } from "./dom.js";
import { Inspector } from "./inspector/inspector.js";
import { startWhy } from "./inspector/why.js";
import { askForToken } from "./login.js";
import { ARROWS, MapView, ZOOM_STEP } from "./map/view.js";
import { Play } from "./play/play.js";
import { Roster } from "./roster.js";
import { runRoutines } from "./routine.js";
import { Session } from "./session.js";
import { startEventList } from "./timeline/events.js";
import { Lanes } from "./timeline/lanes.js";
import { takeMarks } from "./timeline/marks.js";
import { Transport } from "./timeline/transport.js";
import { Toolbar } from "./toolbar.js";

const token = takeToken();
const client = new Client(new URL("ws", location.href).href.replace(/^http/, "ws"), { token });
// Exported for the browser's console, the tests and the benchmark.
export const session = new Session(client);
export const map = new MapView(session);
const banners = new Banners(session);
const play = new Play(session, map, banners);
const toolbar = new Toolbar(session, map, play, banners);
const transport = new Transport(session);
const lanes = new Lanes(session);
const roster = new Roster(session);
new Inspector(session);
startWhy(session);
startEventList(session);
takeMarks(session);
followAddress(session);
askForToken(client, Boolean(token));
keepKeysForPage(map.canvas);

/** @param {string} name */
function showTab(name) {
  for (const button of document.querySelectorAll("[data-tab]")) {
    const tab = button.getAttribute("data-tab") ?? "";
    button.setAttribute("aria-pressed", String(tab === name));
    byId(tab).hidden = tab !== name;
  }
}

/** @type {Record<string, () => void>} */
const SHORTCUTS = {
  " ": () => transport.toggle(),
  ",": () => session.step(-1),
  ".": () => session.step(1),
  "<": () => session.step(-session.rate),
  ">": () => session.step(session.rate),
  "[": () => transport.changeSpeed(-1),
  "]": () => transport.changeSpeed(1),
  "+": () => map.zoom(ZOOM_STEP),
  "=": () => map.zoom(ZOOM_STEP),
  "-": () => map.zoom(1 / ZOOM_STEP),
  "0": () => map.fit(),
  "f": () => map.follow(!map.following),
  "3": () => map.toggleSpace(),
  "k": () => toolbar.showKey(),
  "pageup": () => map.storeys.move(1),
  "pagedown": () => map.storeys.move(-1),
  "l": () => session.goLive(),
  "n": () => roster.move(1),
  "p": () => roster.move(-1),
  "m": () => byId("mark-text").focus(),
  "?": () => dialog("keys").showModal(),
  "/": () => {
    showTab("events");
    byId("event-search").focus();
  },
};

/** What a key does where the focus is. @param {KeyboardEvent} event @returns {(() => void) | undefined} */
function shortcut({ key, shiftKey, target }) {
  const arrow = ARROWS[key];
  if (target === byId("lanes")) {
    if (arrow) return () => session.step((arrow[0] - arrow[1]) * (shiftKey ? session.rate : 1));
    if (key === "Home" || key === "End") return () => session.goTo(key === "Home" ? 0 : session.lastTick);
  }
  if (arrow && (target === map.canvas || target === document.body)) return () => map.pan(arrow);
  if (key === "Enter" && target === map.canvas) return () => map.click();
  return SHORTCUTS[key.toLowerCase()];
}

addEventListener("keydown", (event) => {
  if (document.querySelector("dialog[open]")) return;
  if (event.key === "Escape" && isTyping(event)) map.canvas.focus();
  else if (event.key === "Escape") toolbar.cancel();
  else if (play.press(event)) event.preventDefault();
  else if (!isForControl(event) && shortcut(event)) {
    event.preventDefault();
    shortcut(event)?.();
  }
});
onClick(byId("side"), "tab", showTab);
onClick(document.body, "agent", (id) => session.choose(Number(id)));
session.on("choice", () => map.reveal());

let drawnAt = performance.now();
requestAnimationFrame(function frame(now) {
  requestAnimationFrame(frame);
  const seconds = Math.min(0.25, Math.max(0, now - drawnAt) / 1000);
  drawnAt = now;
  client.poll();
  session.advance(seconds);
  runRoutines();
  map.draw(seconds);
  lanes.draw();
});
