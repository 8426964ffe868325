// The part of MessagePack that the protocol uses: everything but extension types.

const MAX_DEPTH = 128;
const SHORT_TEXT = 24;
const utf8Decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const utf8Encoder = new TextEncoder();

class Reader {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    this.offset = 0;
  }

  /** Steps over some bytes, and returns where they start. @param {number} count */
  take(count) {
    if (count > this.bytes.length - this.offset) throw new Error("a message is cut short");
    return (this.offset += count) - count;
  }

  /** @param {number} size */
  unsigned(size) {
    let value = 0;
    for (let at = this.take(size); at < this.offset; at++) value = value * 256 + this.bytes[at];
    return value;
  }

  /** @param {number} length */
  span(length) {
    return this.bytes.subarray(this.take(length), this.offset);
  }

  /** @param {number} length */
  text(length) {
    const start = this.take(length);
    // A call to TextDecoder costs more than a short ASCII name does.
    let text = "";
    for (let at = start; length <= SHORT_TEXT && at < this.offset && this.bytes[at] < 0x80; at++) {
      text += String.fromCharCode(this.bytes[at]);
    }
    return text.length === length ? text : utf8Decoder.decode(this.bytes.subarray(start, this.offset));
  }

  /** @param {number} count @param {number} depth @returns {unknown[]} */
  list(count, depth) {
    const list = [];
    while (list.length < count) list.push(this.value(depth + 1));
    return list;
  }

  /** @param {number} count @param {number} depth */
  map(count, depth) {
    /** @type {Record<string, unknown>} */
    const map = {};
    for (let i = 0; i < count; i++) {
      const key = String(this.value(depth + 1));
      const value = this.value(depth + 1);
      if (key === "__proto__") Object.defineProperty(map, key, { value, enumerable: true });
      else map[key] = value;
    }
    return map;
  }

  /** @param {number} depth @returns {unknown} */
  value(depth) {
    if (depth > MAX_DEPTH) throw new Error("a message is nested too deeply");
    const head = this.bytes[this.take(1)];
    if (head < 0x80) return head;
    if (head < 0x90) return this.map(head - 0x80, depth);
    if (head < 0xa0) return this.list(head - 0x90, depth);
    if (head < 0xc0) return this.text(head - 0xa0);
    if (head >= 0xe0) return head - 0x100;
    switch (head) {
      case 0xc0: return null;
      case 0xc2: return false;
      case 0xc3: return true;
      case 0xc4: case 0xc5: case 0xc6: return this.span(this.unsigned(1 << (head - 0xc4)));
      case 0xca: return this.view.getFloat32(this.take(4));
      case 0xcb: return this.view.getFloat64(this.take(8));
      case 0xcc: case 0xcd: case 0xce: case 0xcf: return this.unsigned(1 << (head - 0xcc));
      case 0xd0: return this.view.getInt8(this.take(1));
      case 0xd1: return this.view.getInt16(this.take(2));
      case 0xd2: return this.view.getInt32(this.take(4));
      case 0xd3: return Number(this.view.getBigInt64(this.take(8)));
      case 0xd9: case 0xda: case 0xdb: return this.text(this.unsigned(1 << (head - 0xd9)));
      case 0xdc: case 0xdd: return this.list(this.unsigned(2 << (head - 0xdc)), depth);
      case 0xde: case 0xdf: return this.map(this.unsigned(2 << (head - 0xde)), depth);
      default: throw new Error(`the byte 0x${head.toString(16)} starts no value of the protocol`);
    }
  }
}

class Writer {
  bytes = new Uint8Array(256);
  view = new DataView(this.bytes.buffer);
  length = 0;

  /** Writes a type byte, and returns where its payload goes. @param {number} type @param {number} size */
  head(type, size = 0) {
    const needed = this.length + 1 + size;
    if (needed > this.bytes.length) {
      const larger = new Uint8Array(2 * needed);
      larger.set(this.bytes);
      this.bytes = larger;
      this.view = new DataView(larger.buffer);
    }
    this.bytes[this.length] = type;
    this.length = needed;
    return needed - size;
  }

  /** @param {number} type one with a 32-bit count @param {number} count @param {Uint8Array} [payload] */
  counted(type, count, payload) {
    const at = this.head(type, 4 + (payload?.length ?? 0));
    this.view.setUint32(at, count);
    if (payload) this.bytes.set(payload, at + 4);
  }

  /** @param {number} value */
  number(value) {
    const whole = Number.isSafeInteger(value);
    if (whole && value >= -32 && value < 128) {
      this.head(value & 0xff);
      return;
    }
    const at = this.head(whole ? 0xd3 : 0xcb, 8);
    if (whole) this.view.setBigInt64(at, BigInt(value));
    else this.view.setFloat64(at, value);
  }

  /** @param {string} text */
  text(text) {
    const bytes = utf8Encoder.encode(text);
    if (bytes.length >= 32) {
      this.counted(0xdb, bytes.length, bytes);
      return;
    }
    const at = this.head(0xa0 + bytes.length, bytes.length);
    this.bytes.set(bytes, at);
  }

  /** @param {unknown[]} items @param {boolean} paired whether they are a map's keys and values */
  items(items, paired) {
    const count = paired ? items.length / 2 : items.length;
    if (count < 16) this.head((paired ? 0x80 : 0x90) + count);
    else this.counted(paired ? 0xdf : 0xdd, count);
    for (const item of items) this.value(item);
  }

  /** @param {unknown} value */
  value(value) {
    if (value === null || value === undefined) this.head(0xc0);
    else if (typeof value === "boolean") this.head(value ? 0xc3 : 0xc2);
    else if (typeof value === "number") this.number(value);
    else if (typeof value === "string") this.text(value);
    else if (value instanceof Uint8Array) this.counted(0xc6, value.length, value);
    else if (Array.isArray(value)) this.items(value, false);
    else if (typeof value === "object") this.items(Object.entries(value).filter((pair) => pair[1] !== undefined).flat(), true);
    else throw new TypeError(`a ${typeof value} cannot be sent`);
  }
}

/** Reads exactly one value. Throws if the bytes are anything else. @param {Uint8Array} bytes */
export function decode(bytes) {
  const reader = new Reader(bytes);
  const value = reader.value(0);
  if (reader.offset < bytes.length) throw new Error("a message has bytes left over");
  return value;
}

/** @param {unknown} value */
export function encode(value) {
  const writer = new Writer();
  writer.value(value);
  return writer.bytes.subarray(0, writer.length);
}
