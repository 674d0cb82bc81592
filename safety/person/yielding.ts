// The person comes first: input waits for them to pause, and stops when they come back.
import { DeskError } from "../../backends/errors.ts";
import { sleep } from "../../backends/os/wait.ts";
import type { Idle } from "../../backends/types.ts";
import type { Call } from "../call.ts";
import type { Setting } from "../facts/facts.ts";

const AGENT_QUIET_MS = 1500;
const PATIENCE_MS = 15_000;
const HINT = "Wait, and try again when they have paused.";

function addYielded(call: Call, waitedMs: number): void {
  call.yieldedMs = (call.yieldedMs ?? 0) + waitedMs;
  if (call.parent) addYielded(call.parent, waitedMs);
}

export class Yielding {
  #waitedMs = 0;
  #quietSince = 0;

  private constructor(
    private readonly idle: Idle,
    private readonly quietMs: number,
    private readonly setting: Setting,
  ) {}

  /** Undefined when this call does not yield. */
  static async for(setting: Setting): Promise<Yielding | undefined> {
    const { call, config, connection, isAgent } = setting;
    const byDefault = isAgent && connection.address.screen === null ? config.guards.yieldMs ?? AGENT_QUIET_MS : 0;
    const quietMs = call.caller.yieldMs ?? byDefault;
    if (quietMs === 0 || call.force) return undefined;
    const idle = await connection.find("idle");
    if (!idle) call.notes.add("Not checked: whether a person is using the computer.");
    return idle && new Yielding(idle, quietMs, setting);
  }

  async waitForQuiet(leftMs: number): Promise<void> {
    const { call, signal } = this.setting;
    const end = performance.now() + Math.min(PATIENCE_MS - this.#waitedMs, leftMs);
    addYielded(call, 0);
    for (;;) {
      const asked = performance.now();
      const missingMs = this.quietMs - await this.idle.personIdleMs(signal);
      this.#quietSince = asked;
      if (missingMs <= 0) return;
      if (asked >= end) {
        const details = { yielded_ms: call.yieldedMs };
        throw new DeskError("user_active", "A person is using the computer, so nothing was sent", {
          hint: HINT,
          details,
        });
      }
      await sleep(Math.min(missingMs, end - asked), signal);
      const sleptMs = Math.round(performance.now() - asked);
      this.#waitedMs += sleptMs;
      addYielded(call, sleptMs);
    }
  }

  /** Throws when the person has touched a key or the mouse since the quiet began. */
  async requireStillQuiet(): Promise<void> {
    const sinceMs = performance.now() - this.#quietSince;
    if (await this.idle.personIdleMs(this.setting.signal) >= sinceMs) return;
    throw new DeskError("user_active", "A person began to use the computer", { hint: HINT });
  }
}
