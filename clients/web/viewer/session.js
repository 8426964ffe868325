// What the page is looking at: the connection, the moment shown and the chosen agent.
import { Emitter } from "../client/emitter.js";
import { Mirror } from "../client/index.js";
import { Names } from "./names.js";
import { Overlay } from "./overlay.js";
import { Recent } from "./recent.js";
import { Routine } from "./routine.js";
import { clamp, readMoment, time } from "./words.js";
import { World } from "./world.js";

/** @typedef {import("../client/mirror.js").Fields} Fields */

const TOPICS = ["poses", "percepts", "decisions", "events", "director", "paths"];
const CROWD = 1000; // above this many agents, frames are asked for less often
const CROWD_FRAMES_PER_SECOND = 10;
const SILENCE_MS = 4000;

/**
 * A `problem` passes, and a `refusal` stays until it is dismissed. `restart` gives the last run's file, if it had one.
 * @extends {Emitter<{world: World, choice: number, problem: string, refusal: string, silence: boolean, restart: string, halted: number}>}
 */
export class Session extends Emitter {
  /** @type {World | null} */ world = null;
  /** A moment of a live run that this page alone has gone back to. @type {Mirror | null} */
  past = null;
  /** @type {Fields} */ timeline = { first_tick: 0, last_tick: 0, marks: [] };
  /** @type {Fields} */ stats = {};
  /** Rises when every answer so far may be stale: on a reconnection or a reload. */
  epoch = 0;
  /** Rises whenever there is something new to draw. */
  version = 0;
  chosenId = 0;
  /** The last answer of `inspect` about the chosen agent. @type {Fields | null} */
  inspected = null;
  serverPaused = false;
  /** Event types to pause on, and whether only the chosen agent's count. */
  until = { types: /** @type {string[]} */ ([]), mine: false };

  /** @type {number | null} */ #wantedTick = null;
  /** The fractional tick, while the past is being played. @type {number | null} */
  #playhead = null;
  #every = 1;
  /** How fast this page plays the past of a live run. */
  #pastSpeed = 1;
  #statsAt = 0;
  #linkChanges = 0;
  #worlds = 0;
  /** Whether the server has been told to pause on something. */
  #pausing = false;

  /** @param {import("../client/index.js").Client} client */
  constructor(client) {
    super();
    this.client = client;
    this.recent = new Recent(this);
    this.names = new Names(this);
    this.overlay = new Overlay(this);
    client.on("connected", (rejoined) => this.#onConnected(rejoined));
    client.on("frame", (frame) => this.#onFrame(frame));
    client.on("notification", ({ name, fields }) => {
      if (name === "clock") this.serverPaused = fields.paused;
      if (name === "reload" && fields.ok) this.epoch++; // while paused, no frame says so
    });
    const online = (/** @type {unknown[]} */ ...parts) => (client.connected ? [this.epoch, ...parts] : null);
    const often = () => online(Math.floor(performance.now() / 500));
    new Routine(500, often, () => this.#fetchStats());
    this.refresh = new Routine(500, often, () => this.fetchTimeline());
    new Routine(0, () => online(this.#outdatedBy), () => this.#fetchWorld());
    // Clients add and close links while the game runs.
    client.events.on("link_changed", () => this.#linkChanges++);
    new Routine(200, () => (this.world && (this.#linkChanges || this.timeline.event_types?.includes("link_changed"))
      ? online(this.#linkChanges, this.#worlds, this.past?.tick, this.replay && !this.running && this.tick) : null), () => this.#fetchLinks());
    this.travel = new Routine(0, () => (this.#wantedTick === null ? null : online(this.#wantedTick)), () => this.#travel());
    // The server keeps this for as long as the connection lasts, whatever the page is showing.
    new Routine(0, () => (this.until.types.length || this.#pausing ? online(this.until.types, this.#untilAgent) : null), () => this.#sendUntil());
  }

  get mirror() { return this.past ?? this.client.mirror; }
  get tick() { return this.mirror.tick; }
  /** The tick shown, or the one on its way. */
  get aimedTick() { return this.#wantedTick ?? this.tick; }
  /** The fractional tick to draw. */
  get drawTick() { return this.past?.tick ?? this.client.mirror.clock.tick; }
  get lastTick() { return Math.max(this.timeline.last_tick, this.client.mirror.tick); }
  /** @returns {number} */ get rate() { return this.world?.fields.rate ?? this.client.hello.rate ?? 30; }
  /** @returns {boolean} */ get replay() { return this.client.hello.replay ?? false; }
  /** @returns {boolean} */ get lockstep() { return this.client.hello.lockstep ?? false; }
  get running() { return this.past ? this.#playhead !== null : !this.serverPaused && !this.lockstep; }
  get crowded() { return this.stats.agents > CROWD; }
  get speed() { return this.past ? this.#pastSpeed : this.client.speed; }
  get #untilAgent() { return (this.until.mine && this.chosenId) || null; }
  get chosen() { return this.mirror.agents.get(this.chosenId); }

  /** The tick of the first reload that the past being shown has not reached. @returns {number | undefined} */
  get #outdatedBy() {
    return this.past ? this.timeline.worlds?.find((/** @type {Fields} */ { tick }) => tick > this.tick)?.tick : undefined;
  }

  /** @param {number} id */
  nameOf = (id) => this.names.of(id);

  /** @param {number} id 0 for nobody */
  choose(id) {
    this.chosenId = id;
    this.version++;
    this.inspected = null;
    this.emit("choice", id);
  }

  /** A call that the user asked for: if it fails, they are told. @param {string} method @param {Fields} [args] */
  async command(method, args) {
    try {
      return await this.client.call(method, args);
    } catch (error) {
      this.emit("problem", `Cannot ${method}: ${/** @type {Error} */ (error).message}`);
      return null;
    }
  }

  /** Shows a tick, and stays there. A replay moves for every client; a live run goes on. @param {number} tick */
  goTo(tick) {
    this.#playhead = null;
    if (this.replay && this.running) this.pause();
    this.#wantedTick = clamp(Math.round(tick), this.timeline.first_tick, this.lastTick);
    this.travel.hurry();
  }

  /** Goes to a tick or a time that was typed or linked to, or else says why not. @param {string} text */
  goToTyped(text) {
    const tick = readMoment(text, this.rate), first = this.timeline.first_tick, last = this.lastTick;
    const both = (/** @type {number} */ end) => `tick ${end} (${time(end / this.rate)})`;
    if (tick >= first && tick <= last) this.goTo(tick);
    else if (Number.isNaN(tick)) this.emit("refusal", `“${text}” is neither a tick nor a time such as 0:36 or 36s`);
    else this.emit("refusal", `This run has no ${both(tick)}: it goes from ${both(first)} to ${both(last)}`);
    return tick >= first && tick <= last;
  }

  /** In the past of a live run, the speed is this page's alone. @param {number} factor */
  setSpeed(factor) {
    if (this.past) this.#pastSpeed = factor;
    else this.command("speed", { factor });
  }

  goLive() {
    if (this.past) this.recent.invalidate();
    this.past = this.#wantedTick = this.#playhead = null;
    this.version++;
  }

  /** @param {number} ticks negative to go back */
  step(ticks) {
    const tick = this.aimedTick + ticks;
    if (this.replay || ticks < 0 || (this.past && tick < this.lastTick)) this.goTo(tick);
    else if (this.past) this.goLive();
    else {
      if (this.running) this.pause();
      this.command("step", { ticks });
    }
  }

  /** An input waits for a tick, so a paused game is given one. */
  applyInputs() {
    if (!this.running && !this.lockstep) this.step(1);
  }

  pause() {
    if (this.past) this.#playhead = null;
    else this.command("pause");
  }

  resume() {
    if (this.past) {
      this.#playhead = this.tick;
      return;
    }
    if (this.replay && this.tick >= this.lastTick) this.command("seek", { tick: this.timeline.first_tick });
    this.command("resume");
  }

  async #sendUntil() {
    this.#pausing = this.until.types.length > 0;
    await this.command("pause_on", { until: this.until.types, agent: this.#untilAgent });
  }

  /** Plays the past on. @param {number} seconds since the last call */
  advance(seconds) {
    if (this.#playhead === null) return;
    this.#playhead += seconds * this.rate * this.#pastSpeed;
    if (this.#playhead >= this.lastTick) this.goLive();
    else if (Math.floor(this.#playhead) !== this.tick) this.#wantedTick = Math.floor(this.#playhead);
  }

  /** @param {boolean} rejoined */
  #onConnected(rejoined) {
    if (!rejoined) {
      this.#noteRestart({ ...this.stats }, this.#statsAt);
      this.goLive();
      this.names.clear();
      this.timeline = { first_tick: 0, last_tick: 0, marks: [] };
    }
    this.epoch++;
    this.serverPaused = this.client.hello.paused;
    this.client.notify("subscribe", { topics: TOPICS, every: this.#every });
  }

  /** A server that began after the last was heard from is another run. @param {Fields} before its last stats @param {number} heardAt */
  async #noteRestart(before, heardAt) {
    const now = heardAt && await this.client.call("stats").catch(() => null);
    if (now && now.uptime < (performance.now() - heardAt) / 1000) this.emit("restart", before.recording ?? "");
  }

  /** @param {Fields} frame */
  #onFrame(frame) {
    if (frame.reloaded) this.epoch++;
    if (this.past) return;
    this.version++;
    if (frame.full) this.recent.invalidate();
    this.recent.add(frame.events ?? []);
  }

  async #fetchWorld() {
    const fields = await this.client.call("world", { tick: this.#outdatedBy && this.tick });
    await Promise.all([this.#fetchStats(), this.fetchTimeline()]);
    const present = new Set([...this.mirror.agents.values()].map((agent) => agent.kind));
    this.world = new World(fields, [...present]);
    this.#worlds++;
    this.version++;
    this.emit("world", this.world);
  }

  async #fetchLinks() {
    const { links } = await this.client.call("links", { tick: this.past?.tick });
    if (this.world) this.world.links = links;
    this.version++;
  }

  async #fetchStats() {
    // A cut cable or a frozen server closes no socket.
    const watchdog = setTimeout(() => this.emit("silence", true), SILENCE_MS);
    this.stats = await this.client.call("stats").finally(() => {
      clearTimeout(watchdog);
      this.emit("silence", false);
    });
    this.#statsAt = performance.now();
    this.client.speed = this.stats.speed;
    this.serverPaused = this.stats.paused;
    const thinned = this.crowded && !this.serverPaused && !this.lockstep;
    const every = thinned ? Math.ceil(this.rate * this.stats.speed / CROWD_FRAMES_PER_SECOND) : 1;
    if (every !== this.#every) this.client.notify("subscribe", { topics: TOPICS, every: this.#every = every });
  }

  async fetchTimeline() {
    this.timeline = await this.client.call("timeline");
  }

  async #travel() {
    await this.#haltAtAwaitedEvent();
    const tick = this.#wantedTick;
    if (tick === null) return;
    const frame = await this.command(this.replay ? "seek" : "frame_at", { tick });
    if (this.#wantedTick === null) return; // gone back to live meanwhile
    if (this.#wantedTick === tick) this.#wantedTick = null;
    if (!frame) this.#playhead = null;
    if (!frame || this.replay) return;
    this.past ??= new Mirror();
    this.past.apply(frame);
    this.recent.invalidate();
    this.version++;
  }

  /** "Pause on" holds for the past that this page plays, too. */
  async #haltAtAwaitedEvent() {
    if (this.#playhead === null || !this.until.types.length) return;
    const stretch = { from: this.tick + 1, to: this.#wantedTick };
    const [event] = (await this.client.call("events", { ...stretch, types: this.until.types, id: this.#untilAgent, limit: 1 })).events;
    if (!event || this.#playhead === null) return;
    this.#playhead = null;
    this.#wantedTick = event.tick;
    this.emit("halted", event.tick);
  }
}
