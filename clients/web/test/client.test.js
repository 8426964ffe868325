import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { Client, Mirror, THREE } from "../client/index.js";
import { decode, encode } from "../client/msgpack.js";
import { MENACE, ROOT } from "./rig.js";

test("the client passes the conformance script", () => {
  const driver = [process.execPath, join(ROOT, "clients/web/test/conformance-driver.js")];
  const { status, stdout, stderr } = spawnSync(process.env.PYTHON ?? "/usr/bin/python3",
    [join(ROOT, "clients/conformance/conformance.py"), "--menace", MENACE, "--stdio", "--websocket", "--", ...driver],
    { encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
});

test("values survive the codec, and every truncation is refused", () => {
  const value = {
    whole: [0, 127, 128, -32, -33, 2 ** 32, -(2 ** 52)], real: [0.1, -1e300], flags: [true, false, null],
    texts: ["", "狼", "\ufeffx", "x".repeat(31), "é".repeat(300)], bytes: Uint8Array.of(1, 2, 3),
    wide: Object.fromEntries(Array.from({ length: 20 }, (_, i) => [`k${i}`, [[i]]])),
  };
  const bytes = encode(value);
  assert.deepEqual(decode(bytes), value);
  for (let length = 0; length < bytes.length; length++) assert.throws(() => decode(bytes.subarray(0, length)), /cut short/);
});

test("a key named __proto__ is only a key", () => {
  const map = decode(encode(JSON.parse('{"__proto__": {"alive": true}}')));
  assert.deepEqual([Object.keys(map), map.alive], [["__proto__"], undefined]);
});

test("a pose that is cut short is refused", () => {
  const frame = { tick: 1, full: true, gone: [], status: [[3, {}]], poses: Uint8Array.of(0x0d, 0x0a, 0x03) };
  assert.throws(() => new Mirror().apply(frame), /cut short/);
});

test("a three.js model that faces +z looks where its agent faces", () => {
  const yaw = THREE.yaw(30) * Math.PI / 180;
  const [x, , z] = THREE.toEngine([Math.cos(Math.PI / 6), Math.sin(Math.PI / 6)]);
  assert.ok(Math.hypot(Math.sin(yaw) - x, Math.cos(yaw) - z) < 1e-9);
});

test("events that were never polled are reported as missed", () => {
  let socket;
  const client = new Client("ws://unused", { WebSocket: class { constructor() { socket = this; } close() {} } });
  const missed = [];
  client.on("notification", ({ name, fields }) => missed.push([name, fields]));
  client.poll();
  for (let tick = 1; tick <= 3; tick++) {
    const events = Array.from({ length: 50_000 }, () => ({ tick, type: "say" }));
    socket.onmessage({ data: encode([2, "frame", [{ tick, full: tick === 1, gone: [], events }]]) });
  }
  const kept = client.poll();
  client.close();
  assert.deepEqual([missed, kept.length, kept[0].tick], [[["missed", { from: 1, to: 2 }]], 50_000, 3]);
});
