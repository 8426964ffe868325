// The viewer in headless Chromium, against real servers.
import assert from "node:assert/strict";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, menace } from "./rig.js";
import { WORLD, atTick, choose, colourAt, pixelOf, scenario, shows, until } from "./scenario.js";

scenario("the inspector draws all three kinds of brain, with why", async ({ serveAt, open }) => {
  const { url, client } = await serveAt(90);
  const page = await open(`${url}#agent=sentry`);
  await shows(page, ".graph .current", "doze");
  await shows(page, ".graph .edge.last", "watch → doze");
  await shows(page, ".last-transition", "it is bored");
  await shows(page, "#why-lines", /At 0:02.\d, sentry left watch for doze/);
  assert.equal(await page.locator("#why-lines .line").count(), 0);
  await page.selectOption("#why-instead", "watch");
  await shows(page, "#why-lines .instead", /watch does not apply: it has been in doze for 0.\d+ s \(under 2\)/);
  await page.getByLabel("Whole trace").check();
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
  await shows(colleague, "#why-tick", "at 0:01.9");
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
  await shows(page, "#why-lines .chose", "doze");
  await page.getByLabel("Overlay").check();
  await shows(page, "#why-lines .chose", "watch");
  await until(() => page.evaluate(() => window.viewer.session.overlay.mirror?.find("sentry").doing === "watch"));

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
  await page.getByRole("button", { name: "Remove" }).click();
  await shows(page, "#inspector", "deer_1 is not in the world");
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

scenario("every kind in every built-in world is drawn and inspected", async ({ serveAt, open }) => {
  const worlds = readdirSync(join(ROOT, "worlds")).filter((name) => existsSync(join(ROOT, "worlds", name, "world.yaml")));
  assert.ok(worlds.length >= 5);
  for (const world of worlds) {
    const server = await serveAt(300, world);
    const page = await open(server.url, { viewport: { width: 1000, height: 600 } });
    await page.evaluate(() => ["cover", "markup"].forEach((layer) => window.viewer.map.layers.add(layer)));
    const { agents } = await server.client.call("agents");
    for (const { id, name, kind } of new Map(agents.map((agent) => [agent.kind, agent])).values()) {
      await page.evaluate((chosen) => window.viewer.session.choose(chosen), id);
      await shows(page, "#inspector h2", name ?? `${kind} ${id}`);
    }
    if (["office", "station"].includes(world)) await page.evaluate(() => window.viewer.map.toggleSpace()); // which have every sort of thing
    await colourAt(page, [5, 5, 0]);
    await page.close();
    await server.stop();
  }
});

scenario("a parameter is dragged to try a value, and the page says how to keep it", async ({ folder, start, open }) => {
  const { url, client } = await start(["serve", "world.yaml"]);
  const page = await open(`${url}#agent=private`);
  const number = page.locator("[data-param=contact]");
  await number.hover();
  const { x, y } = await number.boundingBox();
  await page.mouse.down();
  await page.mouse.move(x - 12, y, { steps: 3 });
  await page.mouse.up();
  const value = Number(await number.textContent());
  assert.ok(value > 0 && value < 9);
  await until(async () => (await client.call("inspect", { name: "private" })).blackboard.contact === value);
  const flag = await page.locator(".keep code").first().textContent();
  assert.equal(flag, `--set kinds.soldier.params.contact=${value}`);
  const kept = await start(["serve", "world.yaml", "--lockstep", ...flag.split(" ")]);
  assert.equal((await kept.client.call("inspect", { name: "private" })).blackboard.contact, value);
  writeFileSync(join(folder, "kept.yaml"), `format: 1\nextends: world.yaml\n${await page.locator(".keep code").last().textContent()}\n`);
  const written = await start(["serve", "kept.yaml", "--lockstep"]);
  assert.equal((await written.client.call("inspect", { name: "private" })).blackboard.contact, value);

  await page.keyboard.press("k");
  for (const name of ["soldier", "locker", "locked", "low cover"]) await shows(page, "#key-list span", name);
});
