// The page's address: #tick=N-OR-TIME&agent=ID-OR-NAME, and a token on the way in.
import { Routine } from "./routine.js";
import { recall, remember } from "./stored.js";
import { readMoment } from "./words.js";

/** @typedef {import("./session.js").Session} Session */

const parts = () => new URLSearchParams(location.hash.slice(1));

/** Starts the page again, with a token. @param {string} token */
export function restartWith(token) {
  const given = parts();
  given.set("token", token);
  history.replaceState(null, "", `#${given}`);
  location.reload();
}

/** Takes a token out of the address, so that no link carries it. */
export function takeToken() {
  const given = parts();
  const token = given.get("token") ?? recall("sessionStorage", "token");
  if (token) remember("sessionStorage", "token", token);
  given.delete("token");
  history.replaceState(null, "", given.size ? `#${given}` : location.pathname);
  return token;
}

/** @param {Session} session */
export function addressOf({ aimedTick, chosenId }, withTick = true) {
  const words = [withTick && `tick=${aimedTick}`, chosenId && `agent=${chosenId}`].filter(Boolean).join("&");
  return `${location.origin}${location.pathname}${words && `#${words}`}`;
}

/** The creature with the most to show: the one with the largest brain. @param {Session} session */
function showpiece({ world, mirror }) {
  const sizes = new Map([...world?.kinds ?? []].map(([name, kind]) =>
    [name, kind.creature && kind.minded ? JSON.stringify(kind.brains).length * (kind.faction === "players" ? 0.1 : 1) : 0]));
  let best = { id: 0, size: 0 };
  for (const { id, kind, alive } of mirror.agents.values()) {
    const size = alive ? sizes.get(kind) ?? 0 : 0;
    if (size > best.size) best = { id, size };
  }
  return best.id;
}

/** The server says who a name stood for at a tick, since names pass from one agent to another.
 * @param {Session} session @param {string} agent @param {number} tick */
async function chooseAt(session, agent, tick) {
  const who = /^\d+$/.test(agent) ? { id: Number(agent) } : { name: agent };
  try {
    session.choose((await session.client.call("decisions", { ...who, from: tick, to: tick, limit: 1 })).agent);
  } catch (error) {
    session.choose(0);
    session.emit("refusal", `The link's agent is not in this run: ${/** @type {Error} */ (error).message}`);
  }
}

/** @param {Session} session */
async function obey(session) {
  const moment = parts().get("tick"), agent = parts().get("agent");
  const went = moment !== null && session.goToTyped(moment);
  if (agent) await chooseAt(session, agent, went ? readMoment(moment, session.rate) : session.tick);
  else if (!session.chosenId) session.choose(showpiece(session));
}

/** Goes where the address says, and from then on keeps it up to date. @param {Session} session */
export function followAddress(session) {
  const stop = session.on("world", async () => {
    stop();
    await obey(session);
    addEventListener("hashchange", () => obey(session));
    session.on("restart", () => session.choose(0));
    session.on("world", () => session.chosenId || session.choose(showpiece(session)));
    // A running clock has no one tick, and browsers limit how often the address may change.
    const address = () => addressOf(session, !session.running && (!session.lockstep || Boolean(session.past)));
    new Routine(400, () => [address()], () => history.replaceState(null, "", address()));
  });
}
