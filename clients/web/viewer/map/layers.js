// The switches for the map's layers, each beside a sample of how it is drawn.
import { byId, h, render, svg } from "../dom.js";
import { recall, remember } from "../stored.js";
import { INK } from "../theme.js";

const RING = "M8 7a5 5 0 1 0 10 0a5 5 0 1 0-10 0";
const LINE = "M1 7h24";

/** Each layer's key, name, colour, sample path and dashes. @type {Record<string, string[][]>} */
const GROUPS = {
  Minds: [
    ["cones", "Vision cones", INK.accent, "M3 7L22 1Q25 7 22 13z"],
    ["sight", "Sight lines, ? and !", INK.bad, LINE],
    ["beliefs", "Believed positions", INK.accent, RING, "3 2"],
    ["paths", "Paths", INK.accent, LINE, "7 4"],
    ["spots", "Spots, by score", "#faeb5a", "M4 7a2 2 0 1 0 4 0a2 2 0 1 0-4 0M15 7a4 4 0 1 0 8 0a4 4 0 1 0-8 0"],
    ["search", "Where it may search", "#ff9ad5", "M3 2h10v10H3zM13 2h10v10H13z"],
    ["squads", "Squad links", INK.good, LINE, "9 3 2 3"],
    ["director", "Director's zones", INK.violet, "M3 2h20v10H3z", "5 3"],
    ["labels", "What each is doing", INK.text, "M4 5h18M4 9h11"],
    ["chosen_only", "Chosen agent only", INK.text, RING, "5 3"],
  ],
  Events: [
    ["noise", "Noise rings", "#ffe08a", RING],
    ["speech", "Speech and calls", INK.text, "M3 2h20v7H14l-2 4-1-4H3z"],
    ["combat", "Shots and hits", "#fff3c4", "M1 11L25 3"],
  ],
  Level: [
    ["light", "Light and dark", "#ffe2a8", RING, "1 2"],
    ["smoke", "Smoke", "#c3ccd9", "M3 2h20v10H3z", "2 3"],
    ["links", "Jumps, drops, ladders", "#5fe0cf", "M2 12Q13-6 24 12", "4 3"],
    ["cover", "Cover points", INK.good, "M8 10l5-6 5 6"],
    ["markup", "Zones, routes, places", INK.quiet, LINE, "1.5 4"],
    ["overlay", "Second session", "#ffffff", "M8 2h10v10H8z", "3 2"],
  ],
};
const OFF_AT_FIRST = ["chosen_only", "cover", "markup"];

/** Returns the set of layers that are on, and keeps it so. @param {() => void} onChange */
export function layerSwitches(onChange) {
  const keys = Object.values(GROUPS).flat().map(([key]) => key);
  const on = new Set(keys.filter((key) => (recall("localStorage", `layers.${key}`) ?? String(!OFF_AT_FIRST.includes(key))) === "true"));
  render(byId("layers"), Object.entries(GROUPS).map(([title, layers]) => [
    h("h3", {}, title),
    ...layers.map(([key, name, colour, d, dashes]) => h("label", {},
      h("input", { type: "checkbox", name: key, checked: on.has(key) ? "" : null }),
      svg("svg", { "aria-hidden": true }, svg("path", { d, stroke: colour, "stroke-dasharray": dashes })), name)),
  ]));
  byId("layers").addEventListener("change", (event) => {
    const { name, checked } = /** @type {HTMLInputElement} */ (event.target);
    on[checked ? "add" : "delete"](name);
    remember("localStorage", `layers.${name}`, String(checked));
    onChange();
  });
  return on;
}
