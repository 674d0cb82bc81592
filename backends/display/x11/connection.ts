import { concat } from "@std/bytes/concat";
import { DeskError, messageOf } from "../../errors.ts";
import { writeAll } from "../../os/sockets.ts";
import { after, NEVER_ABORTED, Wakeup } from "../../os/wait.ts";
import * as core from "./requests.ts";
import type { Setup } from "./setup.ts";
import { ERROR_PACKET, Framer, type Packet, type Query, REPLY_PACKET, type Request, XError } from "./wire.ts";

/** How long a server may say nothing while it owes a reply. */
export const SILENCE_LIMIT_MS = 5000;
/** Silence is counted in ticks, not by the clock, so that a pause of this process is not blamed on the server. */
const TICK_MS = 250;
/** A packet carries 16 bits of its request's number, so a reply must come before they wrap. */
const MAX_UNANSWERED = 0x7fff;

export function serverFrozen(name: string): DeskError {
  return new DeskError("timeout", `The X display ${name} has not answered for ${SILENCE_LIMIT_MS / 1000} s`, {
    hint: "Its server is frozen, or another program has grabbed it. Try again, or restart it.",
  });
}

export type Socket = Pick<Deno.Conn, "read" | "write" | "close">;

/** A request whose reply or error somebody wants. */
interface Awaited {
  name: string;
  onReply?(reply: Packet): void;
  onError(error: unknown): void;
}

/**
 * A connection to an X server. Requests go out in the order of the calls, and all that are made before the next `await`
 * share one write, so `Promise.all` over any number of them costs one round trip.
 */
export class Connection implements AsyncDisposable {
  readonly root: number;
  readonly #socket: Socket;
  #failure: DeskError | undefined;
  #outgoing: Uint8Array[] = [];
  #isWriting = false;
  #lastSent = 0;
  #lastInput = 0;
  #lastAsked = 0;
  #lastAnswered = 0;
  readonly #awaited = new Map<number, Awaited>();
  /** The calls that now wait, by the signal that aborts them: one listener serves thousands of requests. */
  readonly #waiting = new Map<AbortSignal, { rejects: Set<(error: unknown) => void>; onAbort(): void }>();
  #callOffTick: (() => void) | undefined;
  #silentTicks = 0;
  readonly #listeners = new Set<{ onEvent(event: Packet): void; onClose?(): void }>();
  readonly #eventMasks = new Map<number, number[]>();
  readonly #extensions = new Map<string, core.Extension | null>();
  readonly #atoms = new Map<string, number>();
  #idsMade = 0;
  #hiddenWindow: number | undefined;

  constructor(socket: Socket, readonly setup: Setup, readonly name: string) {
    this.#socket = socket;
    this.root = setup.root;
    this.#read().catch((error: unknown) => this.#lose(error));
  }

  get closed(): boolean {
    return this.#failure !== undefined;
  }

  /** The number of the last request that was a key, a button or a motion. */
  get lastInput(): number {
    return this.#lastInput;
  }

  /** The reply. A request that the server turns down throws an `XError`. */
  ask<Reply>(query: Query<Reply>, signal: AbortSignal): Promise<Reply> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      if (this.#failure) throw this.#failure;
      const stopWaiting = this.#wait(signal, reject);
      const onError = (error: unknown): void => (stopWaiting(), reject(error));
      this.#enqueue(query, onError, (reply) => (resolve(query.decode(reply)), stopWaiting()));
    });
  }

  /** Sends the requests, and returns once the server has carried them out. The first that it turned down throws. */
  async run(requests: Request[], signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const errors: unknown[] = [];
    for (const request of requests) this.#enqueue(request, (error) => errors.push(error));
    await this.sync(signal);
    if (errors.length > 0) throw errors[0];
  }

  /** Sends a request whose failure would not matter. It never throws. */
  send(request: Request): void {
    this.#enqueue(request);
  }

  /** Returns once the server has handled all that was sent, and the events that it caused have been delivered. */
  async sync(signal: AbortSignal): Promise<void> {
    await this.ask(core.getInputFocus(), signal);
  }

  /** Gets every event until disposal. `onClose` lets a wait for one end when the server goes. */
  listen(onEvent: (event: Packet) => void, onClose?: () => void): Disposable {
    const listener = { onEvent, onClose };
    this.#listeners.add(listener);
    return { [Symbol.dispose]: () => void this.#listeners.delete(listener) };
  }

  /** Asks for a window's core events until disposal. A connection has one mask a window, which its users share. */
  selectEvents(window: number, mask: number): Disposable {
    const masks = this.#eventMasks.get(window) ?? [];
    const update = (change: () => void): void => {
      const before = masks.reduce((all, each) => all | each, 0);
      change();
      const now = masks.reduce((all, each) => all | each, 0);
      if (now !== before) this.send(core.changeEventMask(window, now));
      if (masks.length === 0) this.#eventMasks.delete(window);
    };
    this.#eventMasks.set(window, masks);
    update(() => masks.push(mask));
    const selection = new DisposableStack();
    selection.defer(() => update(() => masks.splice(masks.indexOf(mask), 1)));
    return selection;
  }

  /** Null when the server lacks it. Remembered. */
  async extension(name: string, signal: AbortSignal): Promise<core.Extension | null> {
    if (!this.#extensions.has(name)) this.#extensions.set(name, await this.ask(core.queryExtension(name), signal));
    return this.#extensions.get(name) ?? null;
  }

  /** `purpose` reads like "Sending input". */
  async requireExtension(name: string, purpose: string, signal: AbortSignal): Promise<core.Extension> {
    const extension = await this.extension(name, signal);
    if (extension) return extension;
    const message = `${purpose} needs the ${name} extension, which the X display ${this.name} lacks`;
    throw new DeskError("unavailable", message, {
      hint: "Turn it on in the X server (over ssh, log in with -Y), or use a private screen.",
    });
  }

  /** The atoms of these names, in one round trip. Remembered. */
  async atoms<const Name extends string>(names: readonly Name[], signal: AbortSignal): Promise<Record<Name, number>> {
    const missing = names.filter((name) => !this.#atoms.has(name));
    await Promise.all(
      missing.map(async (name) => this.#atoms.set(name, await this.ask(core.internAtom(name), signal))),
    );
    return Object.fromEntries(names.map((name) => [name, this.#atoms.get(name)])) as Record<Name, number>;
  }

  /** The connection's own window, which is never mapped. It is made on first use, and costs no round trip. */
  hiddenWindow(): number {
    if (this.#hiddenWindow === undefined) {
      this.send(core.createHiddenWindow(this.#hiddenWindow = this.newId(), this.root));
    }
    return this.#hiddenWindow;
  }

  /** An id for a new resource. They come round again only after 2^18 or more. */
  newId(): number {
    const { idBase, idMask } = this.setup;
    const step = idMask & -idMask;
    return idBase + (this.#idsMade++ % (idMask / step) + 1) * step;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (this.#lastSent > this.#lastAsked) {
      // A server may drop what a client sent just before leaving, and that may be the release of a key.
      const done = new Wakeup();
      this.sync(NEVER_ABORTED).then(done.notify, done.notify);
      await done.wait(2 * TICK_MS, NEVER_ABORTED);
    }
    this.#lose(new Error("ccdesk has closed it"));
  }

  #enqueue(request: Request, onError?: Awaited["onError"], onReply?: Awaited["onReply"]): void {
    if (this.#failure) return;
    const sequence = ++this.#lastSent;
    if (request.name === "FakeInput") this.#lastInput = sequence;
    if (onError) this.#awaited.set(sequence, { name: request.name, onError, onReply });
    this.#outgoing.push(request.bytes);
    if (onReply) this.#lastAsked = sequence;
    else if (sequence - this.#lastAsked >= MAX_UNANSWERED) this.#enqueue(core.getInputFocus(), () => {}, () => {});
    if (this.#isWriting) return;
    this.#isWriting = true;
    queueMicrotask(() => this.#write().catch((error: unknown) => this.#lose(error)));
  }

  async #write(): Promise<void> {
    while (this.#outgoing.length > 0) {
      await writeAll(this.#socket, concat(this.#outgoing.splice(0)));
    }
    this.#isWriting = false;
  }

  async #read(): Promise<void> {
    const framer = new Framer();
    while (true) {
      const count = await this.#socket.read(framer.space());
      if (count === null) throw new Error("the server has gone");
      this.#silentTicks = 0;
      for (const packet of framer.filled(count)) {
        if (packet.u8(0) === REPLY_PACKET || packet.u8(0) === ERROR_PACKET) this.#answer(packet);
        else for (const listener of this.#listeners) listener.onEvent(packet);
      }
    }
  }

  #answer(packet: Packet): void {
    const sequence = this.#lastAnswered + 1 + ((packet.u16(2) - this.#lastAnswered - 1) & 0xffff);
    if (sequence > this.#lastSent) throw new RangeError("A packet answers a request that was not made");
    // The server works in order, so earlier requests that have had no error have succeeded.
    while (++this.#lastAnswered < sequence) {
      if (this.#awaited.get(this.#lastAnswered)?.onReply) throw new RangeError("A reply was left out");
      this.#awaited.delete(this.#lastAnswered);
    }
    const awaited = this.#awaited.get(sequence);
    this.#awaited.delete(sequence);
    if (packet.u8(0) === REPLY_PACKET) awaited?.onReply?.(packet);
    else awaited?.onError(new XError(awaited.name, packet.u8(1), packet.u32(4)));
  }

  /** Has `reject` called on an abort, on silence, or when the server goes. Returns the way to call that off. */
  #wait(signal: AbortSignal, reject: (error: unknown) => void): () => void {
    let group = this.#waiting.get(signal);
    if (!group) {
      group = { rejects: new Set(), onAbort: () => this.#release(signal, signal.reason) };
      this.#waiting.set(signal, group);
      signal.addEventListener("abort", group.onAbort);
    }
    const { rejects } = group;
    rejects.add(reject);
    this.#callOffTick ??= after(TICK_MS, this.#tick);
    return () => {
      if (rejects.delete(reject) && rejects.size === 0) this.#release(signal);
    };
  }

  /** Ends the waits under that signal, failing any that remain. */
  #release(signal: AbortSignal, error?: unknown): void {
    const group = this.#waiting.get(signal);
    if (!group) return;
    this.#waiting.delete(signal);
    signal.removeEventListener("abort", group.onAbort);
    for (const reject of group.rejects) reject(error);
    group.rejects.clear();
  }

  // The connection stays open: a server that wakes up must still get the releases that clean-up sends. The count is
  // not reset either, so each step of that clean-up gives up after one tick.
  readonly #tick = (): void => {
    this.#callOffTick = this.#waiting.size > 0 ? after(TICK_MS, this.#tick) : undefined;
    if (this.#waiting.size === 0 || ++this.#silentTicks * TICK_MS < SILENCE_LIMIT_MS) return;
    for (const signal of this.#waiting.keys()) this.#release(signal, serverFrozen(this.name));
  };

  #lose(error: unknown): void {
    if (this.#failure) return;
    const cause = error instanceof RangeError ? "the server sent a malformed answer" : messageOf(error);
    this.#failure = new DeskError("unavailable", `Lost the connection to the X display ${this.name}: ${cause}`, {
      hint: "Check that the desktop or private screen is still running.",
      cause: error,
    });
    this.#callOffTick?.();
    this.#socket.close();
    this.#awaited.clear();
    for (const signal of this.#waiting.keys()) this.#release(signal, this.#failure);
    for (const listener of this.#listeners) listener.onClose?.();
  }
}
