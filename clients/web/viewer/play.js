// Playing a body with keyboard and mouse. Its controls are its kind's abilities.
import { byId, h, isForControl, meter, onClick, render } from "./dom.js";
import { bearing } from "./map/pen.js";
import { ARROWS } from "./map/view.js";
import { Routine } from "./routine.js";
import { INK } from "./theme.js";
import { spaced } from "./words.js";

/** @typedef {import("../client/mirror.js").Fields} Fields */

/** By position on the keyboard, whatever its layout. @type {Record<string, number[]>} */
const DIRECTIONS = { ...ARROWS, KeyA: [-1, 0], KeyD: [1, 0], KeyW: [0, -1], KeyS: [0, 1] };
const GAIT_KEYS = ["ShiftLeft", "ShiftRight", "Space"];
const CLICK_ABILITIES = ["shoot", "strike"];
const CLOSE_SCALE = 24;

export class Play {
  /** The body being played, or 0. */
  id = 0;
  /** Whether it was spawned for this, and so goes afterwards. */
  #spawned = false;
  /** @type {Set<string>} */ #held = new Set();

  /** @param {import("./session.js").Session} session @param {import("./map/view.js").MapView} map */
  constructor(session, map) {
    this.session = session;
    this.map = map;
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => {
      this.#held.clear();
      this.#steer(); // a hidden page runs no routines
    });
    onClick(byId("hud"), "ability", (name) => {
      this.#act(name);
      map.canvas.focus();
    });
    session.client.mirror.on("removed", ({ id }) => id === this.id && this.#release());
    new Routine(30, () => (this.#body && session.client.connected ? [session.epoch, JSON.stringify(this.#movement())] : null), () => this.#steer());
    new Routine(200, () => (this.#body ? [this.id, session.tick, this.#gait] : null), () => this.#showHud());
  }

  get #body() {
    return this.session.client.mirror.agents.get(this.id);
  }

  get #kind() {
    return this.#body && this.session.world?.kindOf(this.#body);
  }

  /** @returns {Fields[]} */
  get #abilities() {
    return this.#kind?.abilities ?? [];
  }

  get #clickAbility() {
    return CLICK_ABILITIES.find((name) => this.#abilities.some((ability) => ability.name === name));
  }

  get #gait() {
    if (this.#held.has("Space") || this.#body?.tags.includes("crouching")) return "sneak";
    return this.#held.has("ShiftLeft") || this.#held.has("ShiftRight") ? "run" : "walk";
  }

  /** @param {number} id @param {boolean} spawned */
  take(id, spawned) {
    const { session, map } = this;
    this.stop();
    this.id = id;
    this.#spawned = spawned;
    session.goLive();
    session.choose(id);
    if (!session.running && !session.lockstep) session.resume();
    map.tool = (at) => this.#clickAbility && this.#act(this.#clickAbility, at);
    map.follow(true);
    map.zoom(Math.max(1, CLOSE_SCALE / map.camera.scale));
    map.canvas.focus();
    byId("play").textContent = "Stop playing";
    document.body.classList.add("playing");
  }

  stop() {
    if (!this.id) return;
    this.#held.clear();
    this.#steer();
    if (this.#spawned) this.session.client.notify("despawn", { id: this.id });
    this.#release();
  }

  #release() {
    this.id = 0;
    this.map.tool = null;
    byId("hud").hidden = true;
    byId("play").textContent = "Play";
    document.body.classList.remove("playing");
  }

  /** Returns whether the key was one of the player's. @param {KeyboardEvent} event */
  press(event) {
    if (!this.id || isForControl(event)) return false;
    const ability = this.#abilities.find(({ key }) => key?.toLowerCase() === event.key.toLowerCase());
    if (event.code in DIRECTIONS || GAIT_KEYS.includes(event.code)) this.#held.add(event.code);
    else if (!ability) return false;
    else if (!event.repeat) this.#act(ability.name);
    return true;
  }

  /** Where the pointer is, or else a point ahead of the body. */
  #aim() {
    const { pointer } = this.map;
    const { at: [x, y, z], facing } = this.#body ?? { at: [0, 0, 0], facing: 0 };
    const turn = facing * Math.PI / 180;
    return pointer ? this.map.floorPoint(pointer[0], pointer[1]) : [x + 8 * Math.cos(turn), y + 8 * Math.sin(turn), z];
  }

  /** @param {string} ability */
  #act(ability, at = this.#aim()) {
    const pointed = this.map.hovered?.id;
    this.session.command("act", { id: this.id, ability, at, target: pointed === this.id ? null : pointed });
  }

  #movement() {
    const [x, y] = [0, 1].map((axis) => Math.sign([...this.#held].reduce((sum, code) => sum + (DIRECTIONS[code]?.[axis] ?? 0), 0)));
    const speed = (this.#kind?.body.speeds[this.#gait] ?? 0) / (Math.hypot(x, y) || 1);
    const body = this.#body, { pointer, camera } = this.map;
    // A body that is busy, as in a locker, is not turned by the pointer.
    const turns = body && pointer && !body.action;
    const facing = turns ? 3 * Math.round(bearing(body.at, camera.toWorld(pointer[0], pointer[1])) / 3) : null;
    return { velocity: [x * speed, y * speed], gait: this.#gait, facing };
  }

  #steer() {
    if (this.#body?.alive) this.session.client.notify("move", { id: this.id, ...this.#movement() });
  }

  async #showHud() {
    const { weapons = {}, breath } = await this.session.client.call("inspect", { id: this.id });
    const body = this.#body, kind = this.#kind;
    if (!body || !kind) return;
    const hint = (/** @type {string} */ key, /** @type {string} */ words) => h("span", { class: "quiet" }, h("kbd", {}, key), ` ${words}`);
    byId("hud").hidden = false;
    render(byId("hud"),
      h("div", {}, meter(body.health / kind.body.health, INK.good), h("b", {}, body.alive ? `${Math.ceil(body.health)} health` : "You are dead"),
        h("span", {}, [this.#gait, ...body.tags].join(" · ")),
        Object.entries(weapons).filter(([, weapon]) => "ammo" in weapon).map(([name, { ammo }]) => h("span", {}, `${name} ${ammo}`)),
        breath?.left < 1 && h("span", {}, `breath ${Math.round(100 * breath.left)}%`)),
      h("div", {}, this.#abilities.map(({ name, key, doc }) =>
        h("button", { "data-ability": name, title: doc }, key && h("kbd", {}, key.toUpperCase()), ` ${spaced(name)}`))),
      h("div", { class: "hints" }, hint("WASD", "move"), hint("Shift", "run"), hint("Space", "sneak"),
        this.#clickAbility && hint("Click", this.#clickAbility), hint("Esc", "stop")));
  }
}
