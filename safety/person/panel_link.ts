// How other ccdesk processes reach the panel: one JSON line each way, on a socket in the runtime folder. A request can
// ask or show, and none answers a question or is told the token.
import { folderPath } from "../../backends/os/paths.ts";
import { writeAll } from "../../backends/os/sockets.ts";
import type { Box, Size } from "../../backends/types.ts";

const LINK_VERSION = 1;
const MAX_LINE_CHARACTERS = 16 * 2 ** 20;

export interface TargetPicture extends Size {
  /** In base64. */
  png: string;
  /** What would be pressed, in shares of the picture's width and height. */
  mark: Box | null;
}

/** The parts of a press, from which the panel words its question in the person's language. */
export interface PressParts {
  label: string | null;
  isCheckout: boolean;
}

export interface PanelQuestion {
  /** Null for a script. */
  agent: string | null;
  screen: string | null;
  /** Reads like `press "Pay" in "Shop"`. */
  what: string;
  press?: PressParts;
  window?: { title: string; class: string };
  picture?: TargetPicture;
  limitMs: number;
}

export type LinkRequest = { type: "ask"; question: PanelQuestion } | { type: "show"; window: boolean; tray: boolean };

export interface LinkReply {
  allowed?: boolean;
  /** Without a code, so it opens nothing by itself. */
  url?: string;
  failure?: { message: string; hint: string };
}

export function panelSocketPath(): string {
  return `${folderPath("runtime")}/panel.sock`;
}

export async function sendLine(socket: Deno.Conn, message: object): Promise<void> {
  await writeAll(socket, new TextEncoder().encode(`${JSON.stringify({ version: LINK_VERSION, ...message })}\n`));
}

/** Undefined when the other side hangs up first, or speaks another version. */
export async function readLine<Message>(socket: Deno.Conn): Promise<Message | undefined> {
  const [bytes, decoder] = [new Uint8Array(65_536), new TextDecoder()];
  let line = "";
  try {
    for (let count; line.length < MAX_LINE_CHARACTERS && (count = await socket.read(bytes)) !== null;) {
      line += decoder.decode(bytes.subarray(0, count), { stream: true });
      if (bytes[count - 1] !== 0x0a) continue;
      const message = JSON.parse(line);
      return message.version === LINK_VERSION ? message : undefined;
    }
  } catch { /* A broken line is no message. */ }
}

/** Undefined when no panel is running. */
export function connectToPanel(): Promise<Deno.Conn | undefined> {
  return Deno.connect({ transport: "unix", path: panelSocketPath() }).catch(() => undefined);
}

/** Undefined when the panel ends first. Hanging up is how a question is withdrawn. */
export async function exchange(socket: Deno.Conn, request: LinkRequest): Promise<LinkReply | undefined> {
  await sendLine(socket, request).catch(() => {});
  return await readLine<LinkReply>(socket);
}
