import { DeskError } from "../../errors.ts";
import { quote } from "../../text.ts";

export type Endpoint = { transport: "unix"; path: string } | { transport: "tcp"; hostname: string; port: number };

export interface DisplayName {
  number: number;
  screen: number;
  /** To be tried in turn. */
  endpoints: Endpoint[];
}

const FIRST_TCP_PORT = 6000;
const NAME = /^(?:(?<protocol>[^/:]*)\/)?(?<host>[^/]*):(?<number>\d{1,9})(?:\.(?<screen>\d{1,3}))?$/;

/** Where the server named by a DISPLAY listens. */
export function parseDisplayName(display: string | undefined): DisplayName {
  if (!display) {
    throw new DeskError("unavailable", "There is no display: DISPLAY is not set", {
      hint: "Set DISPLAY, such as DISPLAY=:0, or start a private screen with `ccdesk screen start`.",
    });
  }
  const parts = NAME.exec(display.trim())?.groups;
  if (!parts) {
    throw new DeskError("unavailable", `DISPLAY is ${quote(display)}, which does not name an X display`, {
      hint: "Set it like :0, :0.1 or localhost:10.",
    });
  }
  const { protocol = "", host } = parts;
  const [number, screen] = [Number(parts.number), Number(parts.screen ?? 0)];
  if (protocol === "unix" || host === "unix" || (host === "" && !/^(tcp|inet6?)$/.test(protocol))) {
    const path = `/tmp/.X11-unix/X${number}`;
    // The abstract socket outlasts a cleaned or private /tmp.
    return { number, screen, endpoints: [path, `\0${path}`].map((path) => ({ transport: "unix", path })) };
  }
  const port = FIRST_TCP_PORT + number;
  const hostnames = port > 0xffff ? [] : loopbackAddresses(host);
  if (hostnames.length === 0) {
    throw new DeskError("unavailable", `DISPLAY is ${quote(display)}, which is not a display on this machine`, {
      hint: "ccdesk connects only to local sockets and loopback. Run it on that machine, or log in with ssh -X.",
    });
  }
  return { number, screen, endpoints: hostnames.map((hostname) => ({ transport: "tcp", hostname, port })) };
}

function loopbackAddresses(host: string): string[] {
  if (host === "" || host.toLowerCase() === "localhost") return ["127.0.0.1", "::1"];
  if (host === "::1" || host === "[::1]") return ["::1"];
  return /^127(\.(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)){3}$/.test(host) ? [host] : [];
}
