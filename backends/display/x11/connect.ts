import { DeskError, messageOf } from "../../errors.ts";
import { writeAll } from "../../os/sockets.ts";
import { withDeadline } from "../../os/wait.ts";
import { oneLine, plural } from "../../text.ts";
import { type Endpoint, parseDisplayName } from "./address.ts";
import { Connection, serverFrozen, SILENCE_LIMIT_MS } from "./connection.ts";
import { readCredentials } from "./cookie.ts";
import { decodeGreeting, encodeHello, type Greeting, GREETING_HEADER_BYTES, greetingLength } from "./setup.ts";
import { Packet } from "./wire.ts";

/** Connects to the server that `env` names, in one round trip. */
export async function connectX11(env: Record<string, string>, signal: AbortSignal): Promise<Connection> {
  signal.throwIfAborted();
  const { number, screen, endpoints } = parseDisplayName(env.DISPLAY);
  const name = oneLine(env.DISPLAY);
  const { cookie, ifRefused } = readCredentials(env, number);
  const dialled = dial(endpoints, name);
  try {
    const greeted = dialled.then((socket) => greet(socket, cookie, screen, name));
    const greeting = await withDeadline(greeted, SILENCE_LIMIT_MS, signal, () => serverFrozen(name));
    if ("setup" in greeting) return new Connection(await dialled, greeting.setup, name);
    if ("screenCount" in greeting) {
      throw new DeskError("unavailable", `The X display ${name} has only ${plural(greeting.screenCount, "screen")}`, {
        hint: "Leave the part after the dot out of DISPLAY.",
      });
    }
    const isAboutCookie = /authori[sz]|cookie|protocol specified/i.test(greeting.refusal);
    const cause = isAboutCookie ? `${ifRefused} (${greeting.refusal})` : greeting.refusal;
    throw new DeskError("unavailable", `Cannot connect to the X display ${name}: ${oneLine(cause)}`, {
      hint: isAboutCookie
        ? "Set XAUTHORITY to the file that `echo $XAUTHORITY` shows in a terminal on that desktop."
        : "Close some of its programs, or see the X server's log.",
    });
  } catch (error) {
    dialled.then((socket) => socket.close(), () => {});
    throw error;
  }
}

async function dial(endpoints: Endpoint[], name: string): Promise<Deno.Conn> {
  let cause = "no X server is running there";
  for (const endpoint of endpoints) {
    try {
      if (endpoint.transport === "unix") return await Deno.connect(endpoint);
      const socket = await Deno.connect(endpoint);
      socket.setNoDelay(true);
      return socket;
    } catch (error) {
      if (error instanceof Deno.errors.PermissionDenied) cause = "this user may not open its socket";
    }
  }
  throw new DeskError("unavailable", `Cannot connect to the X display ${name}: ${cause}`, {
    hint: "Check DISPLAY, or start a private screen with `ccdesk screen start`.",
  });
}

async function greet(
  socket: Deno.Conn,
  cookie: Uint8Array | undefined,
  screen: number,
  name: string,
): Promise<Greeting> {
  try {
    await writeAll(socket, encodeHello(cookie));
    const header = await fill(socket, new Uint8Array(GREETING_HEADER_BYTES));
    const greeting = new Uint8Array(greetingLength(new Packet(header)));
    greeting.set(header);
    await fill(socket, greeting.subarray(header.length));
    return decodeGreeting(new Packet(greeting), screen);
  } catch (error) {
    const cause = error instanceof RangeError ? "what answers there is not an X server" : messageOf(error);
    throw new DeskError("unavailable", `Cannot connect to the X display ${name}: ${cause}`, {
      hint: "Check DISPLAY, and that the desktop is still running.",
      cause: error,
    });
  }
}

async function fill(socket: Deno.Conn, bytes: Uint8Array): Promise<Uint8Array> {
  for (let held = 0; held < bytes.length;) {
    const count = await socket.read(bytes.subarray(held));
    if (count === null) throw new Error("the server closed the connection");
    held += count;
  }
  return bytes;
}
