// The viewer in headless Chromium, against real servers.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync, existsSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PATIENCE_MS, ROOT, launchBrowser, menace, openViewer, startServer } from "./rig.js";

const WORLD = readFileSync(new URL("world.yaml", import.meta.url), "utf8");
let browser;
before(async () => { browser = await launchBrowser(); });
after(() => browser.close());

/** A test with a folder that holds world.yaml. Its servers must end cleanly, and its pages raise no error. */
function scenario(name, body) {
  test(name, async () => {
    const folder = mkdtempSync(join(tmpdir(), "menace-viewer-"));
    const servers = [], pages = [];
    const write = (text, file = "world.yaml") => writeFileSync(join(folder, file), text);
    const start = async (words, options) => servers[servers.push(await startServer(folder, words, options)) - 1];
    const open = async (url, options) => pages[pages.push(await openViewer(browser, url, options)) - 1];
    /** Serves the world in lockstep up to a tick. */
    const serveAt = async (ticks, world = "world.yaml") => {
      const server = await start(["serve", world, "--lockstep", "--seed", 1]);
      await server.client.call("step", { ticks });
      return server;
    };
    write(WORLD);
    let statuses;
    try {
      await body({ folder, write, start, open, serveAt });
    } catch (error) {
      assert.deepEqual(pages.flatMap((page) => page.errors), []); // the likelier cause
      throw error;
    } finally {
      for (const page of pages) await page.close();
      statuses = await Promise.all(servers.map((server) => server.stop()));
      rmSync(folder, { recursive: true });
    }
    assert.deepEqual(pages.flatMap((page) => page.errors), []);
    assert.deepEqual(statuses.filter((status) => status !== 0), []);
  });
}

async function until(condition) {
  const deadline = Date.now() + PATIENCE_MS;
  for (let value; ; await sleep(30)) {
    if ((value = await condition())) return value;
    assert.ok(Date.now() < deadline, `timed out: ${condition}`);
  }
}

const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const atTick = (page, tick) => until(async () => await page.inputValue("#tick") === String(tick));
const choose = (page, name) => page.locator("#roster .row", { hasText: name }).click();

/** Where a point of the level is in the window. */
function pixelOf(page, at) {
  return page.evaluate((point) => {
    const { map } = window.viewer, { x, y } = map.canvas.getBoundingClientRect();
    return [x + map.camera.screenX(point[0]), y + map.camera.screenY(point[1])];
  }, at);
}

/** The map's colour at a point of the level, after the next drawing. */
function colourAt(page, at) {
  return page.evaluate(async ([x, y]) => {
    for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
    const { canvas, camera } = window.viewer.map;
    return canvas.getContext("2d").getImageData(camera.screenX(x), camera.screenY(y), 1, 1).data.join();
  }, at);
}

scenario("the inspector draws all three kinds of brain, with why", async ({ serveAt, open }) => {
  const { url, client } = await serveAt(90);
  const page = await open(`${url}#agent=sentry`);
  await shows(page, ".graph .current", "doze");
  await shows(page, ".graph .edge.last", "watch → doze");
  await shows(page, ".last-transition", "it is bored");
  await shows(page, "#why-lines", "chose 'doze'");
  await page.selectOption("#why-subject", { label: "private" });
  await shows(page, "#why-lines", "blocked by");

  await choose(page, "private");
  const { planner } = (await client.call("inspect", { name: "private" })).brains;
  await shows(page, ".goals .chosen", planner.goal);
  await shows(page, ".plan [aria-current=true]", new RegExp(`${planner.plan[planner.step].name}cost \\d`));

  await page.mouse.click(...await pixelOf(page, (await client.call("inspect", { name: "robot" })).at));
  await shows(page, "#inspector h2", "robot");
  const { status } = (await client.call("inspect", { name: "robot" })).brains.tree;
  assert.equal(await page.locator(".tree [data-status=R]").count(), status.split("R").length - 1);
  await page.getByRole("button", { name: "Unfold all" }).click();
  assert.equal(await page.locator(".tree li").count(), status.length);
  await page.locator(".tree .node").first().press("Enter");
  assert.equal(await page.locator(".tree li").count(), 1);
});

scenario("a cone stops at a wall, and its layer can be switched off", async ({ serveAt, open }) => {
  const page = await open(`${(await serveAt(5)).url}#agent=sentry`);
  await page.getByRole("button", { name: "Layers" }).click();
  await page.getByLabel("Chosen agent only").last().check();
  const probe = async () => [await colourAt(page, [5.3, 1.7]), await colourAt(page, [7.3, 1.4])];
  const [inside, behindWall] = await probe();
  await page.getByLabel("Vision cones").uncheck();
  const bare = await probe();
  assert.notEqual(inside, bare[0]);
  assert.equal(behindWall, bare[1]);
});

scenario("a live run is scrubbed back while it goes on, and a link shows the same moment", async ({ start, open }) => {
  const { url, client } = await start(["serve", "world.yaml"]);
  await client.call("pause");
  await client.call("step", { ticks: 300 });
  await client.call("resume");
  const page = await open(`${url}#agent=sentry`);
  await page.fill("#tick", "90");
  await page.press("#tick", "Enter");
  await shows(page, "#mode", "behind live");
  await shows(page, ".graph .current", "doze");
  await page.locator("#lanes").press("Shift+ArrowLeft");
  await page.keyboard.press(",");
  await page.keyboard.press(",");
  await page.keyboard.press(".");
  await atTick(page, 59);
  await shows(page, ".graph .current", "watch");
  const { tick } = await client.call("stats");
  await until(async () => (await client.call("stats")).tick > tick);

  await until(() => /#tick=59&agent=\d+$/.test(page.url()));
  const colleague = await open(page.url());
  await shows(colleague, "#inspector h2", "sentry");
  await shows(colleague, "#why-tick", "at tick 59");
  await colleague.close();

  await page.getByRole("button", { name: "Resume" }).click();
  await until(async () => await page.inputValue("#tick") > 70);
  await page.getByRole("button", { name: "Back to live" }).click();
  await shows(page, "#mode", /^Live$/);
});

scenario("a replay is scrubbed, searched, and overlaid with another session", async ({ folder, write, start, open }) => {
  write(WORLD.replace("time_in_state > 2, reason: it is bored", "time_in_state > 50, reason: at last"), "other.yaml");
  menace(folder, "run", "world.yaml", "--ticks", 600, "--record", "one.menace");
  menace(folder, "run", "other.yaml", "--ticks", 600, "--record", "other.menace");
  const { url, client } = await start(["replay", "one.menace", "--overlay", "other.menace"]);
  const page = await open(`${url}#tick=100&agent=sentry`);
  await atTick(page, 100);
  await shows(page, "#why-lines", "chose 'doze'");
  await page.getByLabel("Overlay").check();
  await shows(page, "#why-lines", "chose 'watch'");
  await until(() => page.evaluate(() => window.viewer.session.overlay?.find("sentry").doing === "watch"));

  const box = await page.locator("#lanes").boundingBox();
  await page.mouse.move(box.x + 200, box.y + 8);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width - 2, box.y + 8, { steps: 4 });
  await page.mouse.up();
  await atTick(page, 600);

  await page.keyboard.press("/");
  await page.keyboard.type("has slept");
  const { events } = await client.call("events", { text: "has slept" });
  await until(async () => await page.locator("#event-list .event").count() === events.length);
  await page.locator("#event-list .event").last().click();
  await atTick(page, events[0].tick);
  await page.selectOption("#speed", "4");
  await until(async () => (await client.call("stats")).speed === 4);
});

scenario("a player sneaks, shouts, shoots and hides", async ({ start, open }) => {
  const { url, client } = await start(["serve", "world.yaml"]);
  const page = await open(url);
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.mouse.click(...await pixelOf(page, [4.5, 6.5]));
  await shows(page, "#hud", "100 health");
  const [{ id }] = (await client.call("agents", { kind: "player" })).agents;
  const me = () => client.call("inspect", { id });
  const happened = (type) => until(async () => (await client.call("events", { id, types: [type] })).events[0]);

  for (const key of ["Space", "a"]) await page.keyboard.down(key);
  const sneaking = await until(async () => { const body = await me(); return body.at[0] < 4.2 && body; });
  assert.equal(sneaking.gait, "sneak");
  for (const key of ["a", "Space"]) await page.keyboard.up(key);
  await until(async () => (await me()).velocity[0] === 0);

  await page.keyboard.press("x");
  assert.equal((await happened("noise")).name, "shout");
  await until(async () => {
    await page.mouse.click(...await pixelOf(page, [12.5, 6.5]));
    await sleep(400);
    return (await client.call("inspect", { name: "dummy" })).health < 100;
  });
  await happened("shot");
  await until(async () => !(await me()).action);
  await page.mouse.move(...await pixelOf(page, [8, 8]));
  await page.keyboard.press("h");
  await shows(page, "#hud", "hidden");
  await page.mouse.move(...await pixelOf(page, [3, 8]), { steps: 5 });
  await sleep(300);
  assert.ok((await me()).tags.includes("hidden"), "looking about must not end the hiding");
  await page.keyboard.press("Escape");
  await until(async () => !(await client.call("agents", { kind: "player" })).agents.length);
});

scenario("agents are spawned, and the clock pauses on a chosen event, by keyboard", async ({ start, open }) => {
  const { url, client } = await start(["serve", "world.yaml"]);
  const page = await open(`${url}#agent=sentry`);
  await page.selectOption("#until", "state");
  await shows(page, "#banners", "on state");
  await shows(page, "#mode", "Paused");
  const { tick } = await client.call("stats");
  assert.equal((await client.call("events", { types: ["state"], newest: true, limit: 1 })).events[0].tick, tick);

  await page.selectOption("#spawn-kind", "deer");
  await page.locator("#spawn").press("Enter");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await shows(page, "#inspector h2", "deer_1");
});

scenario("a saved file changes the game, and a broken one shows its error", async ({ write, start, open }) => {
  const server = await start(["serve", "world.yaml", "--watch"]);
  const page = await open(`${server.url}#agent=sentry`);
  await shows(page, ".graph", "doze");
  write(WORLD.replace("time_in_state > 2", "time_in_stat > 2"));
  await shows(page, ".banner.bad", /world\.yaml:\d+:\d+: .*time_in_stat/);
  await until(() => server.log.includes("time_in_stat"));
  const tick = Number(await page.inputValue("#tick"));
  await until(async () => await page.inputValue("#tick") > tick);

  write(WORLD.replaceAll("doze", "nap"));
  await shows(page, ".banner", "Reloaded");
  await shows(page, ".graph .current", "nap");
  assert.equal(await page.locator(".banner.bad").count(), 0);

  await page.locator("#lanes").press("Home");
  await shows(page, ".graph", "doze"); // the past keeps the brain that it had
});

scenario("names and marks stay text", async ({ serveAt, open }) => {
  const { url, client } = await serveAt(5);
  const name = "<i id=markup>Zoë</i> &amp;";
  const { id } = await client.call("spawn", { kind: "deer", name, at: [6.5, 6.5] });
  await client.call("step", { ticks: 5 });
  const page = await open(`${url}#agent=${id}`);
  for (const place of ["#roster", "#inspector h2", "#why-lines"]) await shows(page, place, name);
  await page.keyboard.press("m");
  await page.keyboard.type(`${name} is stuck\n`);
  await page.getByRole("button", { name: "Events" }).click();
  await shows(page, "#event-list", `${name} is stuck`);
  assert.deepEqual((await client.call("timeline")).marks, [{ tick: 10, agent: id, text: `${name} is stuck` }]);
  assert.equal(await page.locator("#markup").count(), 0);
});

scenario("the page says when the connection is lost, and comes back", async ({ start, open }) => {
  const first = await start(["serve", "world.yaml", "--no-record"]);
  const page = await open(first.url);
  first.signal("SIGSTOP");
  await shows(page, "#banners", "not answering");
  first.signal("SIGCONT");
  await page.getByText("not answering").waitFor({ state: "hidden" });
  await first.stop();
  await shows(page, "#banners", "Connection lost");
  await start(["serve", "forest", "--no-record"], { httpPort: new URL(first.url).port });
  await shows(page, "#world-name", "forest");
  await shows(page, "#roster", "deer");
  await shows(page, "#mode", "Live");
});

scenario("the page asks for a token, and keeps it out of the address", async ({ write, start, open }) => {
  const token = "a-token-for-this-test-alone";
  write(token, "token");
  const { url } = await start(["serve", "world.yaml", "--token-file", "token"], { token });
  const page = await open(`${url}#token=wrong`, { ready: false });
  await page.fill("#token", token);
  await page.keyboard.press("Enter");
  await shows(page, "#roster", "sentry");
  assert.doesNotMatch(page.url(), /token/);
});

scenario("the height filter hides the floor above", async ({ serveAt, open }) => {
  const { url, client } = await serveAt(1, "villa");
  const { floors } = (await client.call("world")).level;
  const corners = floors.find((floor) => floor.every((part, i) => i % 3 < 2 || part > 3));
  const middle = [0, 1].map((axis) => corners.filter((_, i) => i % 3 === axis).reduce((a, b) => a + b) * 3 / corners.length);
  const { id } = (await client.call("agents")).agents.find(({ at }) => at[2] < 0.2);
  const page = await open(`${url}#agent=${id}`);
  const seen = async (height) => {
    await page.locator("#height-high").fill(height);
    return [await colourAt(page, middle), await page.evaluate((at) => {
      const { map } = window.viewer;
      return map.floorPoint(...map.scene.onScreen(at))[2];
    }, middle)];
  };
  await shows(page, "#height-high-text", "1.8 m"); // the chosen agent's floor
  const [above, below] = [await seen("5"), await seen("1.5")];
  assert.notEqual(above[0], below[0]);
  assert.ok(above[1] > 3 && below[1] < 1);
});

scenario("every kind in every built-in world is drawn and inspected", async ({ serveAt, open }) => {
  const worlds = readdirSync(join(ROOT, "worlds")).filter((name) => existsSync(join(ROOT, "worlds", name, "world.yaml")));
  assert.ok(worlds.length >= 5);
  for (const world of worlds) {
    const server = await serveAt(300, world);
    const page = await open(server.url);
    await page.evaluate(() => ["cover", "markup"].forEach((layer) => window.viewer.map.layers.add(layer)));
    const { agents } = await server.client.call("agents");
    for (const { id, name, kind } of new Map(agents.map((agent) => [agent.kind, agent])).values()) {
      await page.evaluate((chosen) => window.viewer.session.choose(chosen), id);
      await shows(page, "#inspector h2", name ?? `${kind} ${id}`);
    }
    await page.close();
    await server.stop();
  }
});
