import { DeskError } from "../../errors.ts";
import { Bus, BUS_DAEMON, type Call, DBusError, PROPERTIES, sessionBusAddress } from "../../dbus/bus.ts";
import { lockedError } from "../wayland/lock.ts";
import { compositorGone } from "../wayland/socket.ts";

const NAME = "org.kde.KWin";
/** KWin 5.27 stands still for seconds while it checksums a large program that has been authorised. */
const ANSWER_LIMIT_MS = 15_000;

/** One run of KWin, on the session bus. */
export class KWin implements Disposable {
  #hasLeft = false;

  /** `owner` is its unique name, which the next run does not inherit. */
  private constructor(readonly bus: Bus, readonly owner: string) {}

  static async connect(env: Record<string, string>, signal: AbortSignal): Promise<KWin> {
    const absent = (why: string): DeskError =>
      new DeskError("unavailable", `Cannot reach KWin: ${why}`, {
        hint: "Run ccdesk in the Plasma session, or use a private screen: `ccdesk screen start work`.",
      });
    const address = sessionBusAddress(env);
    if (!address) throw absent("DBUS_SESSION_BUS_ADDRESS is not set");
    using opening = new DisposableStack();
    const bus = opening.use(await Bus.connect(address, { signal }));
    const call = { ...BUS_DAEMON, member: "GetNameOwner", signature: "s", body: [NAME] };
    const [owner] = await bus.call<[string]>(call, { signal }).catch((error: unknown) => {
      throw error instanceof DBusError ? absent("it is not on the session bus") : error;
    });
    const kwin = new KWin(bus, owner);
    await bus.subscribe({ sender: BUS_DAEMON.destination, member: "NameOwnerChanged" }, ({ body }) => {
      if (body?.[0] === owner && body[2] === "") kwin.#hasLeft = true;
    }, signal);
    opening.move();
    return kwin;
  }

  get closed(): boolean {
    return this.#hasLeft || this.bus.closed;
  }

  /** Undefined when this KWin has no such object or method. */
  async call<Reply extends unknown[]>(call: Call, signal: AbortSignal): Promise<Reply | undefined> {
    try {
      return await this.bus.call<Reply>({ ...call, destination: this.owner }, { signal, limitMs: ANSWER_LIMIT_MS });
    } catch (error) {
      if (!(error instanceof DBusError)) throw error;
      if (/Unknown(Object|Interface|Method|Property)$/.test(error.name)) return undefined;
      if (/ServiceUnknown|NoReply|NameHasNoOwner/.test(error.name)) this.#hasLeft = true;
      throw this.#hasLeft ? kwinGone() : new DeskError("unavailable", `KWin refused ${call.member}: ${error.message}`, {
        hint: "`ccdesk doctor` says what works.",
      });
    }
  }

  async property<Value>(path: string, owner: string, name: string, signal: AbortSignal): Promise<Value | undefined> {
    const call = { path, interface: PROPERTIES, member: "Get", signature: "ss", body: [owner, name] };
    return (await this.call<[Value]>(call, signal))?.[0];
  }

  /** The screen locker is a part of KWin. Keys would go into its password field. */
  async requireUnlocked(signal: AbortSignal): Promise<void> {
    const call = { path: "/ScreenSaver", interface: "org.freedesktop.ScreenSaver", member: "GetActive" };
    if ((await this.call<[boolean]>(call, signal))?.[0]) throw lockedError();
  }

  [Symbol.dispose](): void {
    this.bus[Symbol.dispose]();
  }
}

export function kwinGone(): DeskError {
  return compositorGone("KWin has left the session bus");
}
