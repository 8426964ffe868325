// The conformance script's driver for the JavaScript client: JSON lines on standard input and output.
import { createInterface } from "node:readline";
import { setImmediate } from "node:timers/promises";
import { WebSocket } from "ws";
import { BLENDER, Client, GODOT, UNITY, UNREAL, pixels } from "../client/index.js";

const ENGINES = { unity: UNITY, unreal: UNREAL, godot: GODOT, blender: BLENDER, pixels: pixels(32) };
let client, log;

function describe(agent) {
  const { id, at, facing, kind, name, alive, health, doing, status, decision, path } = agent;
  const percepts = agent.percepts.map((seen) => [seen.id, seen.sense, seen.level, seen.visible, seen.at]);
  return { id, at, facing, kind, name, alive, health, doing, status, decision, path, percepts, action: agent.action?.id ?? 0 };
}

const orders = {
  open({ port, token }) {
    client?.close();
    const entries = log = [];
    client = new Client(`ws://127.0.0.1:${port}/ws`, { token, WebSocket });
    client.poll();
    for (const name of ["connected", "disconnected"]) client.on(name, (value) => entries.push([name, value]));
    for (const name of ["added", "removed", "action"]) client.mirror.on(name, ({ id }) => entries.push([name, id]));
    client.on("notification", ({ name, fields }) => entries.push(["notification", name, fields]));
    client.events.on("state", ({ tick, agent, from, to }) => entries.push(["state", tick, agent, from ?? "", to ?? ""]));
  },
  call({ method, args }) {
    const entries = log;
    client.call(method, args).then(
      (result) => entries.push(["reply", 0, result]),
      (error) => entries.push(["reply", error.code, error.message]));
  },
  notify: ({ method, args }) => client.notify(method, args),
  report: () => ({}),
  poll: () => ({
    connected: client.connected,
    closed: client.state === "closed",
    log: [...client.poll().map((event) => ["event", event]), ...log.splice(0)],
  }),
  mirror() {
    const { tick, director, agents } = client.mirror;
    return { tick, director, agents: [...agents.values()].map(describe) };
  },
  pose: ({ id, tick }) => client.mirror.agents.get(id).poseAt(tick),
  clock: () => ({ tick: client.mirror.clock.tick }),
  axes({ engine, at, facing }) {
    const axes = ENGINES[engine], to = axes.toEngine(at), yaw = axes.yaw(facing);
    return { to, yaw, at: axes.fromEngine(to), facing: axes.facing(yaw) };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const order = JSON.parse(line);
  if (order.op === "quit") break;
  await setImmediate();
  console.log(JSON.stringify(orders[order.op](order) ?? {}));
}
process.stdout.write("DRIVER DONE\n", () => process.exit(0));
