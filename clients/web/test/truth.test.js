// The page must never say what is not so.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ROOT, menace } from "./rig.js";
import { WORLD, atTick, scenario, shows, until } from "./scenario.js";

async function goTo(page, moment) {
  await page.fill("#tick", moment);
  await page.press("#tick", "Enter");
  await page.locator("#map").focus();
}

scenario("what is chosen in the past, or before a restart, is what the server does", async ({ start, open }) => {
  const { url, client, stop } = await start(["serve", "world.yaml", "--record", "first.menace"]);
  const stats = () => client.call("stats");
  await until(async () => (await stats()).tick > 10);
  const page = await open(url);
  await goTo(page, "5");
  await shows(page, "#mode", "behind live");
  await page.selectOption("#speed", "4");
  await page.selectOption("#until", "state");
  await until(async () => (await stats()).paused);
  assert.equal((await stats()).speed, 1);

  await page.selectOption("#until", "");
  await sleep(200);
  const { tick } = await client.call("resume");
  await client.call("speed", { factor: 8 });
  await until(async () => (await stats()).tick > tick + 150);

  await page.selectOption("#until", "state");
  await stop();
  await shows(page, "#banners", "Connection lost");
  const next = await start(["serve", "world.yaml", "--no-record"], { httpPort: new URL(url).port });
  await shows(page, "#banners", /this is a new run.*menace replay .*first\.menace/s);
  assert.doesNotMatch(await page.textContent("#banners"), /stopping/);
  await until(async () => (await next.client.call("stats")).paused);
});

scenario("a link or a typed time leads where it says, or says why not", async ({ serveAt, open }) => {
  const { url, client } = await serveAt(10);
  const ids = [];
  for (const kind of ["dummy", "sentry"]) {
    if (ids.length) await client.call("despawn", { id: ids[0] });
    await client.call("step", { ticks: 5 });
    ids.push((await client.call("spawn", { kind, name: "heir", at: [6.5, 6.5] })).id);
    await client.call("step", { ticks: 40 });
  }
  const page = await open(`${url}#tick=0:01&agent=heir`);
  await atTick(page, 30);
  await until(() => page.url().endsWith(`#tick=30&agent=${ids[0]}`));
  await goTo(page, "2s");
  await atTick(page, 60);
  await page.evaluate(() => { location.hash = "tick=5000&agent=nobody"; });
  await shows(page, "#banners", "This run has no tick 5000");
  await shows(page, "#banners", "agent is not in this run");
  await atTick(page, 60);
});

scenario("the lists name everyone, find what their rows show, and say where they stop", async ({ serveAt, open }) => {
  const { url, client } = await serveAt(1);
  const spawn = async (kind) => (await client.call("spawn", { kind, at: [6.5, 6.5], keep: true })).id;
  const gone = await spawn("deer");
  await client.call("step");
  await client.call("damage", { name: "dummy", amount: 7, by: gone });
  await client.call("despawn", { id: gone });
  const soldier = await spawn("soldier");
  for (let batch = 0; batch < 25; batch++) {
    await Promise.all(Array.from({ length: 100 }, () => client.call("noise", { at: [22, 2], radius: 0.1 })));
    await client.call("step");
  }
  const page = await open(url);
  const callsigns = (await client.call("world")).callsigns.soldier;
  await page.fill("#agent-search", `${callsigns[soldier % callsigns.length]} SOLDIERS`);
  await until(async () => await page.locator("#roster .row").count() === 1);
  await shows(page, "#roster .row", `(soldier ${soldier})`);

  await page.getByRole("button", { name: "Events" }).click();
  await shows(page, "[data-older]", "This goes back to 0:00");
  await page.fill("#event-search", "deer leaving 93");
  await shows(page, "#event-list .event", `7 from wounds by deer ${gone}, leaving 93`);
  await page.fill("#event-search", "radius");
  await until(async () => await page.locator("#event-list .event").count() > 1000);
  await page.locator("[data-older]").click();
  await shows(page, "[data-newest]", "newer events are not shown");
});

scenario("an overlay names both sessions, ends where it ends, and shows where they part", async ({ folder, write, start, open }) => {
  write(WORLD.replace("time_in_state > 2, reason: it is bored", "time_in_state > 50, reason: at last"), "other.yaml");
  menace(folder, "run", "world.yaml", "--ticks", 600, "--record", "one.menace");
  menace(folder, "run", "other.yaml", "--ticks", 300, "--record", "other.menace");
  const { url, client } = await start(["replay", "one.menace", "--overlay", "other.menace"]);
  const page = await open(`${url}#tick=0&agent=robot`);
  await shows(page, "#session-names", "one.menace, overlaid with other.menace");
  await page.getByRole("button", { name: /They first part at 0:02/ }).click();
  await atTick(page, (await client.call("events", { text: "it is bored" })).events[0].tick);
  await shows(page, "#inspector h2", "sentry");

  const lanes = page.locator("#lanes"), { width } = await lanes.boundingBox();
  const [own, other, early, late] = [60, 88, 104 + 0.15 * (width - 116), 104 + 0.85 * (width - 116)];
  const tip = async (x, y) => {
    await lanes.hover({ position: { x, y } });
    return lanes.getAttribute("title");
  };
  await until(async () => /^one\.menace.*doze/.test(await tip(early, own)));
  assert.match(await tip(early, other), /^other\.menace.*watch/);
  assert.match(await tip(late, other), /outside this session/);
  const colour = (x) => lanes.evaluate((canvas, at) => canvas.getContext("2d").getImageData(...at, 1, 1).data.join(), [x, other + 10]);
  assert.equal(await colour(late), "10,13,18,255");
  assert.notEqual(await colour(early), await colour(late));
});

scenario("a mark keeps its moment, is saved once, counts its bytes and can be deleted", async ({ serveAt, open }) => {
  const { url, client } = await serveAt(30);
  const marks = async () => (await client.call("timeline")).marks.map(({ tick, text }) => [tick, text]);
  const page = await open(url), save = page.locator("#mark-save");
  await atTick(page, 30);
  await page.fill("#mark-text", "   ");
  assert.ok(await save.isDisabled());
  await page.fill("#mark-text", "狼".repeat(400));
  await shows(page, "#mark-save", "176 bytes too long");
  await page.fill("#mark-text", "stuck");
  await page.locator("#map").focus();
  await client.call("step", { ticks: 30 });
  await atTick(page, 60);
  await page.locator("#mark-text").focus();
  await page.evaluate(() => [1, 2].forEach(() => document.forms.mark.requestSubmit()));
  await until(async () => !await page.inputValue("#mark-text"));
  assert.deepEqual(await marks(), [[30, "stuck"]]);
  await page.getByRole("button", { name: "Events" }).click();
  await page.getByRole("button", { name: "Delete" }).click();
  await until(async () => !(await marks()).length);
});

scenario("the files' warnings are shown, as is a deleted kind's going back to the built-in one", async ({ folder, write, start, open }) => {
  write(WORLD.replace("          doze:\n", "          orphan: {}\n          doze:\n"));
  mkdirSync(join(folder, "kinds"));
  write(`${readFileSync(join(ROOT, "worlds/kinds/deer.yaml"))}# mine\n`, "kinds/deer.yaml");
  const page = await open((await start(["serve", "world.yaml", "--watch"])).url);
  await page.getByRole("button", { name: "1 warning" }).click();
  await shows(page, ".banner.warning", /world\.yaml:\d+.*orphan/);
  rmSync(join(folder, "kinds/deer.yaml"));
  await shows(page, ".banner.warning", /kinds\/deer\.yaml.*built-in one/);
});

scenario("the page asks for a token until it has the right one, and keeps it out of the address", async ({ write, start, open }) => {
  const token = "a-token-for-this-test-alone";
  write(token, "token");
  const { url } = await start(["serve", "world.yaml", "--token-file", "token"], { token });
  const page = await open(`${url}#token=wrong`, { ready: false });
  await shows(page, "#login", /That token was refused: \w/);
  for (let i = 0; i < 3; i++) await page.keyboard.press("Escape");
  await page.fill("#token", token);
  await page.keyboard.press("Enter");
  await shows(page, "#roster", "sentry");
  assert.doesNotMatch(page.url(), /token/);
});
