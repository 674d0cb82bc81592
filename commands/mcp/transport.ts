// JSON-RPC lines over Deno's own streams. The SDK's stdio transport would load Node's stream layer to do the same.
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport";
import type { JSONRPCMessage } from "@modelcontextprotocol/sdk/types";
import { orNothing } from "../../backends/errors.ts";
import { unlessAborted } from "../../backends/os/wait.ts";
import { JSONRPCMessageSchema } from "./sdk.js";

/** Room for the largest clipboard, with every character escaped. */
const MAX_LINE_CHARACTERS = 100 * 2 ** 20;
const REVISION_KEY = "io.modelcontextprotocol/protocolVersion";

export class StdioTransport implements Transport {
  onclose?: () => void;
  onmessage?: (message: JSONRPCMessage) => void;
  #early: { messages: JSONRPCMessage[]; onFirst(message: JSONRPCMessage): void } | undefined;
  readonly #ended = Promise.withResolvers<void>();
  /** Settles when the client has closed stdin, or stopped reading. */
  readonly ended: Promise<void> = this.#ended.promise;

  constructor(private readonly write: (line: string) => Promise<void>) {}

  /** Waits for the first message, which is kept for `start`. From 2026-07-28, each names its revision. */
  async opensWithoutHandshake(signal: AbortSignal): Promise<boolean> {
    const first = Promise.withResolvers<JSONRPCMessage | void>();
    this.#early = { messages: [], onFirst: first.resolve };
    this.#read().finally(() => (first.resolve(), this.#ended.resolve()));
    const message = await unlessAborted(first.promise, signal);
    return !!message && "method" in message &&
      (message.method === "server/discover" || message.params?._meta?.[REVISION_KEY] !== undefined);
  }

  start(): Promise<void> {
    const messages = this.#early?.messages ?? [];
    this.#early = undefined;
    for (const message of messages) this.onmessage?.(message);
    return Promise.resolve();
  }

  async #read(): Promise<void> {
    let pending = "";
    for await (const text of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
      const lines = text.split("\n");
      lines[0] = pending + lines[0];
      pending = (lines.pop() ?? "").slice(0, MAX_LINE_CHARACTERS);
      for (const line of lines) this.#receive(line);
    }
    this.#receive(pending);
  }

  #receive(line: string): void {
    if (line.trim() === "") return;
    const value: unknown = orNothing(() => JSON.parse(line));
    if (value === undefined) return this.#refuse(null, -32700, "That line is not JSON");
    const parsed = JSONRPCMessageSchema.safeParse(value);
    if (!parsed.success) {
      const id = (value as { id?: unknown } | null)?.id ?? null;
      return this.#refuse(id, -32600, "That line is not a JSON-RPC 2.0 message");
    }
    if (!this.#early) return this.onmessage?.(parsed.data);
    this.#early.messages.push(parsed.data);
    this.#early.onFirst(parsed.data);
  }

  #refuse(id: unknown, code: number, message: string): void {
    this.send({ jsonrpc: "2.0", id, error: { code, message } } as JSONRPCMessage);
  }

  send(message: JSONRPCMessage): Promise<void> {
    return this.write(`${JSON.stringify(message)}\n`).catch(() => this.#ended.resolve());
  }

  close(): Promise<void> {
    this.onclose?.();
    return Promise.resolve();
  }
}
