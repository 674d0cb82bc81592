// A D-Bus client: pipelined calls with a deadline, signals, and objects of our own. It passes no file descriptors.
// dbus_values.ts says how values are read and written.
import { concat } from "@std/bytes/concat";
import { DeskError, messageOf } from "../errors.ts";
import { writeAll } from "../os/sockets.ts";
import { decode, encode, type Message, MESSAGE_TYPE, messageLength, NO_REPLY_EXPECTED } from "./wire.ts";
import { openSocket } from "./socket.ts";
import { after, NEVER_ABORTED } from "../os/wait.ts";

export type { Message };

/** An `a{sv}`, as it is written. */
export type Variants = Record<string, [signature: string, value: unknown]>;

export interface Call {
  destination?: string;
  path: string;
  interface: string;
  member: string;
  signature?: string;
  body?: unknown[];
}

export interface CallOptions {
  signal: AbortSignal;
  /** How long the callee may stay silent; 5 s by default. Its replies to earlier calls start the time again. */
  limitMs?: number;
}

export type SignalFilter = Pick<Message, "sender" | "path" | "interface" | "member">;

export interface Method {
  /** The signature of what `run` returns. */
  returns?: string;
  run(body: unknown[], message: Message): unknown[] | void | Promise<unknown[] | void>;
}

/** The callee's own answer, such as org.freedesktop.DBus.Error.ServiceUnknown. */
export class DBusError extends Error {
  constructor(override readonly name: string, message: string) {
    super(message);
  }
}

interface Pending {
  resolve(body: unknown[]): void;
  reject(error: unknown): void;
  destination: string;
  signal: AbortSignal;
  limitMs: number;
  sentAt: number;
}

export const BUS_DAEMON = {
  destination: "org.freedesktop.DBus",
  path: "/org/freedesktop/DBus",
  interface: "org.freedesktop.DBus",
} as const;

export const PROPERTIES = "org.freedesktop.DBus.Properties";
const READ_BYTES = 65_536;
/** Of the microtask queue: more than lie between a reply and the next call. A timer would add a millisecond. */
const GATHERING_TURNS = 24;
const SWEEP_MS = 25;

/** The session bus of a desktop with that environment, if it has one. */
export function sessionBusAddress(env: Record<string, string>): string | undefined {
  return env.DBUS_SESSION_BUS_ADDRESS || (env.XDG_RUNTIME_DIR ? `unix:path=${env.XDG_RUNTIME_DIR}/bus` : undefined);
}

/** A call fails with a `DBusError`, or with a `DeskError`: `timeout` for silence, `unavailable` for a lost socket. */
export class Bus implements Disposable {
  #closed = false;
  #serial = 0;
  #outgoing: Uint8Array[] = [];
  #writing = false;
  #sweptAt = 0;
  #callOffSweep: (() => void) | undefined;
  readonly #pending = new Map<number, Pending>();
  readonly #heardAt = new Map<string, number>();
  readonly #listeners = new Set<(message: Message) => void>();
  readonly #objects = new Map<string, Record<string, Method>>();

  /** `id` is the server's own, and differs once it has been started again. */
  private constructor(private readonly socket: Deno.Conn, readonly id: string) {
    this.#read().catch(() => {}).finally(() => this[Symbol.dispose]());
  }

  /** With `peer`, the address is a program's own socket and not a bus. */
  static async connect(address: string, options: CallOptions & { peer?: boolean }): Promise<Bus> {
    const { socket, id } = await openSocket(address, options.limitMs ?? 5000, options.signal);
    const bus = new Bus(socket, id);
    if (!options.peer) bus.send({ ...BUS_DAEMON, member: "Hello" });
    return bus;
  }

  get closed(): boolean {
    return this.#closed;
  }

  call<Reply extends unknown[] = unknown[]>(call: Call, { signal, limitMs = 5000 }: CallOptions): Promise<Reply> {
    return new Promise<unknown[]>((resolve, reject) => {
      signal.throwIfAborted();
      if (this.#closed) throw lostConnection();
      const serial = this.#post({ type: MESSAGE_TYPE.call, ...call });
      const destination = call.destination ?? "";
      this.#pending.set(serial, { resolve, reject, destination, signal, limitMs, sentAt: performance.now() });
      // One timer for all: a tree is thousands of calls, and a timer and a listener each cost more than a call.
      this.#callOffSweep ??= after(SWEEP_MS, this.#sweep);
    }) as Promise<Reply>;
  }

  /** A call whose answer nobody waits for. */
  send(call: Call): void {
    this.#post({ type: MESSAGE_TYPE.call, ...call });
  }

  /** Calling a name that has none would start its service. */
  async hasOwner(name: string, options: CallOptions): Promise<boolean> {
    return (await this.call<[boolean]>(
      { ...BUS_DAEMON, member: "NameHasOwner", signature: "s", body: [name] },
      options,
    ))[0];
  }

  async property<Value>(object: Omit<Call, "member">, name: string, options: CallOptions): Promise<Value> {
    const call = { ...object, interface: PROPERTIES, member: "Get", signature: "ss", body: [object.interface, name] };
    return (await this.call<[Value]>(call, options))[0];
  }

  async setProperty(
    object: Omit<Call, "member">,
    name: string,
    variant: [signature: string, value: unknown],
    options: CallOptions,
  ): Promise<void> {
    const body = [object.interface, name, variant];
    await this.call({ ...object, interface: PROPERTIES, member: "Set", signature: "ssv", body }, options);
  }

  async subscribe(
    filter: SignalFilter,
    onSignal: (message: Message) => void,
    signal: AbortSignal,
  ): Promise<Disposable> {
    const fields = Object.entries(filter).filter(([, value]) => value !== undefined) as [keyof SignalFilter, string][];
    const rule = ["type='signal'", ...fields.map(([key, value]) => `${key}='${value}'`)].join(",");
    // A signal carries its sender's unique name, so a well-known one is left for the bus to match.
    const checked = fields.filter(([key, value]) => key !== "sender" || value.startsWith(":"));
    const listener = (message: Message): void => {
      if (checked.every(([key, value]) => message[key] === value)) onSignal(message);
    };
    using stack = new DisposableStack();
    this.#listeners.add(listener);
    stack.defer(() => {
      this.#listeners.delete(listener);
      this.send({ ...BUS_DAEMON, member: "RemoveMatch", signature: "s", body: [rule] });
    });
    await this.call({ ...BUS_DAEMON, member: "AddMatch", signature: "s", body: [rule] }, { signal });
    return stack.move();
  }

  /** False when another program has that name. */
  async requestName(name: string, signal: AbortSignal = NEVER_ABORTED): Promise<boolean> {
    const [doNotQueue, primaryOwner] = [4, 1];
    const call = { ...BUS_DAEMON, member: "RequestName", signature: "su", body: [name, doNotQueue] };
    return (await this.call<[number]>(call, { signal }))[0] === primaryOwner;
  }

  /** Answers calls to one interface of one object. */
  serve(path: string, interfaceName: string, methods: Record<string, Method>): Disposable {
    const key = `${path} ${interfaceName}`;
    this.#objects.set(key, methods);
    return { [Symbol.dispose]: () => void this.#objects.delete(key) };
  }

  emit(signal: Call): void {
    this.#post({ type: MESSAGE_TYPE.signal, ...signal });
  }

  [Symbol.dispose](): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#callOffSweep?.();
    this.socket.close();
    for (const pending of this.#pending.values()) pending.reject(lostConnection());
    this.#pending.clear();
  }

  #post(message: Omit<Message, "serial">): number {
    const serial = this.#serial = this.#serial % 0xffff_ffff + 1;
    if (this.#closed) return serial;
    this.#outgoing.push(encode({ ...message, serial }));
    if (!this.#writing) this.#write().catch(() => this[Symbol.dispose]());
    return serial;
  }

  async #write(): Promise<void> {
    this.#writing = true;
    while (this.#outgoing.length > 0) {
      // The calls that one read of replies leads to share a write, which wakes the other side once.
      for (let turn = 0; turn < GATHERING_TURNS; turn++) await undefined;
      await writeAll(this.socket, concat(this.#outgoing.splice(0)));
    }
    this.#writing = false;
  }

  async #read(): Promise<void> {
    let buffer = new Uint8Array(READ_BYTES);
    let filled = 0;
    for (let count; (count = await this.socket.read(buffer.subarray(filled))) !== null;) {
      const bytes = buffer.subarray(0, filled + count);
      let offset = 0;
      let length;
      while ((length = messageLength(bytes, offset)) <= bytes.length - offset) {
        this.#receive(decode(bytes.subarray(offset, offset += length)));
      }
      const size = Math.max(length, READ_BYTES);
      if (size !== buffer.length) buffer = new Uint8Array(size);
      if (offset > 0 || buffer.buffer !== bytes.buffer) buffer.set(bytes.subarray(offset));
      filled = bytes.length - offset;
    }
  }

  #receive(message: Message): void {
    if (message.type === MESSAGE_TYPE.call) return void this.#answer(message);
    if (message.type === MESSAGE_TYPE.signal) return this.#listeners.forEach((listener) => listener(message));
    const pending = this.#pending.get(message.replySerial ?? 0);
    if (!pending) return;
    this.#pending.delete(message.replySerial ?? 0);
    this.#heardAt.set(pending.destination, performance.now());
    if (message.type === MESSAGE_TYPE.reply) pending.resolve(message.body ?? []);
    else pending.reject(new DBusError(message.errorName ?? "", String(message.body?.[0] ?? message.errorName)));
  }

  async #answer(call: Message): Promise<void> {
    const reply = (fields: Omit<Message, "serial">): void => {
      if ((call.flags ?? 0) & NO_REPLY_EXPECTED) return;
      this.#post({ destination: call.sender, replySerial: call.serial, ...fields });
    };
    try {
      const methods = this.#objects.get(`${call.path} ${call.interface}`) ?? {};
      const method = Object.hasOwn(methods, call.member ?? "") ? methods[call.member ?? ""] : undefined;
      if (!method) throw new DBusError("org.freedesktop.DBus.Error.UnknownMethod", `No method ${call.member}`);
      const body = await method.run(call.body ?? [], call);
      reply({ type: MESSAGE_TYPE.reply, signature: method.returns, body: body ?? undefined });
    } catch (error) {
      const errorName = error instanceof DBusError ? error.name : "org.freedesktop.DBus.Error.Failed";
      reply({ type: MESSAGE_TYPE.error, errorName, signature: "s", body: [messageOf(error)] });
    }
  }

  readonly #sweep = (): void => {
    const now = performance.now();
    // After this process was itself held up, the replies may be waiting unread.
    const heldUp = now - this.#sweptAt > 8 * SWEEP_MS;
    this.#sweptAt = now;
    for (const [serial, { signal, destination, sentAt, limitMs, reject }] of heldUp ? [] : this.#pending) {
      if (!signal.aborted && now - Math.max(sentAt, this.#heardAt.get(destination) ?? 0) < limitMs) continue;
      this.#pending.delete(serial);
      reject(signal.aborted ? signal.reason : silence(destination, limitMs));
    }
    this.#callOffSweep = this.#pending.size > 0 ? after(SWEEP_MS, this.#sweep) : undefined;
    if (this.#pending.size === 0) this.#heardAt.clear();
  };
}

function silence(destination: string, limitMs: number): DeskError {
  return new DeskError("timeout", `${destination || "A program"} did not answer on D-Bus within ${limitMs / 1000} s`, {
    hint: "It is frozen or very busy. Try again.",
  });
}

function lostConnection(): DeskError {
  return new DeskError("unavailable", "The D-Bus connection was closed", {
    hint: "Check that the desktop is still running, and try again.",
  });
}
