// The page in the system's own Firefox, which Playwright cannot drive, over WebDriver BiDi.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { WebSocket } from "ws";
import { findProgram } from "./rig.js";
import { scenario, until } from "./scenario.js";

/** Calls `body` with a function that sends one command, and a list of the page's errors. */
async function withFirefox(folder, body) {
  const profile = join(folder, "profile");
  mkdirSync(profile);
  // The page is at an address, so Firefox need look up no name, and cannot call home.
  writeFileSync(join(profile, "user.js"), 'user_pref("network.dns.disabled", true);\n');
  const child = spawn(findProgram("FIREFOX", ["firefox-esr", "firefox"]), ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"],
    { env: { ...process.env, HOME: folder }, stdio: ["ignore", "ignore", "pipe"] });
  const ended = once(child, "exit");
  try {
    let address;
    for await (const line of createInterface({ input: child.stderr })) if ((address = /listening on (ws:\S+)/.exec(line)?.[1])) break;
    child.stderr.resume();
    const socket = new WebSocket(`${address}/session`), waiting = new Map(), errors = [];
    socket.on("message", (data) => {
      const message = JSON.parse(data);
      if (message.params?.level === "error") errors.push(message.params.text);
      waiting.get(message.id)?.(message);
    });
    await once(socket, "open");
    await body(async (method, params) => {
      const reply = await new Promise((resolve) => socket.send(JSON.stringify({ id: waiting.set(waiting.size + 1, resolve).size, method, params })));
      assert.equal(reply.type, "success", reply.message);
      return reply.result;
    }, errors);
  } finally {
    child.kill();
    await ended;
  }
}

scenario("the page loads and plays in Firefox", async ({ folder, start }) => {
  const { url, client } = await start(["serve", "world.yaml"]);
  await withFirefox(folder, async (send, errors) => {
    await send("session.new", { capabilities: {} });
    await send("session.subscribe", { events: ["log.entryAdded"] });
    const [{ context }] = (await send("browsingContext.getTree", {})).contexts;
    await send("browsingContext.setViewport", { context, viewport: { width: 1400, height: 800 } });
    await send("browsingContext.navigate", { context, url: `${url}#agent=sentry`, wait: "complete" });
    const evaluate = async (expression) => (await send("script.evaluate", { expression, target: { context }, awaitPromise: true })).result?.value;
    const shows = (id, words) => until(async () => (await evaluate(`document.getElementById("${id}").textContent`)).includes(words));
    const perform = (type, actions) => send("input.performActions", { context, actions: [{ type, id: type, actions }] });
    const click = async (place) => {
      const [x, y] = JSON.parse(await evaluate(`(async () => JSON.stringify(${place}))()`)).map(Math.round);
      await perform("pointer", [{ type: "pointerMove", x, y }, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }]);
    };
    const onMap = (at) => `(await import("/viewer/main.js")).map.scene.onScreen([${at}]).map((part, i) => part + document.getElementById("map").getBoundingClientRect()["xy"[i]])`;

    await shows("why-lines", "sentry");
    await click('["x", "y"].map((axis) => document.getElementById("play").getBoundingClientRect()[axis] + 10)');
    await click(onMap([3.5, 7.5]));
    await shows("hud", "100 health");
    const [{ id }] = (await client.call("agents", { kind: "player" })).agents;
    await perform("key", [{ type: "keyDown", value: "d" }]);
    await until(async () => (await client.call("inspect", { id })).at[0] > 4);
    await click(onMap([12.5, 6.5]));
    await until(async () => (await client.call("events", { id, types: ["shot"] })).events.length);
    assert.deepEqual(errors, []);
  });
});
