// The connection to a server: calls, the mirror, and coming back after a break.
import { Emitter } from "./emitter.js";
import { Mirror } from "./mirror.js";
import { decode, encode } from "./msgpack.js";

/** @typedef {import("./mirror.js").Fields} Fields */
/** @typedef {import("./events.js").MenaceEvent} MenaceEvent */
/**
 * @typedef {object} Signals
 * @property {boolean} connected whether the server knew the key, and so kept this client's agents
 * @property {string} disconnected the problem
 * @property {Fields} frame once the mirror has applied it
 * @property {MenaceEvent} event
 * @property {{name: string, fields: Fields}} notification any but `frame`
 */

const PROTOCOL = 1;
const HELLO_MS = 5000;
const FIRST_RETRY_MS = 100;
const LAST_RETRY_MS = 2000;
const MAX_UNPOLLED_EVENTS = 100_000;

export const Code = Object.freeze({
  DISCONNECTED: -1, UNKNOWN_METHOD: 1, BAD_ARGUMENT: 2, NOT_FOUND: 3, REFUSED: 4, UNAUTHORIZED: 5,
});

export class MenaceError extends Error {
  /** @param {number} code one of Code @param {string} message */
  constructor(code, message) {
    super(message);
    this.name = "MenaceError";
    this.code = code;
  }
}

/** @extends {Emitter<Signals>} */
export class Client extends Emitter {
  mirror = new Mirror();
  /** Each event, under its type. @type {Emitter<import("./events.js").EventMap>} */
  events = new Emitter();
  /**
   * Calls wait while `connecting`, and fail while `reconnecting`. `closed` is final.
   * @type {"connecting" | "connected" | "reconnecting" | "closed"}
   */
  state = "connecting";
  /** The server's last answer to `hello`. @type {Fields} */
  hello = {};
  /** Why it is not connected. */
  problem = "";
  /** The code with which the server refused `hello`, if it did. */
  refusal = 0;
  /** The server's clock factor, as last announced. */
  speed = 1;

  #token;
  #Socket;
  /** @type {WebSocket | null} */ #socket = null;
  /** @type {Uint8Array[]} */ #unsent = [];
  /** @type {Map<number, {resolve: (result: Fields) => void, reject: (error: Error) => void}>} */
  #calls = new Map();
  #lastNumber = 0;
  /** @type {Fields | null} */ #subscription = null;
  /** @type {MenaceEvent[] | null} */ #unpolled = null;
  #polledAt = performance.now();
  #retryMs = FIRST_RETRY_MS;
  /** @type {ReturnType<typeof setTimeout> | undefined} */ #timer;

  /**
   * @param {string} url
   * @param {{token?: string, key?: string, WebSocket?: typeof WebSocket}} options
   */
  constructor(url = "ws://127.0.0.1:7778/ws", options = {}) {
    super();
    this.url = url;
    this.key = options.key;
    this.#token = options.token;
    this.#Socket = options.WebSocket ?? globalThis.WebSocket;
    if (!this.#Socket) throw new Error("there is no WebSocket here: pass the `ws` package's as an option");
    this.#connect();
  }

  get connected() {
    return this.state === "connected";
  }

  close() {
    this.#drop("the client is closed", "closed");
  }

  /**
   * Advances the mirror's clock, and returns the events since the last poll. Call it each frame.
   * No events are kept for a program that never polls.
   */
  poll() {
    const now = performance.now();
    this.mirror.clock.advance((now - this.#polledAt) / 1000);
    this.#polledAt = now;
    const events = this.#unpolled ?? [];
    this.#unpolled = [];
    return events;
  }

  /** Rejects with a MenaceError. @param {string} method @param {Fields} args @returns {Promise<Fields>} */
  call(method, args = {}) {
    return new Promise((resolve, reject) => {
      const number = this.#lastNumber = this.#lastNumber % 0x7fffffff + 1;
      if (this.#send([0, number], method, args)) this.#calls.set(number, { resolve, reject });
      else reject(new MenaceError(Code.DISCONNECTED, this.problem));
    });
  }

  /** A call with no reply. If it fails, the server sends a `notice`. @param {string} method @param {Fields} args */
  notify(method, args = {}) {
    this.#send([2], method, args);
  }

  /** Starts the frames that fill the mirror, now and after each reconnection. @param {Fields} options */
  subscribe(topics = ["poses", "decisions", "events"], options = {}) {
    return this.call("subscribe", { topics, ...options });
  }

  /** @param {number[]} head @param {string} method @param {Fields} args */
  #send(head, method, args) {
    const message = encode([...head, method, [args]]);
    if (method === "subscribe") this.#subscription = args;
    if (method === "unsubscribe") this.#subscription = null;
    if (this.state === "connecting") this.#unsent.push(message);
    else if (this.connected) this.#socket?.send(message);
    else return false;
    return true;
  }

  #connect() {
    const socket = this.#socket = new this.#Socket(this.url);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => socket.send(encode([0, 0, "hello", [
      { protocol: PROTOCOL, token: this.#token, key: this.key, seen: this.mirror.tick || undefined }]]));
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onerror = () => {}; // `close` follows, and the `ws` package throws if nobody listens
    socket.onclose = () => this.#lose("the connection was closed");
    this.#timer = setTimeout(() => this.#lose("no answer"), HELLO_MS);
  }

  /** @param {string} cause */
  #lose(cause) {
    this.#drop(`${this.connected ? "lost" : "cannot connect to"} ${this.url}: ${cause}`, "reconnecting");
  }

  /** @param {string} problem @param {"reconnecting" | "closed"} state */
  #drop(problem, state) {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    const news = state !== this.state;
    this.#socket = null;
    this.#unsent = [];
    this.state = state;
    this.problem = problem;
    if (state === "reconnecting") this.#timer = setTimeout(() => this.#connect(), this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
    for (const call of this.#calls.values()) call.reject(new MenaceError(Code.DISCONNECTED, problem));
    this.#calls.clear();
    if (news) this.emit("disconnected", problem);
  }

  /** @param {ArrayBuffer} data */
  #receive(data) {
    try {
      const message = decode(new Uint8Array(data));
      if (!Array.isArray(message)) throw new Error("a message is not a list");
      if (message[0] === 1) this.#onReply(message[1], message[2], message[3] ?? {});
      else this.#onNotification(message[1], message[2][0] ?? {});
    } catch (error) {
      this.#lose(/** @type {Error} */ (error).message);
    }
  }

  /** @param {number} number @param {[number, string] | null} error @param {Fields} result */
  #onReply(number, error, result) {
    const call = this.#calls.get(number);
    this.#calls.delete(number);
    if (number === 0 && error) {
      this.refusal = error[0];
      this.#drop(`${this.url} refused hello: ${error[1]}`, "closed");
    } else if (number === 0) this.#onHello(result);
    else if (error) call?.reject(new MenaceError(error[0], error[1]));
    else call?.resolve(result);
  }

  /** @param {Fields} hello */
  #onHello(hello) {
    clearTimeout(this.#timer);
    const again = this.state === "reconnecting";
    this.state = "connected";
    this.problem = "";
    this.hello = hello;
    this.key = hello.key;
    this.speed = hello.speed ?? 1;
    this.mirror.clock.onHello(hello.rate, this.speed, hello.paused, hello.lockstep);
    this.#retryMs = FIRST_RETRY_MS;
    for (const message of this.#unsent.splice(0)) this.#socket?.send(message);
    if (again && this.#subscription) this.notify("subscribe", this.#subscription);
    if (!hello.rejoined) this.mirror.clear(); // another server's ids mean other agents
    this.emit("connected", hello.rejoined);
  }

  /** @param {string} name @param {Fields} fields */
  #onNotification(name, fields) {
    if (name !== "frame") {
      if (name === "clock") this.mirror.clock.onClock(this.speed = fields.speed, fields.paused);
      this.emit("notification", { name, fields });
      return;
    }
    this.mirror.apply(fields);
    for (const event of fields.events ?? []) {
      this.#unpolled?.push(event);
      this.emit("event", event);
      this.events.emit(event.type, event);
    }
    if (this.#unpolled && this.#unpolled.length > MAX_UNPOLLED_EVENTS) {
      const dropped = this.#unpolled.slice(0, -MAX_UNPOLLED_EVENTS / 2);
      this.#unpolled = this.#unpolled.slice(dropped.length);
      const ticks = { from: dropped[0].tick, to: dropped[dropped.length - 1].tick };
      this.emit("notification", { name: "missed", fields: ticks });
    }
    this.emit("frame", fields);
  }
}
