// The clock's controls: run, step, speed, pausing on an event, and marks.
import { byId, field, setOptions } from "../dom.js";
import { Routine } from "../routine.js";
import { clamp, number, time } from "../words.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];

export class Transport {
  /** @param {import("../session.js").Session} session */
  constructor(session) {
    this.session = session;
    byId("run").onclick = () => this.toggle();
    byId("step").onclick = () => session.step(1);
    byId("step-back").onclick = () => session.step(-1);
    byId("live").onclick = () => session.goLive();
    field("speed").onchange = () => session.setSpeed(Number(field("speed").value));
    field("tick").onchange = () => field("tick").value.trim() && session.goToTyped(field("tick").value);
    field("tick").onblur = () => this.#show();
    byId("parting").onclick = () => {
      const { parting } = session.overlay;
      if (!parting) return;
      session.goTo(parting.tick);
      session.choose(parting.agent);
    };
    field("until").onchange = field("until-mine").onchange = () => {
      const type = field("until").value;
      session.until = { types: type ? [type] : [], mine: field("until-mine").checked };
      byId("until-mine-label").hidden = !type;
    };
    const online = () => session.client.connected;
    new Routine(60, () => [session.tick, session.running, session.speed, Boolean(session.past), session.epoch], () => this.#show());
    new Routine(200, () => [session.version, session.epoch, session.overlay.timeline?.file], () => this.#showOverlay());
    new Routine(0, () => (online() ? [session.epoch] : null), () => this.#listEventTypes());
  }

  toggle() {
    if (this.session.running) this.session.pause();
    else this.session.resume();
  }

  /** @param {number} steps along the list of speeds */
  changeSpeed(steps) {
    const now = SPEEDS.findLastIndex((speed) => speed <= this.session.speed + 1e-6);
    this.session.setSpeed(SPEEDS[clamp(now + steps, 0, SPEEDS.length - 1)]);
  }

  #showOverlay() {
    const { overlay, timeline, client, rate, nameOf } = this.session, { parting } = overlay;
    byId("sessions").hidden = !client.hello.overlay;
    if (!overlay.timeline) return;
    byId("session-names").textContent = `${timeline.file ?? "This run"}, overlaid with ${overlay.timeline.file}`;
    field("parting").disabled = !parting;
    byId("parting").textContent = parting ? `They first part at ${time(parting.tick / rate)}`
      : overlay.comparedTo ? `The same up to ${time((overlay.comparedTo - 1) / rate)}` : "Comparing…";
    byId("difference").textContent = parting ? `${nameOf(parting.agent)}: ${parting.difference}` : "";
  }

  async #listEventTypes() {
    const types = Object.keys((await this.session.client.call("describe")).events).sort();
    setOptions("until", [["", "Pause on…"], ...types.map((type) => [type, `Pause on ${type}`])]);
    setOptions("event-type", [["", "Every type"], ["marks", "Playtesters' marks"], ...types.map((type) => [type])]);
  }

  #show() {
    const { tick, rate, running, past, lockstep } = this.session;
    byId("clock").textContent = time(tick / rate);
    if (document.activeElement !== field("tick")) field("tick").value = String(tick);
    byId("run").setAttribute("aria-label", running ? "Pause" : "Resume");
    field("run").disabled = lockstep && !past;
    byId("live").hidden = !past;
    const speed = number(this.session.speed);
    setOptions("speed", [...new Set([...SPEEDS, Number(speed)])].sort((a, b) => a - b).map((factor) => [String(factor), `${factor}×`]));
    if (field("speed").value !== speed && document.activeElement !== field("speed")) field("speed").value = speed;
  }
}
