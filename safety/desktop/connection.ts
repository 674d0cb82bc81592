import { openDisplay } from "../../backends/display/open.ts";
import { DeskError } from "../../backends/errors.ts";
import { once } from "../../backends/os/wait.ts";
import type { Accessibility, Apps, Capabilities, DesktopAddress, Display, WindowInfo } from "../../backends/types.ts";
import type { Action } from "../types.ts";
import type { Pin } from "../windows/family.ts";
import type { Holding } from "./holding.ts";
import { Seat } from "./seat.ts";

interface AgentCursor extends AsyncDisposable {
  follow(action: Action, receiver: WindowInfo | null, note: (text: string) => void): Promise<void>;
}

interface AgentParts {
  cursor?: AgentCursor;
  sharedSeat?: Seat;
  ownSeat?: Seat;
}

/** The live drivers of one desktop. Only the gate and the redacted view hold one. */
export class Connection implements AsyncDisposable {
  /** This caller's, for keys and for a run of actions. */
  readonly seat: Seat;
  /** Everybody's, for all that can change what lies under a pointer. Without an own keyboard it is the same one. */
  readonly sharedSeat: Seat;
  readonly cursor: AgentCursor | undefined;
  /** The pin of an agent with no name, which cannot be looked up again. */
  pin: Pin | undefined;
  /** The names of the program behind each window, by its id and pid. */
  readonly programNames = new Map<string, string[]>();
  /** When input last went out that may have moved the focus. */
  focusMovedAt = -Infinity;
  /** From the first key or button that stays down. */
  holding: Holding | undefined;
  #accessibility: Accessibility | undefined;

  constructor(readonly address: DesktopAddress, readonly display: Display, parts: AgentParts = {}) {
    this.sharedSeat = parts.sharedSeat ?? new Seat(address.stateDir);
    this.seat = parts.ownSeat ?? this.sharedSeat;
    this.cursor = parts.cursor;
  }

  get hasOwnFocus(): boolean {
    return this.seat !== this.sharedSeat;
  }

  readonly accessibility: () => Promise<Accessibility> = once(async () => {
    return this.#accessibility = (await import("../../backends/atspi/accessibility.ts")).openAccessibility(
      this.address,
    );
  });

  readonly apps: () => Promise<Apps> = once(async () =>
    (await import("../../backends/apps/apps.ts")).openApps(this.address)
  );

  /** Undefined where this desktop lacks it. */
  async find<Name extends keyof Capabilities>(name: Name): Promise<Capabilities[Name] | undefined> {
    const load: (() => Promise<Capabilities[Name]>) | undefined = this.display.capabilities[name];
    return await load?.();
  }

  async need<Name extends keyof Capabilities>(name: Name): Promise<Capabilities[Name]> {
    const capability = await this.find(name);
    if (capability) return capability;
    throw new DeskError("unavailable", `This desktop (${this.display.name}) gives ccdesk no access to its ${name}`, {
      hint: "`ccdesk doctor` says what is missing.",
    });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    // Its desktop may have gone.
    await this.holding?.release().catch(() => {});
    await Promise.all([this.#accessibility, this.cursor, this.display].map((part) => part?.[Symbol.asyncDispose]()));
  }
}

export async function connect(address: DesktopAddress, signal: AbortSignal): Promise<Connection> {
  return new Connection(address, await openDisplay(address, signal));
}
