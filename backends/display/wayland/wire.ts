// Wayland's bytes, with no I/O. A message is an object's id, a word of size and opcode, and arguments in 32-bit words.
import { concat } from "@std/bytes/concat";

const HEADER_BYTES = 8;
/** What libwayland takes in one message. */
const MAX_REQUEST_BYTES = 4096;

/** A number is an int, a uint or an object's id. */
export type Argument = number | string;

/** The other end does not speak the protocol. */
export class WireError extends Error {}

/** A number as the protocol's 24.8 fixed point. */
export function fixed(value: number): number {
  return Math.round(value * 256);
}

function padded(length: number): number {
  return Math.ceil(length / 4) * 4;
}

export function encodeMessage(object: number, opcode: number, args: Argument[] = []): Uint8Array {
  const parts = args.map((arg) => typeof arg === "string" ? new TextEncoder().encode(`${arg}\0`) : arg);
  const size = parts.reduce<number>((sum, part) => sum + 4 + (typeof part === "number" ? 0 : padded(part.length)), 8);
  if (size > MAX_REQUEST_BYTES) throw new RangeError(`A Wayland message of ${size} bytes is too long`);
  const bytes = new Uint8Array(size);
  const view = new DataView(bytes.buffer);
  let at = 0;
  for (const part of [object, size << 16 | opcode, ...parts]) {
    view.setUint32(at, typeof part === "number" ? part : part.length, true);
    at += 4;
    if (typeof part === "number") continue;
    bytes.set(part, at);
    at += padded(part.length);
  }
  return bytes;
}

/** Its arguments are read in their order. */
export class Message {
  #at = 0;

  constructor(readonly object: number, readonly opcode: number, private readonly body: Uint8Array) {}

  #take(length: number): Uint8Array {
    if (this.#at + padded(length) > this.body.length) throw new WireError("a message ends inside an argument");
    const bytes = this.body.subarray(this.#at, this.#at + length);
    this.#at += padded(length);
    return bytes;
  }

  int(): number {
    return wordAt(this.#take(4), 0);
  }

  uint(): number {
    return this.int() >>> 0;
  }

  string(): string {
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(this.#take(this.uint()).subarray(0, -1));
  }

  /** An array argument, as the uints that it holds. */
  uints(): number[] {
    const bytes = this.#take(this.uint());
    return Array.from({ length: bytes.length >> 2 }, (_, index) => wordAt(bytes, 4 * index) >>> 0);
  }
}

function wordAt(bytes: Uint8Array, at: number): number {
  return bytes[at] | bytes[at + 1] << 8 | bytes[at + 2] << 16 | bytes[at + 3] << 24;
}

/** Cuts a stream into messages, wherever its chunks end. */
export class Splitter {
  #rest = new Uint8Array();

  push(chunk: Uint8Array): Message[] {
    const bytes = concat([this.#rest, chunk]);
    const messages: Message[] = [];
    let at = 0;
    while (at + HEADER_BYTES <= bytes.length) {
      const word = wordAt(bytes, at + 4);
      const size = word >>> 16;
      if (size < HEADER_BYTES || size % 4 !== 0) throw new WireError(`a message gives its size as ${size}`);
      if (at + size > bytes.length) break;
      messages.push(new Message(wordAt(bytes, at) >>> 0, word & 0xffff, bytes.subarray(at + HEADER_BYTES, at + size)));
      at += size;
    }
    this.#rest = bytes.subarray(at);
    return messages;
  }
}
