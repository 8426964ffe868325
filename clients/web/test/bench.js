// The viewer's frame time with 5,000 agents, live, in headless Chromium with no graphics card.
// It is the CPU time of the page's thread for each frame, so that a busy machine hardly moves it.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchBrowser, openViewer, startServer } from "./rig.js";

const AGENTS = 5000;
const SIDE = 400;
const FRAMES = 200;
const BUDGET_MS = 1000 / 30;

function crowdedWorld() {
  const isWall = (x, y) => x % (SIDE - 1) === 0 || y % (SIDE - 1) === 0 || (x % 20 < 3 && y % 20 < 3);
  const rows = Array.from({ length: SIDE }, (_, y) => Array.from({ length: SIDE }, (__, x) => (isWall(x, y) ? "#" : ".")).join(""));
  const area = [1, 1, SIDE - 1, SIDE - 1];
  const spawn = [{ kind: "wolf", count: AGENTS / 10, area }, { kind: "deer", count: AGENTS * 9 / 10, area }];
  return JSON.stringify({ format: 1, level: { rows }, spawn });
}

async function measure(page, tools) {
  const read = async () => Object.fromEntries((await tools.send("Performance.getMetrics")).metrics.map(({ name, value }) => [name, value]));
  const draw = (frames) => page.evaluate(async (count) => {
    for (let i = 0; i < count; i++) {
      window.viewer.session.version++; // no frame may be skipped as unchanged
      await new Promise(requestAnimationFrame);
    }
    return [window.viewer.map.scene.creatures.length, window.viewer.session.mirror.agents.size];
  }, frames);
  await draw(FRAMES / 5);
  const before = await read();
  const [inView, agents] = await draw(FRAMES);
  const after = await read();
  const each = (name) => 1000 * (after[name] - before[name]) / FRAMES;
  return { inView, agents, cpuMs: each("ThreadTime"), wallMs: each("Timestamp") };
}

const folder = mkdtempSync(join(tmpdir(), "menace-bench-"));
writeFileSync(join(folder, "world.yaml"), crowdedWorld());
const server = await startServer(folder, ["serve", "world.yaml", "--seed", 1, "--threads", 1]);
let browser;
try {
  browser = await launchBrowser();
  const page = await openViewer(browser, server.url);
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable");
  for (const [name, zoom] of [["whole level", 1], ["zoomed in", 8]]) {
    await page.evaluate((factor) => window.viewer.map.zoom(factor), zoom);
    const { inView, agents, cpuMs, wallMs } = await measure(page, tools);
    console.log(`viewer, ${name}: ${inView} of ${agents} agents in view; a frame takes ${cpuMs.toFixed(1)} ms of CPU, ` +
      `${(cpuMs / BUDGET_MS).toFixed(2)} of a frame at 30 Hz (${wallMs.toFixed(1)} ms by the clock)`);
    if (cpuMs > BUDGET_MS) process.exitCode = 1;
  }
  if (page.errors.length) throw new Error(page.errors[0]);
} finally {
  await browser?.close();
  await server.stop();
  rmSync(folder, { recursive: true });
}
