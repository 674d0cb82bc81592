import type { Wayland } from "../wayland/client.ts";

const CAPABILITIES_EVENT = 0;
const CAPABILITY_BITS = { pointer: 1, keyboard: 2 } as const;

const known = new WeakMap<Wayland, { bits: number }>();

/** A desktop that is headless, or seen through VNC, may have neither. */
export async function seatHas(wayland: Wayland, device: "pointer" | "keyboard", signal: AbortSignal): Promise<boolean> {
  const seat = known.get(wayland) ?? { bits: 0 };
  if (!known.has(wayland)) {
    wayland.require("wl_seat", 1, "Sending input", (event) => {
      if (event.opcode === CAPABILITIES_EVENT) seat.bits = event.uint();
    });
    known.set(wayland, seat);
  }
  await wayland.sync(signal);
  return (seat.bits & CAPABILITY_BITS[device]) !== 0;
}
