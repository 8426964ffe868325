// A planner: the plan with its costs, and the goals by relevance.
import { h, meter } from "../dom.js";
import { number, spaced } from "../words.js";

/** @typedef {import("../../client/mirror.js").Fields} Fields */

/** @param {Fields[]} items @param {string} name */
const named = (items, name) => items.find((item) => item.name === name) ?? {};

/** @param {Fields} atoms */
const atomWords = (atoms = {}) => Object.entries(atoms).map((pair) => pair.join(" = ")).join(", ") || "nothing";

/** @param {Fields} planner @param {Fields} live */
function plan(planner, live) {
  if (!live.goal) return [h("p", { class: "quiet" }, "It has no plan."), h("ol", { class: "plan" })];
  return [
    h("p", {}, "Plan for ", h("b", {}, live.goal), h("span", { class: "quiet" }, `, costing ${number(live.cost)} in all`)),
    h("ol", { class: "plan" }, live.plan.map((/** @type {Fields} */ { name, cost }, /** @type {number} */ i) => {
      const { needs, gives, does = [], file, line } = named(planner.actions, name);
      const title = `needs ${atomWords(needs)}\ngives ${atomWords(gives)}\n${does.join("\n")}\n${file}:${line}`;
      return h("li", { class: i < live.step ? "done" : null, "aria-current": i === live.step, title },
        `${i < live.step ? "✓" : `${i + 1}.`} ${name}`, h("small", {}, `cost ${number(cost)}`));
    })),
  ];
}

/** @param {Fields} planner as `world` describes it @param {Fields} live as `inspect` gives it */
export function drawPlanner(planner, live) {
  /** @type {Fields[]} */
  const goals = live.goals;
  const most = Math.max(1e-6, ...goals.map((goal) => goal.relevance));
  const idle = goals.filter((goal) => goal.status === "irrelevant");
  const tip = (/** @type {string} */ name) => {
    const { when, relevance, wants, file, line } = named(planner.goals, name);
    return `${when ? `when ${when}\n` : ""}relevance ${relevance}\nwants ${atomWords(wants)}\n${file}:${line}`;
  };
  return [
    ...plan(planner, live),
    h("div", { class: "legend" }, "Goals as it last weighed them"),
    h("div", { class: "goals" }, goals.filter((goal) => !idle.includes(goal)).map(({ name, relevance, status }) =>
      h("div", { class: `gauge ${status}`, title: tip(name) },
        h("span", {}, name), meter(relevance / most), h("span", {}, `${number(relevance)} ${spaced(status)}`)))),
    idle.length > 0 && h("p", { class: "quiet" }, "Not relevant: ", idle.map(({ name }) => h("span", { class: "chip", title: tip(name) }, name))),
  ];
}
