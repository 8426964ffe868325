// Pieces that the inspector's sections share.
import { h } from "../dom.js";
import { valueWords } from "../words.js";

/** @typedef {import("../../client/mirror.js").Fields} Fields */

/** A rule's place, without its folders. @param {string | undefined} rule as file:line */
export function where(rule) {
  return Boolean(rule) && h("span", { class: "where", title: rule }, rule?.split("/").pop());
}

/** A table of named values. @param {Fields} values @param {(id: number) => string} nameOf */
export function facts(values, nameOf) {
  return h("dl", { class: "facts" }, Object.entries(values).map(([key, value]) => {
    const words = valueWords(value, key, nameOf);
    return h("div", { class: key.length + words.length > 27 ? "wide" : null }, h("dt", {}, key), h("dd", {}, words));
  }));
}

/** A script's lines, with one marked as running. @param {string[]} lines @param {number} [current] */
export function steps(lines, current) {
  return h("ol", { class: "steps" }, lines.map((text, i) => h("li", { "aria-current": i === current }, text)));
}
