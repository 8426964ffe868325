// Playing a body with keyboard and mouse. Its controls are its kind's abilities.
import { byId, isForControl, onClick } from "../dom.js";
import { bearing } from "../map/pen.js";
import { ARROWS } from "../map/view.js";
import { Routine } from "../routine.js";
import { showDeath, showHud } from "./hud.js";

/** @typedef {import("../../client/mirror.js").Fields} Fields */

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
  /** What it takes to play again. */
  #began = { kind: "", at: [0, 0, 0] };
  /** The event of its death, which may outlast the body. @type {Fields | null} */ #death = null;
  #starting = false;
  /** @type {Set<string>} */ #held = new Set();

  /** @param {import("../session.js").Session} session @param {import("../map/view.js").MapView} map @param {import("../banners.js").Banners} banners */
  constructor(session, map, banners) {
    this.session = session;
    this.map = map;
    this.banners = banners;
    const { client } = session;
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => {
      this.#held.clear();
      this.#steer(); // a hidden page runs no routines
    });
    onClick(byId("hud"), "ability", (name) => this.#act(name));
    onClick(byId("hud"), "again", () => this.start(this.#began.kind, this.#began.at));
    onClick(byId("hud"), "killer", (id) => this.#askWhy(Number(id)));
    client.events.on("death", (event) => { this.#death = event.agent === this.id ? event : this.#death; });
    // Events come after the mirror has changed, so a body that goes as it dies is judged after them.
    client.mirror.on("removed", ({ id }) => queueMicrotask(() => id === this.id && !this.#death && this.#release()));
    client.on("connected", (rejoined) => this.id && (rejoined ? this.#claim() : this.#release()));
    client.on("notification", ({ name, fields }) => {
      if (name !== "taken" || fields.from !== client.hello.client) return;
      banners.show("taken", `Another page has taken ${session.nameOf(fields.agent)}`, { bad: true, passing: false });
      this.#release();
    });
    new Routine(30, () => (this.#body && session.client.connected ? [session.epoch, JSON.stringify(this.#movement())] : null), () => this.#steer());
    new Routine(200, () => (this.#body || this.#death ? [this.id, session.version, this.#gait] : null), () => this.#showHud());
  }

  get active() {
    return this.id !== 0;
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

  /** Spawns a body and takes it. @param {string} kind @param {number[]} at */
  async start(kind, at) {
    if (this.#starting) return false;
    this.#starting = true;
    const result = await this.session.command("spawn", { kind, name: this.session.names.unused(kind), at, linger: true });
    this.#starting = false;
    if (!result) return false;
    this.take(result.id, true);
    this.#began = { kind, at };
    return true;
  }

  async #claim() {
    const { session, id } = this;
    const result = await session.command("play", { agent: id });
    if (result?.from) this.banners.show("taken", `You have taken ${session.nameOf(id)} from another page`);
    if (!result && this.id === id) this.#release();
  }

  /** Shows the killer's mind at the moment of the death. @param {number} killer */
  #askWhy(killer) {
    const tick = this.#death?.tick;
    this.stop();
    this.session.choose(killer);
    this.session.goTo(tick);
  }

  /** @param {number} id @param {boolean} spawned */
  take(id, spawned) {
    const { session, map } = this;
    this.stop();
    this.id = id;
    this.#spawned = spawned;
    this.#began = { kind: this.#body?.kind ?? "", at: [...this.#body?.at ?? []] };
    this.banners.hide("taken");
    this.#claim();
    map.anchorId = id;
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
    if (this.#spawned && this.#body) this.session.client.notify("despawn", { id: this.id });
    this.session.client.notify("play");
    this.#release();
  }

  #release() {
    this.id = this.map.anchorId = 0;
    this.#death = null;
    this.#held.clear();
    this.map.tool = null;
    byId("hud").hidden = true;
    byId("play").textContent = "Play";
    document.body.classList.remove("playing");
  }

  /** Returns whether the key was one of the player's. @param {KeyboardEvent} event */
  press(event) {
    if (!this.id || isForControl(event)) return false;
    if (this.#death) {
      if (event.key === "Enter") this.start(this.#began.kind, this.#began.at);
      return event.key === "Enter" || event.code in DIRECTIONS || GAIT_KEYS.includes(event.code);
    }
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
    return pointer ? this.map.floorPoint(pointer[0], pointer[1]).at : [x + 8 * Math.cos(turn), y + 8 * Math.sin(turn), z];
  }

  /** @param {string} ability */
  #act(ability, at = this.#aim()) {
    if (this.#death) return;
    const pointed = this.map.hovered?.id;
    this.session.command("act", { id: this.id, ability, at, target: pointed === this.id ? null : pointed });
  }

  #movement() {
    const [x, y] = this.map.turned([0, 1].map((axis) => Math.sign([...this.#held].reduce((sum, code) => sum + (DIRECTIONS[code]?.[axis] ?? 0), 0))));
    const speed = (this.#kind?.body.speeds[this.#gait] ?? 0) / (Math.hypot(x, y) || 1);
    const body = this.#body, { pointer } = this.map;
    // A body that is busy, as in a locker, is not turned by the pointer.
    const turns = body && pointer && !body.action;
    const facing = turns ? 3 * Math.round(bearing(body.at, this.map.toWorld(pointer[0], pointer[1])) / 3) : null;
    return { velocity: [x * speed, y * speed], gait: this.#gait, facing };
  }

  #steer() {
    if (this.#body?.alive) this.session.client.notify("move", { id: this.id, ...this.#movement() });
  }

  async #showHud() {
    const { session, id } = this;
    const inspected = this.#death ? {} : await session.client.call("inspect", { id });
    if (id !== this.id) return;
    if (this.#death) showDeath(session, this.#death);
    else if (this.#body) showHud(session, this.#body, inspected, { gait: this.#gait, click: this.#clickAbility });
  }
}
