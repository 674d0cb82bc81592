// Cookies with no expiry date are not in Firefox's database, but in its session file: JSON in one LZ4 block.
const HEADER_BYTES = 12;
const MAX_BYTES = 2 ** 28;

export interface SessionCookie {
  host: string;
  name?: string;
  value?: string;
  path?: string;
  secure?: boolean;
  httponly?: boolean;
  sameSite?: number;
  schemeMap?: number;
  originAttributes?: Record<string, unknown>;
}

/** Undefined for what is not a whole file of that kind. */
export function unpackSession(bytes: Uint8Array): Uint8Array | undefined {
  if (bytes.length < HEADER_BYTES || new TextDecoder().decode(bytes.subarray(0, 8)) !== "mozLz40\0") return undefined;
  const size = new DataView(bytes.buffer, bytes.byteOffset).getUint32(8, true);
  if (size > MAX_BYTES) return undefined;
  const out = new Uint8Array(size);
  let [read, written] = [HEADER_BYTES, 0];
  const lengthFrom = (nibble: number): number => {
    let length = nibble;
    for (let more = nibble === 15 ? 255 : 0; more === 255 && read < bytes.length; length += more) more = bytes[read++];
    return length;
  };
  while (read < bytes.length) {
    const token = bytes[read++];
    const literals = lengthFrom(token >> 4);
    if (read + literals > bytes.length || written + literals > size) return undefined;
    out.set(bytes.subarray(read, read += literals), written);
    written += literals;
    if (read === bytes.length) break;
    const back = bytes[read++] | bytes[read++] << 8;
    const end = written + lengthFrom(token & 15) + 4;
    if (back === 0 || back > written || end > size) return undefined;
    for (; written < end; written++) out[written] = out[written - back];
  }
  return written === size ? out : undefined;
}

/** Those of the usual container. The file is there only while Firefox runs, and is written every 15 s. */
export function sessionCookies(profile: string): SessionCookie[] {
  try {
    const json = unpackSession(Deno.readFileSync(`${profile}/sessionstore-backups/recovery.jsonlz4`));
    const cookies: SessionCookie[] = json ? JSON.parse(new TextDecoder().decode(json)).cookies ?? [] : [];
    return cookies.filter(({ originAttributes = {} }) => !Object.values(originAttributes).some(Boolean));
  } catch (error) {
    if (error instanceof Deno.errors.NotFound || error instanceof SyntaxError) return [];
    throw error;
  }
}
