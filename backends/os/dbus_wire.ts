// D-Bus messages as bytes. Only dbus-native's codec is used: its connection is built on Node streams, and loads an XML
// parser that nothing here needs.
import codec from "dbus-native/lib/message.js";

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

export function encode(message: Message): Uint8Array {
  return codec.marshall(message);
}

/** The length of the message that starts at `offset`, or of its fixed header while that is not all there. */
export function messageLength(bytes: Uint8Array, offset: number): number {
  if (bytes.length - offset < FIXED_HEADER_BYTES) return FIXED_HEADER_BYTES;
  const header = new DataView(bytes.buffer, bytes.byteOffset + offset, FIXED_HEADER_BYTES);
  const little = header.getUint8(0) === LITTLE_ENDIAN;
  const length = FIXED_HEADER_BYTES + Math.ceil(header.getUint32(12, little) / 8) * 8 + header.getUint32(4, little);
  if (length > MAX_MESSAGE_BYTES) throw new RangeError(`a D-Bus message claims ${length} bytes`);
  return length;
}

export function decode(bytes: Uint8Array): Message {
  return codec.unmarshall(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)) as Message;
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
