// i3's IPC, which sway speaks: "i3-ipc", a length, a type, and JSON.
import { writeAll } from "../../../os/sockets.ts";
import { answerOf, closeQuietly, compositorGone, connectTo } from "../../wayland/socket.ts";

export const IPC = { command: 0, subscribe: 2, outputs: 3, tree: 4, inputs: 100 } as const;

const MAGIC = "i3-ipc";
const HEADER_BYTES = MAGIC.length + 8;
const MAX_ANSWER_BYTES = 64 * 2 ** 20;

async function write(socket: Deno.UnixConn, type: number, payload: string): Promise<void> {
  const bytes = new TextEncoder().encode(MAGIC.padEnd(HEADER_BYTES) + payload);
  const view = new DataView(bytes.buffer);
  view.setUint32(MAGIC.length, bytes.length - HEADER_BYTES, true);
  view.setUint32(MAGIC.length + 4, type, true);
  await writeAll(socket, bytes);
}

async function readBytes(socket: Deno.UnixConn, length: number): Promise<Uint8Array> {
  const bytes = new Uint8Array(length);
  for (let at = 0; at < length;) {
    const count = await socket.read(bytes.subarray(at));
    if (count === null) throw compositorGone();
    at += count;
  }
  return bytes;
}

async function read(socket: Deno.UnixConn): Promise<string> {
  const header = await readBytes(socket, HEADER_BYTES);
  const length = new DataView(header.buffer).getUint32(MAGIC.length, true);
  if (!String.fromCharCode(...header).startsWith(MAGIC) || length > MAX_ANSWER_BYTES) throw compositorGone();
  return new TextDecoder().decode(await readBytes(socket, length));
}

/** Sends one message on a connection of its own, so that an aborted call leaves no answer for the next to misread. */
async function open<Answer>(path: string, type: number, payload: string, signal: AbortSignal) {
  const socket = await connectTo(path);
  if (!socket) throw compositorGone("sway's socket does not answer");
  using stack = new DisposableStack();
  stack.adopt(socket, closeQuietly);
  const exchange = write(socket, type, payload).then(() => read(socket)).then((text): Answer => JSON.parse(text));
  const answer = await answerOf(exchange.catch(() => Promise.reject(compositorGone())), signal);
  return { answer, socket, closer: stack.move() };
}

export async function ask<Answer>(path: string, type: number, payload: string, signal: AbortSignal): Promise<Answer> {
  const { answer, closer } = await open<Answer>(path, type, payload, signal);
  closer.dispose();
  return answer;
}

export async function subscribe(
  path: string,
  events: string[],
  onEvent: () => void,
  signal: AbortSignal,
): Promise<Disposable> {
  const { socket, closer } = await open(path, IPC.subscribe, JSON.stringify(events), signal);
  const follow = async (): Promise<void> => {
    while (await read(socket)) onEvent();
  };
  // It ends when it is closed, or with the compositor, which the next question reports.
  follow().catch(() => {});
  return closer;
}
