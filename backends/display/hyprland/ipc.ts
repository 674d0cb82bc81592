// Hyprland answers one request on each connection to one socket, and writes its events as lines to another.
import { DeskError } from "../../errors.ts";
import { writeAll } from "../../os/sockets.ts";
import { oneLine, shorten } from "../../text.ts";
import { answerOf, closeQuietly, compositorGone, connectTo } from "../wayland/socket.ts";

async function open(path: string): Promise<Deno.UnixConn> {
  const socket = await connectTo(path);
  if (!socket) throw compositorGone("Hyprland's socket does not answer");
  return socket;
}

export class HyprlandIpc {
  constructor(private readonly folder: string) {}

  async request(text: string, signal: AbortSignal): Promise<string> {
    const socket = await open(`${this.folder}/.socket.sock`);
    try {
      // Hyprland stands still from the connection until the request, so nothing comes between the two.
      const exchange = writeAll(socket, new TextEncoder().encode(text)).then(() =>
        new Response(socket.readable).text()
      );
      return await answerOf(exchange.catch(() => Promise.reject(compositorGone())), signal);
    } finally {
      closeQuietly(socket);
    }
  }

  async query<Answer>(name: string, signal: AbortSignal): Promise<Answer> {
    const text = await this.request(`j/${name}`, signal);
    try {
      return JSON.parse(text);
    } catch {
      throw new DeskError("unavailable", `Hyprland answered "${name}" with: ${oneLine(shorten(text, 200))}`, {
        hint: "ccdesk needs Hyprland 0.41 or later.",
      });
    }
  }

  async watch(onEvent: () => void): Promise<Disposable> {
    const socket = await open(`${this.folder}/.socket2.sock`);
    const follow = async (): Promise<void> => {
      for await (const text of socket.readable.pipeThrough(new TextDecoderStream())) {
        // Taking a picture and typing cause these.
        if (text.split("\n").some((line) => line && !/^(screencast\w*|activelayout)>>/.test(line))) onEvent();
      }
    };
    // It ends when it is closed, or with the compositor, which the next request reports.
    follow().catch(() => {});
    return { [Symbol.dispose]: () => closeQuietly(socket) };
  }
}
