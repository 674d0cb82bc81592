// The accessibility bus of one desktop, and the programs on it.
import { isDeskError } from "../errors.ts";
import { Bus, BUS_DAEMON, DBusError, sessionBusAddress } from "../dbus/bus.ts";
import type { DesktopAddress } from "../types.ts";
import { type Application, openApplication } from "./application.ts";
import { type Reference, ROOT, SILENCE_MS } from "./objects.ts";

const REGISTRY = "org.a11y.atspi.Registry";
const GET_ADDRESS = {
  destination: "org.a11y.Bus",
  path: "/org/a11y/bus",
  interface: "org.a11y.Bus",
  member: "GetAddress",
};

async function findBusAddress(env: Record<string, string>, signal: AbortSignal): Promise<string | undefined> {
  if (env.AT_SPI_BUS_ADDRESS) return env.AT_SPI_BUS_ADDRESS;
  const sessionAddress = sessionBusAddress(env);
  if (!sessionAddress) return undefined;
  const options = { signal, limitMs: SILENCE_MS };
  using session = await Bus.connect(sessionAddress, options);
  return (await session.call<[string]>(GET_ADDRESS, options))[0];
}

/** On a private screen the session bus is the accessibility bus, and asking would start a process to say so. */
export function busEnvironment({ screen, env }: DesktopAddress): Record<string, string> {
  return screen === null ? env : { ...env, AT_SPI_BUS_ADDRESS: env.DBUS_SESSION_BUS_ADDRESS };
}

function isOff(error: unknown): boolean {
  return error instanceof DBusError || isDeskError(error, "unavailable");
}

export class Directory implements Disposable {
  readonly #pids = new Map<string, number>();
  readonly #applications = new Map<string, Promise<Application>>();
  readonly #askedFor = new Set<string>();

  private constructor(readonly bus: Bus) {}

  /** Undefined when the desktop has no accessibility bus. */
  static async open(env: Record<string, string>, signal: AbortSignal): Promise<Directory | undefined> {
    try {
      const address = await findBusAddress(env, signal);
      return address ? new Directory(await Bus.connect(address, { signal, limitMs: SILENCE_MS })) : undefined;
    } catch (error) {
      if (isOff(error) && !signal.aborted) return undefined;
      throw error;
    }
  }

  /** The process behind each bus name that publishes a tree. No app is asked, so a frozen one delays nothing. */
  async list(signal: AbortSignal): Promise<ReadonlyMap<string, number>> {
    const options = { signal, limitMs: SILENCE_MS };
    const orNone = (error: unknown): [undefined] => {
      if (isOff(error)) return [undefined];
      throw error;
    };
    const call = { destination: REGISTRY, path: ROOT, interface: "org.a11y.atspi.Accessible", member: "GetChildren" };
    const [references = []] = await this.bus.call<[Reference[]]>(call, options).catch(orNone);
    const names = new Set(references.map(([name]) => name));
    for (const name of this.#pids.keys()) if (!names.has(name)) this.#forget(name);
    await Promise.all(
      [...names].filter((name) => !this.#pids.has(name)).map(async (name) => {
        const call = { ...BUS_DAEMON, member: "GetConnectionUnixProcessID", signature: "s", body: [name] };
        const [pid] = await this.bus.call<[number]>(call, options).catch(orNone);
        if (pid !== undefined) this.#pids.set(name, pid);
      }),
    );
    return this.#pids;
  }

  /** `label` names the app in an error, should it not answer. */
  async application(name: string, label: string, signal: AbortSignal): Promise<Application> {
    const asked = this.#applications.get(name);
    const known = await asked?.catch(() => undefined);
    if (known && !known.link.closed) return known;
    // Another window's lookup may have begun to open it meanwhile.
    if (this.#applications.get(name) !== asked) return this.application(name, label, signal);
    const opening = openApplication(this.bus, name, label, signal);
    this.#applications.set(name, opening);
    return await opening;
  }

  /** Starts the service that tells apps of this bus, where that is on this same bus. */
  async announce(signal: AbortSignal): Promise<void> {
    await this.bus.call(GET_ADDRESS, { signal }).catch((error) => isOff(error) || Promise.reject(error));
  }

  /** Apps send no events until someone asks the registry for them. The request ends with this connection. */
  async askForEvents(kinds: string[], signal: AbortSignal): Promise<void> {
    const registry = { destination: REGISTRY, path: "/org/a11y/atspi/registry", interface: REGISTRY };
    await Promise.all(
      kinds.filter((kind) => !this.#askedFor.has(kind)).map((kind) => {
        const call = { ...registry, member: "RegisterEvent", signature: "s", body: [`object:${kind}`] };
        return this.bus.call(call, { signal, limitMs: SILENCE_MS }).catch((error) => {
          if (!isOff(error)) throw error;
        });
      }),
    );
    for (const kind of kinds) this.#askedFor.add(kind);
  }

  [Symbol.dispose](): void {
    for (const name of this.#applications.keys()) this.#forget(name);
    this.bus[Symbol.dispose]();
  }

  #forget(name: string): void {
    this.#applications.get(name)?.then(({ link }) => link !== this.bus && link[Symbol.dispose](), () => {});
    this.#applications.delete(name);
    this.#pids.delete(name);
  }
}
