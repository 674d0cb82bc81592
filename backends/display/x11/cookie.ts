import { COOKIE_PROTOCOL } from "./setup.ts";
import { decodeLatin1 } from "./wire.ts";

const FAMILY = { internet: 0, local: 256, wild: 65535 };
const MAX_FILE_BYTES = 2 ** 20;

export interface CookieEntry {
  family: number;
  address: string;
  /** The display's number, or "" for any. */
  display: string;
  protocol: string;
  cookie: Uint8Array;
}

/** The entries of an Xauthority file. A torn end is left out, as Xlib leaves it. */
export function parseCookieFile(bytes: Uint8Array): CookieEntry[] {
  let at = 0;
  const number = (): number => (at += 2, (bytes[at - 2] << 8) | bytes[at - 1]);
  const field = (): Uint8Array => {
    const length = number();
    return bytes.subarray(at, at += length);
  };
  const entries: CookieEntry[] = [];
  while (at < bytes.length) {
    const family = number();
    const [address, display, protocol] = [field(), field(), field()].map(decodeLatin1);
    const cookie = field();
    if (at <= bytes.length) entries.push({ family, address, display, protocol, cookie });
  }
  return entries;
}

/** The first cookie for that display on this machine. Another machine's, in a shared home, is never sent. */
export function chooseCookie(entries: CookieEntry[], display: number, hostnames: string[]): Uint8Array | undefined {
  const isHere = ({ family, address }: CookieEntry): boolean =>
    family === FAMILY.wild || (family === FAMILY.local && hostnames.includes(address)) ||
    (family === FAMILY.internet && address.startsWith("\x7f"));
  return entries.find((entry) => {
    return entry.protocol === COOKIE_PROTOCOL && ["", String(display)].includes(entry.display) && isHere(entry);
  })?.cookie;
}

export interface Credentials {
  cookie?: Uint8Array;
  /** What to tell the user if the server refuses. */
  ifRefused: string;
}

/** Never fails: many servers need no cookie. */
export function readCredentials(env: Record<string, string>, display: number): Credentials {
  const path = env.XAUTHORITY || (env.HOME && `${env.HOME}/.Xauthority`);
  if (!path) return { ifRefused: "it wants a cookie, and neither XAUTHORITY nor HOME is set" };
  let bytes: Uint8Array;
  try {
    const { isFile, size } = Deno.statSync(path);
    if (!isFile || size > MAX_FILE_BYTES) return { ifRefused: `it wants a cookie, and ${path} is not a cookie file` };
    bytes = Deno.readFileSync(path);
  } catch (error) {
    const cause = error instanceof Deno.errors.NotFound ? "does not exist" : "cannot be read";
    return { ifRefused: `it wants a cookie, and ${path} ${cause}` };
  }
  const hostnames = [Deno.hostname(), env.XAUTHLOCALHOSTNAME ?? "localhost"];
  const cookie = chooseCookie(parseCookieFile(bytes), display, hostnames);
  return cookie
    ? { cookie, ifRefused: `the cookie in ${path} was refused` }
    : { ifRefused: `it wants a cookie, and ${path} has none for it` };
}
