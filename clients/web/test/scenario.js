// What the browser tests share: a scenario with its own folder, servers and pages, and ways to look at a page.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PATIENCE_MS, launchBrowser, openViewer, startServer } from "./rig.js";

export const WORLD = readFileSync(new URL("world.yaml", import.meta.url), "utf8");
let browser;
after(() => browser?.close());

/** A test with a folder that holds world.yaml. Its servers must end cleanly, and its pages raise no error. */
export function scenario(name, body) {
  test(name, async () => {
    const folder = mkdtempSync(join(tmpdir(), "menace-viewer-"));
    const servers = [], pages = [];
    const write = (text, file = "world.yaml") => writeFileSync(join(folder, file), text);
    const start = async (words, options) => servers[servers.push(await startServer(folder, words, options)) - 1];
    const open = async (url, options) => pages[pages.push(await openViewer(browser ??= await launchBrowser(), url, options)) - 1];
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

export async function until(condition) {
  const deadline = Date.now() + PATIENCE_MS;
  for (let value; ; await sleep(30)) {
    if ((value = await condition())) return value;
    assert.ok(Date.now() < deadline, `timed out: ${condition}`);
  }
}

export const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
export const atTick = (page, tick) => until(async () => await page.inputValue("#tick") === String(tick));
export const choose = (page, name) => page.locator("#roster .row", { hasText: name }).click();

/** Where a point of the level is in the window. */
export function pixelOf(page, at) {
  return page.evaluate((point) => {
    const { map } = window.viewer, { x, y } = map.canvas.getBoundingClientRect();
    const [across, down] = map.scene.onScreen(point);
    return [x + across, y + down];
  }, at);
}

/** The map's colour at a point of the level, after the next drawing. */
export function colourAt(page, at) {
  return page.evaluate(async (point) => {
    for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
    const { canvas, scene } = window.viewer.map;
    return canvas.getContext("2d").getImageData(...scene.onScreen(point), 1, 1).data.join();
  }, at);
}
