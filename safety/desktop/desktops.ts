import type { BackendName } from "../../backends/types.ts";
import type { Connection } from "./connection.ts";
import type { Presence } from "./presence.ts";

/** One caller's connections, kept from call to call and made again when a desktop has restarted. */
export class Desktops implements AsyncDisposable {
  readonly #open = new Map<string | null, Connection>();

  constructor(private readonly backend: BackendName | undefined, private readonly presence?: Presence) {}

  /** To a private screen by name, or with null to the desktop that the environment names. */
  async connect(screen: string | null, signal: AbortSignal): Promise<Connection> {
    // A private screen is looked up each time, so that one that has stopped is reported as that.
    const screens = await import("../../backends/screens/find.ts");
    const named = screen === null ? undefined : screens.runningScreen(screen);
    const known = this.#open.get(screen);
    if (known && !known.display.closed && (!named || screens.stateDirOf(named) === known.address.stateDir)) {
      return known;
    }
    this.#open.delete(screen);
    await known?.[Symbol.asyncDispose]();
    const { connect } = await import("./connection.ts");
    const address = named
      ? screens.addressOf(named)
      : await (await import("../../backends/display/discovery.ts")).findDesktop({ backend: this.backend }, signal);
    const connection = this.presence
      ? await (await import("./presence.ts")).connectAs(this.presence, address, signal)
      : await connect(address, signal);
    // Another call may have connected meanwhile.
    const first = this.#open.get(screen) ?? connection;
    this.#open.set(screen, first);
    if (first !== connection) await connection[Symbol.asyncDispose]();
    return first;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.allSettled([...this.#open.values()].map((connection) => connection[Symbol.asyncDispose]()));
    this.#open.clear();
  }
}
