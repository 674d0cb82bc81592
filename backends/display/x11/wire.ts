// The X11 protocol's bytes, with no I/O. The connection is opened little-endian, so every number here is.

/** A request that gets no reply. */
export interface Request {
  /** The protocol's name for it, for error messages. */
  name: string;
  bytes: Uint8Array;
}

/** A request that gets one reply. */
export interface Query<Reply> extends Request {
  /** Offsets count from the reply's first byte, as the protocol's tables do. */
  decode(reply: Packet): Reply;
}

export function padded(length: number): number {
  return Math.ceil(length / 4) * 4;
}

/** What follows a request's four header bytes. Negative numbers are written in two's complement. */
export class Body {
  readonly octets: number[] = [];

  u8(...values: number[]): this {
    for (const value of values) this.octets.push(value & 0xff);
    return this;
  }

  u16(...values: number[]): this {
    for (const value of values) this.u8(value, value >> 8);
    return this;
  }

  u32(...values: number[]): this {
    for (const value of values) this.u16(value, value >> 16);
    return this;
  }

  skip(count: number): this {
    return this.bytes(new Uint8Array(count));
  }

  bytes(bytes: Iterable<number>): this {
    for (const byte of bytes) this.octets.push(byte);
    return this;
  }

  /** Pads to a multiple of four bytes. The end of a request is padded without this. */
  align(): this {
    return this.skip(padded(this.octets.length) - this.octets.length);
  }
}

const MAX_REQUEST_BYTES = 4 * 0xffff;

/** `detail` is the header's second byte: an extension's minor opcode, or a core request's small argument. */
export function request(name: string, opcode: number, detail: number, body = new Body()): Request {
  const bytes = new Uint8Array(4 + padded(body.octets.length));
  if (bytes.length > MAX_REQUEST_BYTES) throw new RangeError(`${name} is too long for one X11 request`);
  bytes.set([opcode, detail, bytes.length >> 2, bytes.length >> 10]);
  bytes.set(body.octets, 4);
  return { name, bytes };
}

export function query<Reply>(
  name: string,
  opcode: number,
  detail: number,
  body: Body,
  decode: (reply: Packet) => Reply,
): Query<Reply> {
  return { name, bytes: request(name, opcode, detail, body).bytes, decode };
}

/** A reply or an event. Reading past its end throws a `RangeError`. */
export class Packet {
  readonly #view: DataView;

  constructor(readonly bytes: Uint8Array) {
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  u8(offset: number): number {
    return this.#view.getUint8(offset);
  }

  u16(offset: number): number {
    return this.#view.getUint16(offset, true);
  }

  i16(offset: number): number {
    return this.#view.getInt16(offset, true);
  }

  u32(offset: number): number {
    return this.#view.getUint32(offset, true);
  }

  i32(offset: number): number {
    return this.#view.getInt32(offset, true);
  }

  /** Not a copy. */
  slice(offset: number, length: number): Uint8Array {
    if (offset + length > this.bytes.length) throw new RangeError("A field runs past the end of its packet");
    return this.bytes.subarray(offset, offset + length);
  }

  /** `count` items of `size` bytes each. `read` gets each one's offset. */
  list<Item>(offset: number, count: number, size: number, read: (at: number) => Item): Item[] {
    this.slice(offset, count * size);
    return Array.from({ length: count }, (_, index) => read(offset + index * size));
  }

  u32s(offset: number, count: number): number[] {
    return this.list(offset, count, 4, (at) => this.u32(at));
  }

  latin1(offset: number, length: number): string {
    return decodeLatin1(this.slice(offset, length));
  }
}

/** True ISO 8859-1. TextDecoder's "latin1" is Windows-1252. */
export function decodeLatin1(bytes: Uint8Array): string {
  let text = "";
  for (const byte of bytes) text += String.fromCharCode(byte);
  return text;
}

export const ERROR_PACKET = 0;
export const REPLY_PACKET = 1;
/** The code of every XInput 2 event: its extension's opcode is at byte 1, and its own type at byte 8. */
export const GENERIC_EVENT = 35;

/** An event's code, whether the server made it or a client sent it. */
export function eventCode(event: Packet): number {
  return event.u8(0) & 0x7f;
}

const HEADER_BYTES = 32;
/** A picture of the largest screen, 16,384 pixels a side. */
const MAX_PACKET_BYTES = HEADER_BYTES + 2 ** 30;

/** Cuts the server's stream into packets. Read into `space()`, then say how much came with `filled`. */
export class Framer {
  readonly #buffer = new Uint8Array(64 * 1024);
  #held = 0;
  /** A packet whose header has come. The rest is read straight into it, so a picture is never copied. */
  #open: { bytes: Uint8Array; held: number } | undefined;

  space(): Uint8Array {
    return this.#open ? this.#open.bytes.subarray(this.#open.held) : this.#buffer.subarray(this.#held);
  }

  /** The packets that are now whole. */
  filled(count: number): Packet[] {
    const open = this.#open;
    if (open) {
      open.held += count;
      if (open.held < open.bytes.length) return [];
      this.#open = undefined;
      return [new Packet(open.bytes)];
    }
    const packets: Packet[] = [];
    const received = new Packet(this.#buffer.subarray(0, this.#held + count));
    let start = 0;
    while (received.bytes.length - start >= HEADER_BYTES) {
      const kind = received.u8(start);
      const isLong = kind === REPLY_PACKET || (kind & 0x7f) === GENERIC_EVENT;
      const length = HEADER_BYTES + (isLong ? 4 * received.u32(start + 4) : 0);
      if (length > MAX_PACKET_BYTES) throw new RangeError(`A packet claims ${length} bytes`);
      const part = received.bytes.subarray(start, start + length);
      const bytes = new Uint8Array(length);
      bytes.set(part);
      start += part.length;
      if (part.length === length) packets.push(new Packet(bytes));
      else this.#open = { bytes, held: part.length };
    }
    this.#buffer.copyWithin(0, start, received.bytes.length);
    this.#held = received.bytes.length - start;
    return packets;
  }
}

const CORE_ERRORS = ("Request Value Window Pixmap Atom Cursor Font Match Drawable Access Alloc Colormap GContext " +
  "IDChoice Name Length Implementation").split(" ");

/** The server turned a request down. */
export class XError extends Error {
  /** `BadWindow`, `BadMatch` and so on; `error 150` for an extension's own. */
  readonly kind: string;

  constructor(requestName: string, readonly code: number, readonly value: number) {
    const kind = CORE_ERRORS[code - 1] ? `Bad${CORE_ERRORS[code - 1]}` : `error ${code}`;
    super(`The X server answered ${requestName} with ${kind} (0x${value.toString(16)})`);
    this.kind = kind;
  }
}

/** The answer about a window, or null when it has gone: any window can, between two requests. */
export function unlessGone<Reply>(reply: Promise<Reply>): Promise<Reply | null> {
  return reply.catch((error: unknown) => {
    if (error instanceof XError && (error.kind === "BadWindow" || error.kind === "BadDrawable")) return null;
    throw error;
  });
}

export function unlessRefused<Reply>(reply: Promise<Reply>): Promise<Reply | undefined> {
  return reply.catch((error: unknown) => error instanceof XError ? undefined : Promise.reject(error));
}
