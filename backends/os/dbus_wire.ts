// D-Bus messages as bytes. Bodies go through dbus-native's codec, without its connection, which is built on Node
// streams and loads an XML parser. Headers are done here: by the general codec they were most of the cost of a call.
import BodyReader from "dbus-native/lib/dbus-buffer.js";
import marshall from "dbus-native/lib/marshall.js";

export const MESSAGE_TYPE = { call: 1, reply: 2, error: 3, signal: 4 } as const;
export const NO_REPLY_EXPECTED = 1;

export interface Message {
  type: number;
  serial: number;
  flags?: number;
  replySerial?: number;
  destination?: string;
  sender?: string;
  path?: string;
  interface?: string;
  member?: string;
  errorName?: string;
  signature?: string;
  body?: unknown[];
}

const FIXED_HEADER_BYTES = 16;
/** The protocol's own limit. */
const MAX_MESSAGE_BYTES = 2 ** 27;
const LITTLE_ENDIAN = 0x6c;

/** A header's fields by their codes, each with its type. */
const FIELDS = [
  ["path", "o"],
  ["interface", "s"],
  ["member", "s"],
  ["errorName", "s"],
  ["replySerial", "u"],
  ["destination", "s"],
  ["sender", "s"],
  ["signature", "g"],
] as const;
const NO_BYTES = new Uint8Array(0);

function align(offset: number, size: number): number {
  return Math.ceil(offset / size) * size;
}

function putNumber(bytes: Uint8Array, at: number, value: number): void {
  for (let index = 0; index < 4; index++) bytes[at + index] = value >>> 8 * index;
}

export function encode(message: Message): Uint8Array {
  const body: Uint8Array = message.signature ? marshall(message.signature, message.body ?? []) : NO_BYTES;
  // A field takes at most 16 bytes besides its text.
  const room = FIELDS.reduce((sum, [name]) => sum + 16 + String(message[name] ?? "").length, FIXED_HEADER_BYTES + 8);
  const bytes = new Uint8Array(room + body.length);
  let at = FIXED_HEADER_BYTES;
  FIELDS.forEach(([name, type], index) => {
    const value = message[name];
    if (!value) return;
    at = align(at, 8);
    bytes[at] = index + 1;
    bytes[at + 1] = 1;
    bytes[at + 2] = type.charCodeAt(0);
    putNumber(bytes, at + 4, typeof value === "number" ? value : value.length);
    at += type === "g" ? 5 : 8;
    if (typeof value === "number") return;
    // Every name in a header is ASCII.
    for (let letter = 0; letter < value.length; letter++) bytes[at++] = value.charCodeAt(letter);
    at++;
  });
  bytes.set([LITTLE_ENDIAN, message.type, message.flags ?? 0, 1]);
  putNumber(bytes, 4, body.length);
  putNumber(bytes, 8, message.serial);
  putNumber(bytes, 12, at - FIXED_HEADER_BYTES);
  bytes.set(body, align(at, 8));
  return bytes.subarray(0, align(at, 8) + body.length);
}

/** The length of the message that starts at `offset`, or of its fixed header while that is not all there. */
export function messageLength(bytes: Uint8Array, offset: number): number {
  if (bytes.length - offset < FIXED_HEADER_BYTES) return FIXED_HEADER_BYTES;
  const header = new DataView(bytes.buffer, bytes.byteOffset + offset, FIXED_HEADER_BYTES);
  const little = header.getUint8(0) === LITTLE_ENDIAN;
  const length = FIXED_HEADER_BYTES + align(header.getUint32(12, little), 8) + header.getUint32(4, little);
  if (length > MAX_MESSAGE_BYTES) throw new RangeError(`a D-Bus message claims ${length} bytes`);
  return length;
}

/** Throws for a message that is malformed. */
export function decode(bytes: Uint8Array): Message {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const numberAt = (at: number): number => view.getUint32(at, bytes[0] === LITTLE_ENDIAN);
  const message: Message = { type: bytes[1], flags: bytes[2], serial: numberAt(8) };
  const end = FIXED_HEADER_BYTES + numberAt(12);
  if (end > bytes.length) throw new RangeError("a D-Bus header runs past the end of its message");
  for (let at = FIXED_HEADER_BYTES; at < end; at = align(at, 8)) {
    const name = FIELDS[bytes[at] - 1]?.[0];
    const type = String.fromCharCode(bytes[at + 2]);
    if (!"osug".includes(type)) throw new TypeError("a D-Bus header has a field of an unknown type");
    const size = type === "g" ? bytes[at + 4] : numberAt(at + 4);
    at += type === "g" ? 5 : 8;
    if (name === "replySerial") message[name] = size;
    if (type === "u") continue;
    if (at + size > end) throw new RangeError("a D-Bus header's field runs past its end");
    let text = "";
    for (const last = at + size; at < last; at++) text += String.fromCharCode(bytes[at]);
    if (name && name !== "replySerial") message[name] = text;
    at++;
  }
  if (!message.signature) return message;
  const start = align(end, 8);
  const body = Buffer.from(bytes.buffer, bytes.byteOffset + start, bytes.length - start);
  message.body = new BodyReader(body, 0, undefined, bytes[0]).read(message.signature);
  return message;
}

/** The Unix sockets that a D-Bus address names, as `Deno.connect` takes them. */
export function socketPaths(address: string): string[] {
  return address.split(";").flatMap((entry) => {
    const match = entry.match(/^unix:(?:.*,)?(path|abstract)=([^,]+)/);
    if (!match) return [];
    try {
      return [(match[1] === "abstract" ? "\0" : "") + decodeURIComponent(match[2])];
    } catch {
      return [];
    }
  });
}
