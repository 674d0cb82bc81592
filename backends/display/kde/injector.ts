import { readState, removeIfThere, writeState } from "../../os/files.ts";
import type { DesktopAddress } from "../../types.ts";
import { KWin } from "./kwin.ts";
import type { Injected, Press, Route } from "./route.ts";
import { Session } from "./session.ts";

async function openRoute(session: Session): Promise<Route> {
  const { fakeInputRoute } = await import("./fake_input.ts");
  return fakeInputRoute(await session.wayland()) ??
    session.owned.use(new (await import("./portal.ts")).PortalRoute(session));
}

/** Opens the route, with its consent, and sends nothing. */
export async function tryRoute(address: DesktopAddress, signal: AbortSignal): Promise<Route["name"]> {
  await using session = new Session(address, await KWin.connect(address.env, signal));
  const route = await openRoute(session);
  await route.ready?.(signal);
  return route.name;
}

/** KWin 5.27 leaves a key down when its sender dies, so what may be down is kept on file for the next call to let go. */
export class Injector {
  readonly #journal: string;
  #held: Press[] = [];

  private constructor(readonly route: Route, stateDir: string) {
    this.#journal = `${stateDir}/held-input`;
  }

  static async open(session: Session): Promise<Injector> {
    return new Injector(await openRoute(session), session.address.stateDir);
  }

  async send(events: Injected[]): Promise<void> {
    const presses = [...this.#held, ...events.filter((event) => "code" in event)];
    // Sorted, so that the file does not spell what is being typed.
    const last = [...new Map(presses.map((press) => [press.code, press])).values()].sort((a, b) => a.code - b.code);
    if (last.length > this.#held.length) writeState(this.#journal, last);
    this.#held = last.filter(({ isDown }) => isDown);
    await this.route.send(events);
    if (last.length > 0 && this.#held.length === 0) removeIfThere(this.#journal);
  }

  /** The caller has the seat, so nothing that is on file is still wanted. */
  async letGoOfLeftovers(): Promise<void> {
    const left = readState<Press[]>(this.#journal);
    if (!left) return;
    await this.route.send(left.map((press) => ({ ...press, isDown: false })));
    this.#held = [];
    removeIfThere(this.#journal);
  }
}
