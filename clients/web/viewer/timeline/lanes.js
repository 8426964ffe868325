// The timeline's picture: a ruler with marks, the chosen agent's decisions, and the director's meters.
import { byId, field, prepareCanvas } from "../dom.js";
import { fill, line, stroke } from "../map/pen.js";
import { Routine } from "../routine.js";
import { INK, fade, font, tint } from "../theme.js";
import { clamp, shorten, spaced, time } from "../words.js";

/** @typedef {import("../../client/mirror.js").Fields} Fields */
/** @typedef {import("../map/pen.js").Pen} Pen */

const GUTTER = 104;
const RIGHT = 12;
const RULER = 20;
const LANE = 26;
const MARK_REACH_PIXELS = 8;
const SHORTEST_SECONDS = 20;
const STEPS_SECONDS = [1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 4 * 3600, 24 * 3600];

export class Lanes {
  #canvas = /** @type {HTMLCanvasElement} */ (byId("lanes"));
  #from = 0;
  #to = 1;
  #width = 1;
  #scrubbing = false;
  #drawn = "";
  #answers = 0;
  /** This session's, then the overlay's. @type {{decisions: Fields[], points: Fields[]}[]} */
  #histories = [];

  /** @param {import("../session.js").Session} session */
  constructor(session) {
    this.session = session;
    const coarse = (/** @type {number} */ tick) => Math.floor(tick / session.rate);
    const routine = new Routine(500, () => (session.world && session.client.connected
      ? [session.epoch, session.chosenId, coarse(this.#from), coarse(this.#to), session.lastTick] : null), () => this.#fetch());
    session.on("choice", () => {
      for (const history of this.#histories) history.decisions = [];
      routine.hurry();
    });
    new ResizeObserver(() => { this.#width = this.#canvas.clientWidth; }).observe(this.#canvas);
    this.#listen();
  }

  #listen() {
    const canvas = this.#canvas;
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#scrubbing = true;
      const mark = this.#markAt(event);
      this.session.goTo(mark?.tick ?? this.#tickAt(event.offsetX));
      if (mark?.agent) this.session.choose(mark.agent);
    };
    canvas.onpointermove = (event) => {
      if (this.#scrubbing) this.session.goTo(this.#tickAt(event.offsetX));
      canvas.title = this.#markAt(event)?.text ?? this.#wordsAt(this.#tickAt(event.offsetX), event.offsetY);
    };
    canvas.onlostpointercapture = () => { this.#scrubbing = false; };
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const span = /** @type {HTMLSelectElement} */ (byId("span"));
      span.selectedIndex = clamp(span.selectedIndex - Math.sign(event.deltaY), 0, span.length - 1);
    }, { passive: false });
  }

  async #fetch() {
    const { client, chosenId, mirror } = this.session;
    const stretch = { from: Math.floor(this.#from), to: Math.ceil(this.#to) };
    const directed = "threat" in mirror.director || this.#histories[0]?.points.length > 0;
    /** @type {(method: string, args: Fields) => Promise<Fields>} */
    const ask = (method, args) => client.call(method, { ...stretch, ...args }).catch(() => ({}));
    this.#histories = await Promise.all((client.hello.overlay ? [false, true] : [false]).map(async (overlay) => ({
      decisions: chosenId ? (await ask("decisions", { id: chosenId, overlay, newest: true, limit: 3000 })).decisions?.reverse() ?? [] : [],
      points: directed ? (await ask("meter", { overlay, limit: 600 })).points ?? [] : [],
    })));
    this.#answers++;
  }

  /** @param {number} tick */
  #x(tick) {
    return GUTTER + (tick - this.#from) / (this.#to - this.#from) * (this.#width - GUTTER - RIGHT);
  }

  /** @param {number} x */
  #tickAt(x) {
    return this.#from + clamp((x - GUTTER) / (this.#width - GUTTER - RIGHT), 0, 1) * (this.#to - this.#from);
  }

  /** @param {PointerEvent} event @returns {Fields | undefined} */
  #markAt({ offsetX, offsetY }) {
    return offsetY < RULER || offsetY > RULER + LANE ? undefined
      : this.#landmarks().findLast(({ tick }) => Math.abs(this.#x(tick) - offsetX) < MARK_REACH_PIXELS);
  }

  /** The ticks that a session has. @param {number} overlay 1 for the second */
  #extent(overlay) {
    const { session } = this, timeline = overlay ? session.overlay.timeline : session.timeline;
    return [timeline?.first_tick ?? 0, overlay ? timeline?.last_tick ?? -1 : session.lastTick];
  }

  /** @param {number} overlay 1 for the second session @returns {string} */
  #fileOf(overlay) {
    return (overlay ? this.session.overlay.timeline?.file : this.session.timeline.file) ?? "This run";
  }

  /** About the session whose lane is under the pointer. @param {number} tick @param {number} y */
  #wordsAt(tick, y) {
    const two = this.session.client.hello.overlay;
    const overlay = Number(two && Math.floor((y - RULER) / (LANE + 2)) === 2), [first, last] = this.#extent(overlay);
    const decision = this.#histories[overlay]?.decisions.findLast((other) => other.tick <= tick);
    const words = tick < first || tick > last ? ["outside this session"] : [decision?.doing, decision?.reason];
    return [two && this.#fileOf(overlay), time(tick / this.session.rate), ...words].filter(Boolean).join(" · ");
  }

  /** Marks and changes of world, in order. @returns {Fields[]} */
  #landmarks() {
    const { marks, worlds = [] } = this.session.timeline;
    const changes = worlds.filter((/** @type {Fields} */ { method }) => method !== "start")
      .map((/** @type {Fields} */ { tick, method, name }) => ({ tick, text: method === "reload" ? "reload" : `load ${name}`, change: true }));
    const { parting } = this.session.overlay;
    return [...marks, ...changes, ...(parting ? [{ ...parting, text: "they part", parting: true }] : [])].sort((a, b) => a.tick - b.tick);
  }

  /** Keeps the playhead in the stretch shown. That stays still under a dragging pointer. */
  #frame() {
    const { timeline: { first_tick: first }, lastTick: last, rate, aimedTick: tick, replay } = this.session;
    const span = Number(field("span").value) * rate;
    if (!span || span >= last - first) {
      this.#from = first;
      this.#to = Math.max(last, first + (replay ? 1 : span || SHORTEST_SECONDS * rate));
      return;
    }
    const inside = tick >= this.#from && tick <= this.#from + span;
    this.#from = clamp(inside ? this.#from : tick - span / 2, first, last - span);
    this.#to = this.#from + span;
  }

  draw() {
    const { session } = this;
    if (!this.#scrubbing) this.#frame();
    const state = [this.#from, this.#to, this.#width, this.#answers, session.aimedTick, session.lastTick, session.timeline.marks.length,
      session.overlay.parting?.tick, session.overlay.timeline?.last_tick, session.chosenId].join();
    if (state === this.#drawn) return;
    this.#drawn = state;
    /** @type {[string, (pen: Pen, top: number) => void][]} */
    const lanes = [["Marks", (pen, top) => this.#drawMarks(pen, top)]];
    const name = session.chosenId ? session.nameOf(session.chosenId) : "Decisions";
    for (let i = 0; i <= Number(session.client.hello.overlay ?? 0); i++) {
      lanes.push([session.client.hello.overlay ? this.#fileOf(i) : name, (pen, top) => this.#drawDecisions(pen, top, i)]);
    }
    /** @type {Fields[]} */
    const points = this.#histories.flatMap((history) => history.points);
    const stressed = points.some(({ stress }) => stress > 0);
    if (points.some(({ threat }) => threat > 0 || !stressed)) lanes.push(["Threat", (pen, top) => this.#drawMeter(pen, top, "threat")]);
    if (stressed) lanes.push(["Stress", (pen, top) => this.#drawMeter(pen, top, "stress")]);
    this.#paint(lanes);
    for (const [key, value] of Object.entries({ min: session.timeline.first_tick, max: session.lastTick, now: session.tick })) {
      this.#canvas.setAttribute(`aria-value${key}`, String(value));
    }
  }

  /** @param {[string, (pen: Pen, top: number) => void][]} lanes */
  #paint(lanes) {
    const height = RULER + lanes.length * (LANE + 2) + 4;
    this.#canvas.style.height = `${height}px`;
    const pen = prepareCanvas(this.#canvas, this.#width, height);
    pen.rect(0, 0, this.#width, height);
    fill(pen, INK.panel);
    pen.textBaseline = "middle";
    pen.font = font(11);
    this.#drawRuler(pen);
    lanes.forEach(([name, draw], i) => {
      const top = RULER + i * (LANE + 2);
      pen.fillStyle = INK.quiet;
      pen.fillText(shorten(name, 16), 10, top + LANE / 2);
      pen.save();
      pen.roundRect(GUTTER, top, this.#width - GUTTER - RIGHT, LANE, 4);
      pen.clip();
      fill(pen, INK.void);
      draw(pen, top);
      pen.restore();
    });
    const x = this.#x(this.session.aimedTick);
    line(pen, [x, RULER - 4], [x, height - 4]);
    stroke(pen, "#ffffff", 1.5);
    line(pen, [x - 5, RULER - 9], [x + 5, RULER - 9], [x, RULER - 2]);
    fill(pen, "#ffffff");
  }

  /** @param {Pen} pen */
  #drawRuler(pen) {
    const { rate } = this.session;
    const step = rate * (STEPS_SECONDS.find((seconds) => this.#x(this.#from + seconds * rate) - GUTTER >= 64) ?? (this.#to - this.#from) / rate);
    pen.fillStyle = INK.quiet;
    for (let tick = Math.ceil(this.#from / step) * step; tick <= this.#to; tick += step) {
      line(pen, [this.#x(tick), 4], [this.#x(tick), RULER - 2]);
      if (this.#x(tick) < this.#width - 40) pen.fillText(time(tick / rate, false), this.#x(tick) + 4, 9);
    }
    stroke(pen, INK.line);
  }

  /** Writes as much of some words as fits. @param {Pen} pen @param {string} text @param {number} left @param {number} right @param {number} top */
  #caption(pen, text, left, right, top) {
    pen.fillStyle = INK.text;
    if (right - left >= 26) pen.fillText(shorten(text, Math.floor((right - left - 4) / 5.8)), left + 4, top + LANE / 2);
  }

  /** @param {Pen} pen @param {number} top */
  #drawMarks(pen, top) {
    this.#landmarks().forEach(({ tick, text, change, parting }, i, all) => {
      const x = this.#x(tick), y = top + LANE / 2;
      if (change) pen.rect(x - 4, y - 4, 8, 8);
      else line(pen, [x, y - 7], [x + 6, y], [x, y + 7], [x - 6, y]);
      fill(pen, change ? INK.cool : parting ? INK.violet : INK.accent);
      this.#caption(pen, text, x + 6, all[i + 1] ? this.#x(all[i + 1].tick) - 6 : this.#width - RIGHT, top);
    });
  }

  /** @param {Pen} pen @param {number} top @param {number} overlay 1 for the second session */
  #drawDecisions(pen, top, overlay) {
    const decisions = this.#histories[overlay]?.decisions ?? [];
    const changes = decisions.filter((decision, i) => decision.doing !== decisions[i - 1]?.doing);
    changes.forEach(({ tick, doing }, i) => {
      if (!doing) return;
      const left = Math.max(GUTTER, this.#x(tick)), right = this.#x(Math.min(this.#to, changes[i + 1]?.tick ?? this.#extent(overlay)[1]));
      if (right < left) return;
      pen.rect(left, top, Math.max(0.6, right - left - 1), LANE);
      fill(pen, tint(doing));
      this.#caption(pen, spaced(doing), left, right, top);
    });
  }

  /** @param {Pen} pen @param {number} top @param {"threat" | "stress"} meter */
  #drawMeter(pen, top, meter) {
    this.#histories.forEach(({ points }, overlay) => {
      const plot = points.map(({ tick, [meter]: level = 0 }) => [this.#x(tick), top + LANE - 1 - level * (LANE - 3)]);
      if (!plot.length) return;
      // A point stands until the next one.
      plot.push([this.#x(this.#extent(overlay)[1]), plot[plot.length - 1][1]]);
      line(pen, [plot[0][0], top + LANE], ...plot, [plot[plot.length - 1][0], top + LANE]);
      fill(pen, fade(INK.bad, overlay ? 0 : 0.3));
      line(pen, ...plot);
      stroke(pen, overlay ? "#ffffff" : INK.bad, 1.3, overlay ? [3, 2] : []);
    });
  }
}
