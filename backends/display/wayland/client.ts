import { DeskError } from "../../errors.ts";
import { writeAll } from "../../os/sockets.ts";
import { oneLine } from "../../text.ts";
import { answerOf, closeQuietly, compositorGone, connectTo } from "./socket.ts";
import { type Argument, encodeMessage, type Message, Splitter, WireError } from "./wire.ts";

const DISPLAY = { id: 1, sync: 0, getRegistry: 1, error: 0, deleteId: 1 } as const;
const REGISTRY = { bind: 0, global: 0 } as const;
const SEAT = { capabilities: 0, pointer: 1, keyboard: 2 } as const;

export interface Global {
  name: number;
  interface: string;
  version: number;
}

export type Listener = (event: Message) => void;

function socketPath({ WAYLAND_DISPLAY: name = "", XDG_RUNTIME_DIR: runtime }: Record<string, string>): string {
  if (name.startsWith("/")) return name;
  if (runtime) return `${runtime}/${name}`;
  throw new DeskError("unavailable", `Cannot find the Wayland display ${oneLine(name)}: XDG_RUNTIME_DIR is not set`, {
    hint: "Set it as a terminal on that desktop has it.",
  });
}

/** A connection to a compositor. It cannot pass descriptors, so it serves only the protocols that need none. */
export class Wayland implements Disposable {
  /** What the compositor offers now, by the registry's number. */
  readonly globals = new Map<number, Global>();
  readonly #listeners = new Map<number, Listener>();
  readonly #syncs = new Set<(error: DeskError) => void>();
  readonly #freeIds: number[] = [];
  #lastId: number = DISPLAY.id;
  #unsent: Uint8Array[] = [];
  #writing: Promise<void> = Promise.resolve();
  #failure: DeskError | undefined;
  readonly #registry: number;
  #seat: number | undefined;
  #seatCapabilities = 0;

  private constructor(private readonly socket: Deno.UnixConn) {
    this.listen(DISPLAY.id, (event) => this.#onDisplayEvent(event));
    this.#registry = this.newId((event) => {
      const name = event.uint();
      if (event.opcode !== REGISTRY.global) this.globals.delete(name);
      else this.globals.set(name, { name, interface: event.string(), version: event.uint() });
    });
    this.send(DISPLAY.id, DISPLAY.getRegistry, this.#registry);
    this.#read().catch((error: unknown) => {
      this.#fail(compositorGone(error instanceof WireError ? `${error.message}, which is not Wayland` : undefined));
    });
  }

  static async connect(env: Record<string, string>, signal: AbortSignal): Promise<Wayland> {
    const path = socketPath(env);
    const socket = await connectTo(path);
    if (!socket) {
      throw new DeskError("unavailable", `No Wayland compositor answers at ${oneLine(path)}`, {
        hint: "Check WAYLAND_DISPLAY, or use a private screen: `ccdesk screen start work`, then --screen work.",
      });
    }
    using stack = new DisposableStack();
    const wayland = stack.use(new Wayland(socket));
    await wayland.sync(signal);
    stack.move();
    return wayland;
  }

  get closed(): boolean {
    return this.#failure !== undefined;
  }

  find(name: string): Global | undefined {
    return [...this.globals.values()].find((global) => global.interface === name);
  }

  /** For a new object. Ids must reach the compositor in order, so send the request that makes it before any other. */
  newId(listener: Listener = () => {}): number {
    const id = this.#freeIds.pop() ?? ++this.#lastId;
    this.listen(id, listener);
    return id;
  }

  /** For an object that the compositor made. */
  listen(id: number, listener: Listener): void {
    this.#listeners.set(id, listener);
  }

  /** At `version`, or at the compositor's own where that is older. */
  bind(global: Global, version: number, listener?: Listener): number {
    const id = this.newId(listener);
    this.send(this.#registry, REGISTRY.bind, global.name, global.interface, Math.min(version, global.version), id);
    return id;
  }

  /** Binds an interface without which `purpose`, such as "Moving the pointer", cannot be done. */
  require(name: string, version: number, purpose: string, listener?: Listener): number {
    const global = this.find(name);
    if (global) return this.bind(global, version, listener);
    throw this.#failure ?? new DeskError("unavailable", `${purpose} needs ${name}, which this compositor lacks`, {
      hint: "Use a private screen (`ccdesk screen start work`), or --backend x11 to drive Xwayland's windows alone.",
    });
  }

  /** Queues a request. All that are queued together go out in one write, and the next `sync` reports any failure. */
  send(object: number, opcode: number, ...args: Argument[]): void {
    if (this.#unsent.push(encodeMessage(object, opcode, args)) > 1) return;
    this.#writing = this.#writing.then(() => {
      const bytes = Uint8Array.from(this.#unsent.flatMap((message) => [...message]));
      this.#unsent = [];
      return writeAll(this.socket, bytes);
    }).catch(() => this.#fail(compositorGone()));
  }

  /** Returns once the compositor has handled every request so far, and the listeners every event that those caused. */
  async sync(signal: AbortSignal): Promise<void> {
    if (this.#failure) throw this.#failure;
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    this.#syncs.add(reject);
    this.send(DISPLAY.id, DISPLAY.sync, this.newId(() => resolve()));
    try {
      await answerOf(promise, signal);
    } finally {
      this.#syncs.delete(reject);
    }
  }

  #onDisplayEvent(event: Message): void {
    const id = event.uint();
    if (event.opcode === DISPLAY.deleteId && this.#listeners.delete(id)) this.#freeIds.push(id);
    if (event.opcode !== DISPLAY.error) return;
    const [code, text] = [event.uint(), event.string()];
    this.#fail(
      new DeskError("unavailable", `The compositor refused a request: ${oneLine(text)} (error ${code})`, {
        hint: "It may keep this protocol for programs that it trusts. `ccdesk doctor` says what works.",
      }),
    );
  }

  async #read(): Promise<void> {
    const [splitter, buffer] = [new Splitter(), new Uint8Array(16_384)];
    for (let count; (count = await this.socket.read(buffer)) !== null;) {
      for (const event of splitter.push(buffer.subarray(0, count))) this.#listeners.get(event.object)?.(event);
    }
    this.#fail(compositorGone());
  }

  #fail(error: DeskError): void {
    const failure = this.#failure ??= error;
    closeQuietly(this.socket);
    for (const reject of this.#syncs) reject(failure);
  }

  /** A desktop that is headless, or seen through VNC, may have neither. */
  async seatHas(device: "pointer" | "keyboard", signal: AbortSignal): Promise<boolean> {
    this.#seat ??= this.require("wl_seat", 1, "Sending input", (event) => {
      if (event.opcode === SEAT.capabilities) this.#seatCapabilities = event.uint();
    });
    await this.sync(signal);
    return (this.#seatCapabilities & SEAT[device]) !== 0;
  }

  [Symbol.dispose](): void {
    this.#fail(compositorGone());
  }
}
