import type { DesktopAddress, WindowInfo } from "../backends/types.ts";
import type { Call } from "./call.ts";
import type { Config } from "./config/config.ts";
import { loadConfig } from "./config/load.ts";
import type { Connection } from "./desktop/connection.ts";
import { findPinned, readPin, writePin } from "./windows/pin.ts";
import { isGuardedAsAgent } from "./policy.ts";
import { RedactedView } from "./redact.ts";
import type { Action, Desk, Outcome } from "./types.ts";

class GuardedDesk extends RedactedView implements Desk {
  readonly address: DesktopAddress;
  readonly backend: Desk["backend"];
  readonly act: (action: Action) => Promise<Outcome>;
  readonly holdSeat: Desk["holdSeat"];
  readonly held: Desk["held"];
  readonly letGo: Desk["letGo"];
  readonly forCleanUp: Desk["forCleanUp"];
  readonly pinned: Desk["pinned"];
  readonly pin: Desk["pin"];

  constructor(connection: Connection, config: Config, call: Call, signal: AbortSignal) {
    const isAgent = isGuardedAsAgent(call.caller, config);
    super(connection, config, signal, isAgent, (text) => call.notes.add(text));
    this.address = connection.address;
    this.backend = { name: connection.display.name, capabilities: Object.keys(connection.display.capabilities) };
    this.act = async (action) => {
      if (!call.mayAct) throw new TypeError("A command acted on a desktop without declaring so in its touches");
      const { pass } = await import("./gate.ts");
      return pass(action, { connection, config, call, isAgent, view: this, signal });
    };
    this.holdSeat = () => connection.seat.take(signal);
    this.held = async () => (await connection.holding?.requireNoLapse(), connection.holding ?? { keys: [] });
    this.letGo = async (keys) => {
      await connection.holding?.release((held) => "key" in held && keys.some(({ key }) => key === held.key.key));
    };
    this.forCleanUp = (ownSignal) => new GuardedDesk(connection, config, call, ownSignal);
    this.pinned = async () => {
      const pin = isAgent ? readPin(connection, call.caller) : undefined;
      return pin && findPinned(pin, await this.windows()) || null;
    };
    this.pin = (window: WindowInfo) => {
      if (isAgent) writePin(connection, call.caller, window);
    };
  }
}

export async function openDesk(connection: Connection, call: Call, signal: AbortSignal): Promise<Desk> {
  call.audit.screen = connection.address.screen;
  return new GuardedDesk(connection, await loadConfig(), call, signal);
}
