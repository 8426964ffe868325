// Real servers on free loopback ports, and one headless Chromium, for the tests and the benchmark.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { WebSocket } from "ws";
import { Client } from "../client/index.js";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const MENACE = resolve(ROOT, process.env.MENACE ?? "build/menace");
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

function runnable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The program that a variable names, or else the first of some names on PATH. */
export function findProgram(variable, names) {
  const path = process.env[variable] ?? process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name))).find(runnable);
  if (!path) throw new Error(`there is no ${names[0]} on PATH: install it, or set ${variable}`);
  return path;
}

export function launchBrowser() {
  const executablePath = findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", "--enable-unsafe-swiftshader"] });
}

/** Runs a command to its end in a folder. */
export function menace(folder, ...words) {
  return execFileSync(MENACE, words.map(String), { cwd: folder, encoding: "utf8" });
}

/** Starts `serve` or `replay` in a folder, with a client of its own as `client`. */
export async function startServer(folder, words, { httpPort = 0, token } = {}) {
  const child = spawn(MENACE, [...words, "--port", 0, "--http-port", httpPort].map(String),
    { cwd: folder, env: { ...process.env, XDG_CACHE_HOME: join(folder, ".cache") }, stdio: ["ignore", "pipe", "pipe"] });
  const ended = once(child, "exit");
  const server = { log: "", signal: (name) => child.kill(name) };
  child.stderr.on("data", (text) => { server.log += text; });
  for await (const line of createInterface({ input: child.stdout })) {
    if ((server.url = /^viewer at (\S+)/.exec(line)?.[1])) break;
  }
  if (!server.url) throw new Error(`the server did not start: ${server.log}`);
  server.client = new Client(`${server.url.replace("http", "ws")}ws`, { WebSocket, token });
  server.stop = async () => {
    server.client.close();
    child.kill();
    child.kill("SIGCONT");
    return (await ended)[0];
  };
  return server;
}

/** Opens the viewer, and waits for its world. `page.errors` collects what goes wrong in it. */
export async function openViewer(browser, url, { ready = true, viewport = { width: 1600, height: 900 } } = {}) {
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(PATIENCE_MS);
  page.errors = [];
  page.on("pageerror", (error) => page.errors.push(error.stack));
  await page.goto(url);
  await page.evaluate(async () => { window.viewer = await import("/viewer/main.js"); });
  if (ready) await page.locator("#world-name:not(:empty)").waitFor();
  return page;
}
