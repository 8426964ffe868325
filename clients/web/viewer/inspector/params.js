// A kind's parameters, whose numbers are dragged to try a value in the running game.
import { h, onClick } from "../dom.js";
import { spaced } from "../words.js";

/** @typedef {import("../../client/mirror.js").Fields} Fields */
/** @typedef {import("../world.js").Kind} Kind */

const PIXELS_A_STEP = 4;
const MAX_AGENTS = 500; // that one click sets, which is well within a client's quota of inputs

/** A round step of about a fiftieth of the value. @param {number} value */
const stepFor = (value) => 10 ** Math.floor(Math.log10(Math.abs(value) || 1) - 0.7);
/** @param {number} value */
const tidy = (value) => Number(value.toPrecision(6));

export class Params {
  /** What has been sent for the chosen agent, until `inspect` shows it. @type {Map<string, number>} */
  #pending = new Map();
  /** The parameters that were tried on it. @type {Set<string>} */ #tried = new Set();
  /** @type {Fields} */ #board = {};

  /** @param {import("../session.js").Session} session @param {HTMLElement} root @param {() => void} redraw */
  constructor(session, root, redraw) {
    this.session = session;
    this.redraw = redraw;
    for (const signal of /** @type {const} */ (["choice", "world"])) {
      session.on(signal, () => {
        this.#pending.clear();
        this.#tried.clear();
      });
    }
    const nameAt = (/** @type {Event} */ event) => /** @type {Element} */ (event.target).getAttribute("data-param");
    root.addEventListener("pointerdown", (event) => this.#drag(nameAt(event), root, event));
    root.addEventListener("keydown", (event) => {
      const name = nameAt(event), way = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
      if (!name || !way) return;
      event.preventDefault();
      event.stopPropagation();
      this.#try(name, this.#value(name) + way * stepFor(this.#usual(name)));
    });
    onClick(root, "reset", (name) => this.#try(name, this.#usual(name)));
    onClick(root, "everyone", (name) => {
      for (const { id } of this.#fellows) session.client.notify("set", { id, values: { [name]: this.#value(name) } });
    });
  }

  get #fellows() {
    const { mirror, chosen } = this.session;
    return mirror.ofKind(chosen?.kind ?? "").filter(({ alive }) => alive);
  }

  /** @param {string} name @returns {number} */
  #usual(name) {
    const { world, chosen } = this.session;
    return tidy((chosen && world?.kindOf(chosen).params[name]?.value) ?? 0);
  }

  /** @param {string} name */
  #value(name) {
    return this.#pending.get(name) ?? tidy(this.#board[name] ?? 0);
  }

  /** @param {string | null} name @param {HTMLElement} root @param {PointerEvent} down */
  #drag(name, root, down) {
    if (!name || down.button) return;
    const start = this.#value(name), step = stepFor(this.#usual(name) || start);
    root.setPointerCapture(down.pointerId);
    root.onpointermove = ({ clientX }) => {
      const value = start + step * Math.round((clientX - down.clientX) / PIXELS_A_STEP);
      this.#try(name, start >= 0 ? Math.max(0, value) : value);
    };
    root.onlostpointercapture = () => { root.onpointermove = null; };
  }

  /** @param {string} name @param {number} value */
  #try(name, value) {
    if (tidy(value) === this.#value(name)) return;
    this.#pending.set(name, tidy(value));
    this.#tried.add(name);
    this.session.command("set", { id: this.session.chosenId, values: { [name]: tidy(value) } })
      .then((result) => result || this.#pending.delete(name));
    this.redraw();
  }

  /** How to make a trial last. @param {Kind} kind @param {string} name */
  #keeping(kind, name) {
    const value = this.#value(name), { file, line } = kind.params[name], count = this.#fellows.length;
    const own = file && !file.startsWith("builtin/");
    return h("div", { class: "keep" },
      h("p", {}, this.#pending.has(name) && !this.session.running ? "It takes effect with the next tick. " : "", `To keep it for every ${spaced(kind.name)}, run with`),
      h("code", {}, `--set kinds.${kind.name}.params.${name}=${value}`),
      h("p", {}, own ? `or write at ${file}:${line}` : "or write in the world's file"),
      h("code", {}, own ? `${name}: ${value}` : `kinds: {${kind.name}: {params: {${name}: ${value}}}}`),
      h("p", {}, h("button", { class: "link", "data-reset": name }, `Back to ${this.#usual(name)}`),
        count > 1 && count <= MAX_AGENTS && [" · ", h("button", { class: "link", "data-everyone": name }, `Try it on all ${count}`)]));
  }

  /** @param {Kind} kind @param {Fields} board the agent's blackboard @param {string[]} names */
  draw(kind, board, names) {
    this.#board = board;
    for (const [name, value] of this.#pending) if (tidy(board[name]) === value) this.#pending.delete(name);
    const live = !this.session.past && !this.session.replay;
    const value = (/** @type {string} */ name) => (live ? this.#value(name) : tidy(board[name]));
    return [
      h("dl", { class: "facts" }, names.map((name) => h("div", {}, h("dt", {}, name),
        h("dd", { class: value(name) === this.#usual(name) ? null : "tried" }, live
          ? h("span", { "data-param": name, tabindex: 0, role: "spinbutton", "aria-label": name, "aria-valuenow": value(name), title: "Drag sideways to try a value" }, value(name))
          : value(name))))),
      ...[...this.#tried].filter((name) => live && value(name) !== this.#usual(name)).map((name) => this.#keeping(kind, name)),
    ];
  }
}
