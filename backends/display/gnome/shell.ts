// GNOME Shell on the session bus, with ccdesk's extension where that is loaded.
import { DeskError } from "../../errors.ts";
import { type Bus, BUS_DAEMON, type Call, DBusError } from "../../dbus/bus.ts";
import { oneLine } from "../../text.ts";
import { lockedError } from "../wayland/lock.ts";
import { compositorGone } from "../wayland/socket.ts";
import { BUS_NAME, OBJECT_PATH, PROTOCOL } from "./extension/names.ts";

const EXTENSION = { destination: BUS_NAME, path: OBJECT_PATH, interface: BUS_NAME };
const SHIELD = { destination: "org.gnome.Shell", path: "/org/gnome/ScreenSaver", interface: "org.gnome.ScreenSaver" };
const LIMIT_MS = 10_000;
const NOBODY_THERE = /\.(ServiceUnknown|NameHasNoOwner|NoReply)$/;

function isAbsent(error: unknown): boolean {
  return error instanceof DBusError && NOBODY_THERE.test(error.name);
}

export class Shell {
  constructor(readonly bus: Bus) {}

  /** A call to Mutter, the compositor inside the Shell. */
  async call<Reply extends unknown[]>(call: Call, signal: AbortSignal): Promise<Reply> {
    try {
      return await this.bus.call<Reply>(call, { signal, limitMs: LIMIT_MS });
    } catch (error) {
      if (!(error instanceof DBusError)) throw error;
      if (isAbsent(error)) throw compositorGone(`${call.destination} is not on the session bus`);
      await this.requireUnlocked(signal);
      throw new DeskError("unavailable", `GNOME refused ${call.member}: ${oneLine(error.message)}`, {
        hint: "`ccdesk doctor` says what is missing.",
        cause: error,
      });
    }
  }

  async requireUnlocked(signal: AbortSignal): Promise<void> {
    const [isLocked] = await this.bus.call<[boolean]>({ ...SHIELD, member: "GetActive" }, { signal, limitMs: LIMIT_MS })
      .catch((error: unknown) => {
        if (isAbsent(error)) throw compositorGone("GNOME Shell is not on the session bus");
        // A Shell that no display manager started cannot lock, and has no such object.
        if (error instanceof DBusError) return [false];
        throw error;
      });
    if (isLocked) throw lockedError();
  }
}

export class Extension {
  private constructor(private readonly shell: Shell) {}

  /** Undefined unless it is loaded, and is this ccdesk's. */
  static async find(shell: Shell, signal: AbortSignal): Promise<Extension | undefined> {
    const extension = new Extension(shell);
    try {
      const [json] = await extension.#send("Protocol", null, new Uint8Array(), signal);
      return JSON.parse(json) === PROTOCOL ? extension : undefined;
    } catch (error) {
      if (!(error instanceof DBusError)) throw error;
    }
  }

  /** Calls back when it is loaded or unloaded, as it is while the screen is locked. */
  static watchPresence({ bus }: Shell, onChange: () => void, signal: AbortSignal): Promise<Disposable> {
    const filter = { sender: BUS_DAEMON.destination, member: "NameOwnerChanged" };
    return bus.subscribe(filter, ({ body }) => body?.[0] === BUS_NAME && onChange(), signal);
  }

  async ask<Answer>(member: string, input: unknown, signal: AbortSignal, bytes?: Uint8Array): Promise<Answer> {
    return JSON.parse((await this.#call(member, input, bytes, signal))[0]) as Answer;
  }

  async askForBytes(member: string, input: unknown, signal: AbortSignal): Promise<Uint8Array> {
    return (await this.#call(member, input, undefined, signal))[1];
  }

  watchWindows(onChange: () => void, signal: AbortSignal): Promise<Disposable> {
    return this.shell.bus.subscribe({ sender: BUS_NAME, interface: BUS_NAME, member: "Changed" }, onChange, signal);
  }

  #send(member: string, input: unknown, bytes: Uint8Array, signal: AbortSignal): Promise<[string, Uint8Array]> {
    const call = { ...EXTENSION, member, signature: "say", body: [JSON.stringify(input), bytes] };
    return this.shell.bus.call(call, { signal, limitMs: LIMIT_MS });
  }

  async #call(
    member: string,
    input: unknown,
    bytes: Uint8Array = new Uint8Array(),
    signal: AbortSignal,
  ): Promise<[string, Uint8Array]> {
    try {
      return await this.#send(member, input, bytes, signal);
    } catch (error) {
      if (!(error instanceof DBusError)) throw error;
      await this.shell.requireUnlocked(signal);
      const what = isAbsent(error) ? "has been switched off" : `failed in ${member}: ${oneLine(error.message)}`;
      throw new DeskError("unavailable", `ccdesk's GNOME extension ${what}`, {
        hint: "Try again. `ccdesk doctor` says what is missing.",
      });
    }
  }
}
