// How other ccdesk processes reach the panel: one JSON line each way, on a socket in the runtime folder. A request can
// ask, show, or get a person a new link, and none answers a question or is told the token.
import * as z from "zod/mini";
import { fromJson } from "../../backends/json.ts";
import { folderPath } from "../../backends/os/paths.ts";
import { writeAll } from "../../backends/os/sockets.ts";

const LINK_VERSION = 1;
const MAX_LINE_CHARACTERS = 16 * 2 ** 20;

const [TEXT, NUMBER] = [z.string(), z.number()];
const SIZE = { width: NUMBER, height: NUMBER };

/** `png` is in base64. `mark` is what would be pressed, in shares of the picture's width and height. */
const PICTURE = z.object({ ...SIZE, png: TEXT, mark: z.nullable(z.object({ x: NUMBER, y: NUMBER, ...SIZE })) });
/** The parts of a press, from which the panel words its question in the person's language. */
const PRESS = z.object({ label: z.nullable(TEXT), isCheckout: z.boolean() });
const QUESTION = z.object({
  /** Null for a script. */
  agent: z.nullable(TEXT),
  screen: z.nullable(TEXT),
  /** Reads like `press "Pay" in "Shop"`. */
  what: TEXT,
  press: z.optional(PRESS),
  window: z.optional(z.object({ title: TEXT, class: TEXT })),
  picture: z.optional(PICTURE),
  limitMs: NUMBER,
});
export const LINK_REQUEST = z.union([
  z.object({ type: z.literal("ask"), question: QUESTION }),
  z.object({ type: z.literal("link"), terminal: TEXT }),
  z.object({ type: z.literal("code"), code: TEXT }),
  z.object({ type: z.literal("show"), window: z.boolean(), tray: z.boolean() }),
]);
const REPLY = z.object({
  allowed: z.optional(z.boolean()),
  /** It has a code only for a person who has typed what the panel wrote on their terminal. */
  url: z.optional(TEXT),
  failure: z.optional(z.object({ message: TEXT, hint: TEXT })),
});

export type TargetPicture = z.infer<typeof PICTURE>;
export type PressParts = z.infer<typeof PRESS>;
export type PanelQuestion = z.infer<typeof QUESTION>;
export type LinkRequest = z.infer<typeof LINK_REQUEST>;
export type LinkReply = z.infer<typeof REPLY>;

export function panelSocketPath(): string {
  return `${folderPath("runtime")}/panel.sock`;
}

export async function sendLine(socket: Deno.Conn, message: object): Promise<void> {
  await writeAll(socket, new TextEncoder().encode(`${JSON.stringify({ version: LINK_VERSION, ...message })}\n`));
}

/** Undefined when the other side hangs up first, or speaks another version. */
export async function readLine<Message>(
  socket: Deno.Conn,
  schema: z.ZodMiniType<Message, Message>,
): Promise<Message | undefined> {
  const [bytes, decoder] = [new Uint8Array(65_536), new TextDecoder()];
  let line = "";
  try {
    for (let count; line.length < MAX_LINE_CHARACTERS && (count = await socket.read(bytes)) !== null;) {
      line += decoder.decode(bytes.subarray(0, count), { stream: true });
      if (bytes[count - 1] !== 0x0a) continue;
      return fromJson(line, z.object({ version: z.literal(LINK_VERSION) })) && fromJson(line, schema);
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
  return await readLine(socket, REPLY);
}
