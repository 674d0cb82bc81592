// D-Bus messages as bytes.
import { orNothing } from "../errors.ts";
import { align, readValues, Writer } from "./values.ts";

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

/** One for all messages, since a tree is thousands of them. */
let writer = new Writer();
const KEPT_WRITER_BYTES = 65_536;

export function encode(message: Message): Uint8Array {
  const out = writer;
  try {
    for (const byte of [LITTLE_ENDIAN, message.type, message.flags ?? 0, 1]) out.byte(byte);
    const [bodyLengthAt, _serialAt, fieldsLengthAt] = [out.count(), out.count(message.serial), out.count()];
    FIELDS.forEach(([name, type], index) => {
      const value = message[name];
      if (!value) return;
      out.alignTo(8);
      // The field's code, and then its type as a signature of one letter.
      out.count(index + 1 | 1 << 8 | type.charCodeAt(0) << 16);
      if (typeof value === "number") out.count(value);
      else out.text(type, value);
    });
    out.setCount(fieldsLengthAt, out.length - FIXED_HEADER_BYTES);
    out.alignTo(8);
    const bodyAt = out.length;
    if (message.signature) out.values(message.signature, message.body ?? []);
    out.setCount(bodyLengthAt, out.length - bodyAt);
    if (out.length > KEPT_WRITER_BYTES) writer = new Writer();
    return out.finish();
  } catch (error) {
    writer = new Writer();
    throw error;
  }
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
  if (message.signature) message.body = readValues(message.signature, bytes, align(end, 8), bytes[0] === LITTLE_ENDIAN);
  return message;
}

/** The Unix sockets that a D-Bus address names, as `Deno.connect` takes them. */
export function socketPaths(address: string): string[] {
  return address.split(";").flatMap((entry) => {
    const match = entry.match(/^unix:(?:.*,)?(path|abstract)=([^,]+)/);
    if (!match) return [];
    return orNothing(() => [(match[1] === "abstract" ? "\0" : "") + decodeURIComponent(match[2])]) ?? [];
  });
}
