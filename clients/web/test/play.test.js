// Playing a body in the viewer, as a new user would.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { WORLD, choose, pixelOf, scenario, shows, until } from "./scenario.js";

/** Starts to play at a point, and waits for the camera to settle there. */
async function play(page, client, at) {
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.mouse.click(...await pixelOf(page, at));
  await shows(page, "#hud", "100 health");
  await until(async () => Math.abs((await camera(page))[0] - at[0]) < 0.1);
  const [{ id }] = (await client.call("agents", { kind: "player" })).agents;
  const events = async (type) => (await client.call("events", { id, types: [type] })).events;
  return { id, events, me: () => client.call("inspect", { id }), happened: (type) => until(async () => (await events(type))[0]) };
}

const camera = (page) => page.evaluate(() => [window.viewer.map.camera.x, window.viewer.map.camera.y, window.viewer.map.following]);
const players = async (client) => (await client.call("agents", { kind: "player" })).agents;

scenario("abilities and clicks work while a movement key is held and the mouse moves", async ({ start, open }) => {
  const { url, client } = await start(["serve", "world.yaml"]);
  const page = await open(url);
  const { me, happened } = await play(page, client, [2.5, 7.5]);
  await page.getByRole("button", { name: "Layers" }).click(); // which must not take Space for itself
  await page.getByRole("button", { name: "Follow" }).dblclick();
  for (const key of ["Space", "d"]) await page.keyboard.down(key);
  assert.equal((await until(async () => { const body = await me(); return body.at[0] > 2.7 && body; })).gait, "sneak");

  await page.keyboard.press("x");
  assert.equal((await happened("noise")).name, "shout");
  const [x, y] = await pixelOf(page, [12.5, 6.5]);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 60, y + 40, { steps: 3 });
  await page.mouse.up();
  await happened("shot");
  await page.keyboard.press("m");
  await shows(page, "#tracker", "Tracker on");
  await shows(page, "[data-ability=tracker][aria-pressed=true]", "tracker");
  assert.ok((await me()).velocity[0] > 0, "it must have kept walking");
  for (const key of ["d", "Space"]) await page.keyboard.up(key);
  await until(async () => (await me()).velocity[0] === 0);
  assert.equal((await camera(page))[2], true, "neither the click nor Space may stop the following");

  await page.keyboard.press("r");
  await shows(page, ".decision", /reload for [01]\.\d s/);

  await page.getByRole("button", { name: "Agents" }).click();
  await page.locator("#agent-search").press("Escape");
  await choose(page, "robot");
  await shows(page, "#inspector h2", "robot");
  await sleep(400);
  assert.ok(Math.abs((await camera(page))[0] - (await me()).at[0]) < 0.5, "the camera must stay with the player");
  await page.keyboard.press("Escape");
  await until(async () => !(await players(client)).length);
});

const SNIFFER = `  sniffer:
    extends: [human]
    machines: {nose: {start: wait, states: {wait: {on_message: {sniff: {signal: {name: sniff, value: 20}}}}}}}
spawn:
  - {kind: sniffer, name: beast, at: [3.5, 5.5]}
  - {kind: desk, name: desk, at: [6.5, 8.5]}
`;

scenario("a player hides whatever is under the pointer, is warned of a sniff, dies and plays again", async ({ write, start, open }) => {
  write(WORLD.replace("spawn:\n", SNIFFER));
  const { url, client } = await start(["serve", "world.yaml"]);
  const page = await open(url);
  const { id, me, events } = await play(page, client, [2.5, 6.5]);
  await page.mouse.move(...await pixelOf(page, [6.5, 8.5]));
  await until(() => page.evaluate(() => window.viewer.map.hovered?.name === "desk"));
  await page.keyboard.press("h");
  await shows(page, "#hud", "hidden");
  await page.mouse.move(...await pixelOf(page, [3, 8]), { steps: 5 });
  await client.call("send", { message: "sniff" });
  await shows(page, "#hud .warning", "beast is sniffing. Hold your breath");
  await page.keyboard.press("j");
  await shows(page, "#hud .warning", "Keep holding");
  assert.ok((await me()).tags.includes("hidden"), "looking about must not end the hiding");
  assert.deepEqual(await events("rejected"), []);

  await client.call("damage", { id, amount: 1000, by: (await client.call("inspect", { name: "beast" })).id });
  await shows(page, "#hud", "Killed by beast");
  await page.keyboard.press("Enter");
  await shows(page, "#hud", "100 health");
  assert.deepEqual((await players(client)).map(({ alive }) => alive), [true]);
});

scenario("when a second page takes a body, both are told and only it steers", async ({ start, open }) => {
  const { url, client } = await start(["serve", "world.yaml"]);
  const first = await open(url);
  const { id, me } = await play(first, client, [8.5, 7.5]);
  const second = await open(`${url}#agent=${id}`);
  await second.getByRole("button", { name: "Take control" }).click();
  await shows(second, "#banners", "from another page");
  await shows(first, "#banners", "Another page has taken player_1");
  assert.ok(await first.locator("#hud").isHidden());
  await first.keyboard.down("a");
  await first.keyboard.press("Escape");
  await second.keyboard.down("d");
  await until(async () => (await me()).at[0] > 9);
});
