// What the page must say at once: a lost connection, how a reload went, and calls that failed.
import { byId, h, onClick, render } from "./dom.js";

const PASSING_MS = 5000;

export class Banners {
  /** @type {Map<string, {title: string, bad: boolean, warning: boolean, lines: string[]}>} */
  #shown = new Map();

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    const { client } = session;
    /** Another client may have been waiting for something else. @param {number} tick */
    const awaited = (tick) => (tick === awaitedAt && session.until.types[0]) || "an event that another client awaited";
    let awaitedAt = -1;
    client.on("event", ({ type, tick }) => { awaitedAt = session.until.types.includes(type) ? tick : awaitedAt; });
    session.on("halted", (tick) => this.show("clock", `Paused at tick ${tick}, on ${session.until.types[0]}`));
    session.on("refusal", (text) => this.show(text.startsWith("The link") ? "agent" : "refusal", text, { bad: true, passing: false }));
    session.on("restart", (file) => {
      this.hide("connection");
      this.show("restart", "The server has restarted, and this is a new run",
        { lines: file ? ["The last run is in a session file:", `menace replay ${file}`] : ["The last run was not being recorded."] });
    });
    onClick(byId("banners"), "dismiss", (topic) => this.hide(topic));
    client.on("disconnected", (problem) => {
      const title = client.state === "closed" ? "The server refused this page" : "Connection lost. Reconnecting…";
      this.show("connection", title, { bad: true, lines: [problem] });
    });
    client.on("connected", () => {
      this.hide("reload"); // if the files are still broken, the server says so again
      this.hide("notice"); // it was about the connection that has ended
      if (this.#shown.has("connection")) this.show("connection", "Connected again");
    });
    client.on("notification", ({ name, fields }) => {
      if (name === "notice") this.show("notice", fields.text, { bad: true, passing: Boolean(fields.method) });
      if (name === "clock" && fields.cause === "event") this.show("clock", `The game paused at tick ${fields.tick}, on ${awaited(fields.tick)}`);
      if (name !== "reload") return;
      const title = fields.ok ? `Reloaded at tick ${fields.tick}` : "Not reloaded: the game runs on as it was";
      this.show("reload", title, { bad: !fields.ok, warning: fields.warnings.length > 0, lines: [...fields.errors, ...fields.warnings] });
    });
    client.events.on("rejected", ({ client: caller, reason }) => {
      if (caller === client.hello.client && !session.replay) this.show("problem", reason, { bad: true, passing: true });
    });
    session.on("silence", (silent) => (silent ? this.show("silence", "The server is not answering", { bad: true, passing: false }) : this.hide("silence")));
    session.on("problem", (text) => this.show("problem", text, { bad: true, passing: true }));
  }

  /**
   * Replaces any banner on the same topic. One with no lines goes by itself, unless told not to.
   * @param {string} topic @param {string} title @param {{bad?: boolean, warning?: boolean, lines?: string[], passing?: boolean}} options
   */
  show(topic, title, { bad = false, warning = false, lines = [], passing = !lines.length } = {}) {
    const banner = { title, bad, warning, lines };
    this.#shown.set(topic, banner);
    if (passing) setTimeout(() => this.#shown.get(topic) === banner && this.hide(topic), PASSING_MS);
    this.#draw();
  }

  /** @param {string} topic */
  hide(topic) {
    if (this.#shown.delete(topic)) this.#draw();
  }

  #draw() {
    render(byId("banners"), [...this.#shown].map(([topic, { title, bad, warning, lines }]) => h("div", { class: `banner${bad ? " bad" : warning ? " warning" : ""}` },
      h("button", { class: "link", "data-dismiss": topic, "aria-label": "Dismiss" }, "✕"),
      h("b", {}, title), lines.length > 0 && h("pre", {}, lines.join("\n")))));
  }
}
