// A behaviour tree with each node's status. It opens along the running branch, except where the
// user has folded or unfolded a node.
import { h } from "../dom.js";

/** @typedef {import("../../client/mirror.js").Fields} Fields */

/** @type {Record<string, string[]>} */
const STATUSES = { R: ["●", "running"], S: ["✓", "succeeded"], F: ["✗", "failed"], "-": ["·", "not run"] };

const LEAF_MARGIN_PIXELS = 30;

export class TreeDrawing {
  /** @type {Map<number, boolean>} */ #choices = new Map();
  #allOpen = false;

  /** @param {string} what a node's index, `all` or `running` @param {boolean} wasOpen */
  fold(what, wasOpen) {
    if (/^\d/.test(what)) {
      this.#choices.set(Number(what), !wasOpen);
      return;
    }
    this.#choices.clear();
    this.#allOpen = what === "all";
  }

  /** @param {Fields[]} nodes @param {string} letters @param {number} index @returns {Element} */
  #node(nodes, letters, index) {
    const { type, name, ports, children, conditions = {}, file, line } = nodes[index];
    const status = letters[index] ?? "-";
    const [sign, meaning] = STATUSES[status];
    const open = this.#choices.get(index) ?? (this.#allOpen || status === "R" || index === 0);
    const detail = [name && type, ports, ...Object.entries(conditions).map((pair) => pair.join(" "))].filter(Boolean).join(" ");
    const control = children.length ? { "data-fold": index, "aria-expanded": open } : {};
    return h("li", { "data-status": status },
      h(children.length ? "button" : "div", { class: "node", title: `${name ?? type} ${detail}\n${meaning}\n${file}:${line}`, ...control },
        h("span", { class: "fold", "aria-hidden": true }, children.length > 0 && (open ? "▾" : "▸")),
        h("span", { class: "sign", role: "img", "aria-label": meaning }, sign),
        h("span", {}, name ?? type), h("span", { class: "quiet" }, detail)),
      open && children.length > 0 && h("ul", {}, children.map((/** @type {number} */ child) => this.#node(nodes, letters, child))));
  }

  /** Scrolls to the running leaf, unless the user is looking elsewhere in the tree. @param {Element} root */
  keepInView(root) {
    const tree = root.querySelector(".tree");
    const leaf = tree && [...tree.querySelectorAll("[data-status=R] > .node")].at(-1);
    if (!tree || !leaf || this.#allOpen || this.#choices.size || tree.matches(":hover, :focus-within")) return;
    tree.scrollTop += leaf.getBoundingClientRect().bottom - tree.getBoundingClientRect().bottom + LEAF_MARGIN_PIXELS;
  }

  /** @param {Fields} tree as `world` describes it @param {Fields} live as `inspect` gives it */
  draw(tree, live) {
    const branch = tree.nodes.filter((/** @type {Fields} */ { name }, /** @type {number} */ i) => name && live.status[i] === "R");
    const trail = branch.map((/** @type {Fields} */ { name }) => name).join(" › ");
    return [
      h("div", { class: "trail", title: trail }, trail),
      h("div", { class: "legend" }, Object.values(STATUSES).map((words) => h("span", {}, words.join(" "))),
        h("span", { class: "spring" }),
        h("button", { class: "link", "data-fold": "all" }, "Unfold all"),
        h("button", { class: "link", "data-fold": "running" }, "Running only")),
      h("ul", { class: "tree" }, this.#node(tree.nodes, live.status, 0)),
    ];
  }
}
