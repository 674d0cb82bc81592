import { encodeHex } from "@std/encoding/hex";
import { DeskError, isDeskError, messageOf } from "../errors.ts";
import { oneLine } from "../text.ts";
import { socketPaths } from "./wire.ts";
import { withDeadline } from "../os/wait.ts";

/** Proves who we are by the socket's own credentials, and gives the server's id. */
async function authenticate(socket: Deno.Conn): Promise<string> {
  const encoder = new TextEncoder();
  const uid = encodeHex(String(Deno.uid()));
  await socket.write(encoder.encode(`\0AUTH EXTERNAL ${uid}\r\n`));
  let line = "";
  for (const bytes = new Uint8Array(256); !line.endsWith("\r\n");) {
    const count = await socket.read(bytes);
    if (count === null || line.length > 4096) throw new Error("it hung up");
    line += new TextDecoder().decode(bytes.subarray(0, count));
  }
  if (!line.startsWith("OK ")) throw new Error("it does not accept this user");
  await socket.write(encoder.encode("BEGIN\r\n"));
  return line.slice(3).trim();
}

/** An authenticated socket to the first server of a D-Bus address that takes us. */
export async function openSocket(
  address: string,
  limitMs: number,
  signal: AbortSignal,
): Promise<{ socket: Deno.Conn; id: string }> {
  let cause = "it names no Unix socket";
  for (const path of socketPaths(address)) {
    let socket: Deno.Conn | undefined;
    try {
      socket = await Deno.connect({ transport: "unix", path });
      const id = await withDeadline(authenticate(socket), limitMs, signal, () => {
        return new DeskError("timeout", `The D-Bus server at ${oneLine(address)} does not answer`, {
          hint: "It is frozen or very busy. Try again.",
        });
      });
      return { socket, id };
    } catch (error) {
      socket?.close();
      if (isDeskError(error) || signal.aborted) throw error;
      cause = messageOf(error);
    }
  }
  throw new DeskError("unavailable", `Cannot connect to D-Bus at ${oneLine(address)}: ${cause}`, {
    hint: "Check that the desktop is running, and that DBUS_SESSION_BUS_ADDRESS is its own.",
  });
}
