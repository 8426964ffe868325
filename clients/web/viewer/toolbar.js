// The top bar: how the server stands, and the buttons that act on the whole world.
import { addressOf } from "./address.js";
import { byId, dialog, field, onClick, setOptions } from "./dom.js";
import { drawKey } from "./map/key.js";
import { Routine } from "./routine.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {Session} session @returns {string[]} its words and its tone */
function mode({ client, past, replay, lockstep, running, lastTick, tick, rate }) {
  if (!client.connected) return client.state === "connecting" ? ["Connecting", ""] : ["Offline", "bad"];
  if (past) return [`${((lastTick - tick) / rate).toFixed(0)} s behind live`, "cool"];
  if (replay) return ["Replay", "cool"];
  if (lockstep) return ["Lockstep", ""];
  return running ? ["Live", "good"] : ["Paused", ""];
}

/** @param {Session} session */
function showStanding(session) {
  const [words, tone] = mode(session);
  const { mirror, stats, world, replay, client } = session;
  const name = world?.fields.name ?? "";
  byId("mode").textContent = words;
  byId("mode").dataset.tone = tone;
  byId("world-name").textContent = name;
  document.title = name ? `${name} · Menace` : "Menace";
  const { threat, stress } = mirror.director;
  byId("figures").textContent = !world ? "" : [`${mirror.agents.size.toLocaleString("en")} agents`,
    !replay && `${stats.tick_ms.mean.toFixed(2)} ms a tick`, threat >= 0 && `threat ${Math.round(100 * threat)}%`,
    stress > 0 && `stress ${Math.round(100 * stress)}%`].filter(Boolean).join(" · ");
  document.body.classList.toggle("replay", replay);
  document.body.classList.toggle("offline", !client.connected);
}

export class Toolbar {
  #placing = "";

  /** @param {Session} session @param {import("./map/view.js").MapView} map
   * @param {import("./play/play.js").Play} play @param {import("./banners.js").Banners} banners */
  constructor(session, map, play, banners) {
    this.session = session;
    this.map = map;
    this.play = play;
    new Routine(200, () => [session.version, session.client.state, session.running, session.lastTick], () => showStanding(session));
    session.on("world", (world) => {
      const kinds = [...world.kinds.values()].sort((a, b) => a.name.localeCompare(b.name));
      const playable = kinds.filter((kind) => kind.creature && !kind.minded).sort((a, b) => b.abilities.length - a.abilities.length);
      const minded = kinds.find((kind) => kind.minded && session.mirror.ofKind(kind.name).length);
      const first = !field("spawn-kind").value;
      setOptions("play-kind", playable.map(({ name }) => [name]));
      setOptions("spawn-kind", kinds.map(({ name }) => [name]));
      if (first && minded) field("spawn-kind").value = minded.name;
      field("play").disabled = !playable.length;
    });
    byId("play").onclick = () => (play.active ? play.stop() : this.#place("play", "where to start"));
    byId("spawn").onclick = () => this.#place("spawn", "where to spawn");
    onClick(byId("inspector"), "take", (id) => {
      this.cancel();
      play.take(Number(id), false);
    });
    onClick(byId("inspector"), "remove", (id) => this.#remove(Number(id)));
    byId("show-key").onclick = () => this.showKey();
    byId("reload").onclick = async () => {
      // A mistake in the files comes as a notification, with every error.
      const result = await session.client.call("reload").catch((error) => {
        banners.show("problem", `Cannot reload: ${error.message.split("\n")[0]}`, { bad: true });
      });
      if (result && !result.changed) banners.show("reload", "The files have not changed");
    };
    /** @type {string[]} */
    let warnings = [];
    new Routine(0, () => (session.client.connected && !session.replay ? [session.epoch] : null), async () => {
      // It is refused to all but an admin, and where the world has no files.
      warnings = (await session.client.call("check").catch(() => null))?.warnings ?? [];
      byId("warnings").hidden = !warnings.length;
      byId("warnings").textContent = `${warnings.length} warning${warnings.length === 1 ? "" : "s"}`;
    });
    byId("warnings").onclick = () => banners.show("reload", "What menace check says of the world's files", { warning: true, lines: warnings });
    byId("link").onclick = () => {
      const address = addressOf(session);
      // There is no clipboard on a plain HTTP page from another machine.
      Promise.resolve().then(() => navigator.clipboard.writeText(address)).then(
        () => banners.show("link", "Copied a link to this moment"),
        () => banners.show("link", "A link to this moment", { lines: [address] }));
    };
    byId("help").onclick = () => dialog("keys").showModal();
  }

  showKey() {
    drawKey(this.session);
    dialog("key").showModal();
  }

  /** @param {number} id */
  async #remove(id) {
    if (await this.session.command("despawn", { id })) this.session.applyInputs();
  }

  /** Stops placing or playing. */
  cancel() {
    this.play.stop();
    this.map.tool = null;
    this.#endPlacing();
  }

  #endPlacing() {
    this.#placing = "";
    byId("hint").hidden = true;
    byId("spawn").setAttribute("aria-pressed", "false");
  }

  /** @param {"play" | "spawn"} purpose @param {string} words */
  #place(purpose, words) {
    const again = this.#placing === purpose;
    this.cancel();
    if (again) return;
    this.#placing = purpose;
    this.session.goLive();
    this.map.tool = (at, onFloor) => (onFloor ? this.#spawn(purpose, at) : this.session.emit("problem", "There is no floor there, on the storey shown"));
    this.map.canvas.focus();
    byId("hint").textContent = `Click ${words}, or press Enter for the centre of the map. Esc cancels.`;
    byId("hint").hidden = false;
    byId("spawn").setAttribute("aria-pressed", String(purpose === "spawn"));
  }

  /** @param {"play" | "spawn"} purpose @param {number[]} at */
  async #spawn(purpose, at) {
    const { session } = this, kind = field(`${purpose}-kind`).value;
    if (purpose === "play") {
      if (await this.play.start(kind, at)) this.#endPlacing();
      return;
    }
    const result = await session.command("spawn", { kind, name: session.names.unused(kind), at, keep: true });
    if (!result) return;
    session.choose(result.id);
    session.applyInputs();
  }
}
