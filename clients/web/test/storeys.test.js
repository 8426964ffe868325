// What the map draws: a building in plan and in 3D, links, spots and searches.
import assert from "node:assert/strict";
import { test } from "node:test";
import { findStoreys } from "../viewer/map/storeys.js";
import { WORLD, colourAt, pixelOf, scenario, shows, until } from "./scenario.js";

const [UPSTAIRS, GARDEN] = [[26, 9, 3.2], [4, 20, 0]];
const chosenId = (page) => page.evaluate(() => window.viewer.session.chosenId);

test("a storey is floor that lies over floor, and a terrace is not one", () => {
  const slab = (x0, x1, z) => ({ corners: [[x0, 0, z], [x1, 0, z], [x1, 10, z], [x0, 10, z]], low: z, high: z, rect: [x0, 0, x1, 10] });
  const names = (...floors) => findStoreys(floors, [0, 0, 30, 10]).map(({ name }) => name);
  assert.deepEqual(names(slab(0, 10, 0), slab(10, 20, 3), slab(20, 30, 6)), ["Ground floor"]);
  assert.deepEqual(names(slab(0, 10, -3), slab(0, 30, 0), slab(0, 20, 3), slab(5, 6, 3.8), slab(0, 10, 6)), ["Basement 1", "Ground floor", "Floor 1", "Floor 2"]);
});

scenario("the plan shows one storey, and no click lands on another", async ({ serveAt, open }) => {
  const { url, client } = await serveAt(1, "villa");
  const spawn = async (name, at) => (await client.call("spawn", { kind: "player", name, at })).id;
  const [above, outside] = [await spawn("above", UPSTAIRS), await spawn("outside", GARDEN)];
  await client.call("step");
  const page = await open(`${url}#agent=outside`);
  await shows(page, "#roster .row", "aboveFloor 1");
  await shows(page, "#storeys [aria-pressed=true]", "Ground floor");
  await page.mouse.click(...await pixelOf(page, UPSTAIRS));
  assert.notEqual(await chosenId(page), above);

  const { walls } = (await client.call("world")).level;
  const [x0, y0, , x1, y1] = walls.find((wall) => wall[2] < 0.5 && wall[5] > 1 && wall[5] < 3 && wall[0] < 2);
  const fence = [(x0 + x1) / 2, (y0 + y1) / 2], brightness = async () => Number((await colourAt(page, fence)).split(",")[2]);
  const drawn = await brightness();
  await page.keyboard.press("PageUp");
  assert.ok(await brightness() < drawn / 2);
  await page.mouse.click(...await pixelOf(page, UPSTAIRS));
  await page.mouse.click(...await pixelOf(page, GARDEN));
  assert.equal(await chosenId(page), above);
  assert.notEqual(above, outside);

  await page.getByRole("button", { name: "Spawn" }).click();
  await page.mouse.click(...await pixelOf(page, [4, 16]));
  await shows(page, "#banners", "There is no floor there");
  await page.mouse.click(...await pixelOf(page, [UPSTAIRS[0], UPSTAIRS[1] + 1]));
  const id = await until(async () => await chosenId(page) !== above && chosenId(page));
  await client.call("step");
  assert.ok((await client.call("inspect", { id })).at[2] > 3);
});

scenario("the 3D view is cut away above the storey, orbits, picks and follows", async ({ serveAt, open }) => {
  const { url, client } = await serveAt(1, "villa");
  const { id } = await client.call("spawn", { kind: "player", name: "above", at: UPSTAIRS });
  await client.call("spawn", { kind: "player", name: "outside", at: GARDEN });
  await client.call("step");
  const page = await open(`${url}#agent=outside`, { viewport: { width: 1200, height: 700 } });
  await page.getByRole("button", { name: "3D" }).click();
  await shows(page, "#space[aria-pressed=true]", "3D");
  const chest = [UPSTAIRS[0], UPSTAIRS[1], UPSTAIRS[2] + 1.2];
  const blueness = async () => { const [red, , blue] = (await colourAt(page, chest)).split(","); return blue - red; };
  assert.ok(await blueness() < 60, "a player upstairs is cut away");
  await page.keyboard.press("PageUp");
  await until(() => page.evaluate(() => window.viewer.map.space.z > 3.15));
  assert.ok(await blueness() > 60);

  const before = await pixelOf(page, GARDEN);
  await page.mouse.move(400, 400);
  await page.mouse.down();
  await page.mouse.move(560, 420, { steps: 2 });
  await page.mouse.up();
  await colourAt(page, chest);
  assert.ok(Math.hypot(...(await pixelOf(page, GARDEN)).map((part, axis) => part - before[axis])) > 40);
  await page.mouse.dblclick(...await pixelOf(page, chest));
  assert.equal(await chosenId(page), id);
  const { x, y, width, height } = await page.locator("#map").boundingBox();
  await until(async () => { const at = await pixelOf(page, UPSTAIRS); return Math.hypot(at[0] - x - width / 2, at[1] - y - height / 2) < 3; });
});

scenario("a link that a client adds or closes is drawn so, and the past keeps its own", async ({ serveAt, open }) => {
  const { url, client } = await serveAt(5);
  const page = await open(`${url}#agent=dummy`), head = [9.4, 7.5, 0];
  const bare = await colourAt(page, head);
  const colourAfter = async (link, before) => {
    await client.call("link", { link: "gap", ...link });
    await client.call("step", { ticks: 5 });
    return until(async () => { const now = await colourAt(page, head); return now !== before && now; });
  };
  const opened = await colourAfter({ type: "jump", from: [5.5, 7.5], to: [9.5, 7.5] }, bare);
  assert.notEqual(await colourAfter({ closed: true }, opened), bare);
  await page.evaluate(() => window.viewer.session.goTo(10));
  await until(async () => await colourAt(page, head) === opened);
});

scenario("a turned crate is drawn and picked where it lies", async ({ serveAt, open }) => {
  const { url, client } = await serveAt(1, "villa");
  const { id } = await client.call("spawn", { kind: "crate", at: [36, 27, 0], size: [5, 1], facing: 60 });
  await client.call("step");
  const page = await open(`${url}#agent=watchman`), [on, off] = [[36.75, 28.3, 0], [38, 27.1, 0]];
  const isWood = async (at) => { const [red, , blue] = (await colourAt(page, at)).split(","); return red - blue > 20; };
  await until(() => isWood(on));
  assert.ok(!await isWood(off));
  await page.mouse.click(...await pixelOf(page, off));
  assert.notEqual(await chosenId(page), id);
  await page.mouse.click(...await pixelOf(page, on));
  assert.equal(await chosenId(page), id);
});

const SEEKER = `  seeker:
    extends: [human]
    senses: {ears: {type: hearing}}
    targets: {quarry: {when: it.is(dummy)}}
    search: {for: quarry}
    spots: {lair: {from: {radius: 3}, score: it.x}}
    machines: {life: {start: hunt, states: {hunt: {repeat: true, execute: [{if: best(lair) and search.next, then: {wait: 1}}, {wait: 1}]}}}}
spawn:
  - {kind: seeker, name: seeker, at: [4.5, 7.5]}
`;

scenario("the chosen agent's spots and search map are drawn", async ({ write, serveAt, open }) => {
  write(WORLD.replace("spawn:\n", SEEKER));
  const { url, client } = await serveAt(1);
  await client.call("stimulus", { name: "seeker", subject: (await client.call("inspect", { name: "dummy" })).id });
  await client.call("step", { ticks: 75 });
  const { spots: [{ candidates }], search } = await client.call("inspect", { name: "seeker" });
  const page = await open(`${url}#agent=seeker`);
  await shows(page, "#inspector", "candidates stand");
  const rgb = async (at) => (await colourAt(page, at)).split(",").map(Number);
  const ranked = candidates.filter(({ score }) => typeof score === "number").sort((a, b) => a.score - b.score);
  assert.deepEqual([await rgb(ranked[0].at), await rgb(ranked.at(-1).at)], [[90, 80, 190, 255], [250, 235, 90, 255]]);
  const likeliest = search.points.filter(([x]) => x > 14).sort((a, b) => b[3] - a[3])[0];
  const [shaded] = await rgb(likeliest);
  await page.getByRole("button", { name: "Layers" }).click();
  await page.getByLabel("Where it may search").uncheck();
  assert.ok(shaded > (await rgb(likeliest))[0] + 10);
});
