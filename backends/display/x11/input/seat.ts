import { until } from "../../../os/wait.ts";
import type { Point, Windows } from "../../../types.ts";
import type { Connection } from "../connection.ts";
import type { Request } from "../wire.ts";
import { fakeInput, queryKeysDown } from "./xtest.ts";

/** Long enough for a finger to leave the hotkey that started the script. */
export const LET_GO_MS = 1000;

/** What the keyboard and the pointer work with. */
export interface Seat {
  x11: Connection;
  stateDir: string;
  windows(): Promise<Windows>;
  /** The keycodes that this connection is holding down on purpose. */
  heldKeys: Set<number>;
  /** For an agent's own pointer, before presses at a point. What it gives turns a press into the requests to send. */
  readyPress?(point: Point, signal: AbortSignal): Promise<(press: Request) => Request[]>;
}

/** Those that are down, and not by this connection's doing. */
export async function strayKeys({ x11, heldKeys }: Seat, signal: AbortSignal): Promise<number[]> {
  return (await x11.ask(queryKeysDown(), signal)).filter((keycode) => !heldKeys.has(keycode));
}

/**
 * Waits for all keys to be let go, then releases those that were not. Not only modifiers matter: the window manager keeps
 * the keyboard while a hotkey's letter is down. They are never pressed again, as the finger may have left meanwhile.
 */
export async function releaseHeldKeys(seat: Seat, signal: AbortSignal): Promise<void> {
  const { x11 } = seat;
  let held: number[] = [];
  const areAllUp = async (): Promise<true | undefined> => {
    held = await strayKeys(seat, signal);
    return held.length === 0 || undefined;
  };
  if (await until(areAllUp, { limitMs: LET_GO_MS, signal, everyMs: 10 })) return;
  const fake = await fakeInput(x11, signal);
  await x11.run(held.map((keycode) => fake.key(keycode, false)), signal);
}
