// The places that an agent has weighed. The map shows each candidate.
import { h } from "../dom.js";
import { number, spaced, valueWords } from "../words.js";

/** @typedef {import("../../client/mirror.js").Fields} Fields */

/** @param {Fields[]} spots @param {(id: number) => string} nameOf */
export function drawSpots(spots, nameOf) {
  return spots.map(({ name, at, candidates = [] }) => {
    /** @type {number[]} */
    const scores = candidates.filter((/** @type {Fields} */ one) => typeof one.score === "number" && !one.ruled_out).map((/** @type {Fields} */ one) => one.score);
    const range = scores.length ? `, scoring from ${number(Math.min(...scores))} to ${number(Math.max(...scores))}` : "";
    return h("p", {}, h("b", {}, spaced(name)), at ? ` at ${valueWords(at, "at", nameOf)}` : " none",
      h("span", { class: "quiet" }, `: ${scores.length} of ${candidates.length} candidates stand${range}`));
  });
}
