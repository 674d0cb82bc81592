// The desktop as an agent with its own pointer and keyboard has it.
import type { DesktopAddress, Display, Windows } from "../../../types.ts";
import { connectX11 } from "../connect.ts";
import { displayOn } from "../display.ts";
import { createKeyboard } from "../input/keyboard.ts";
import { createPointer } from "../input/pointer.ts";
import type { Seat } from "../input/seat.ts";
import { createWindows } from "../windows/windows.ts";
import { claimMasters } from "./masters.ts";
import { OwnFocus } from "./own_focus.ts";
import { ownKeyboard, type OwnSeat } from "./own_keyboard.ts";

export interface OwnDevices extends Pick<OwnSeat, "takeSharedSeat"> {
  name: string;
  /** This agent's folder for what must be undone if it dies. */
  stateDir: string;
}

export async function openWithOwnDevices(
  address: DesktopAddress,
  { name, stateDir, takeSharedSeat }: OwnDevices,
  signal: AbortSignal,
): Promise<Display> {
  await using stack = new AsyncDisposableStack();
  const shared = stack.use(await connectX11(address.env, signal));
  const x11 = stack.use(await connectX11(address.env, signal));
  stack.use(await claimMasters(x11, address.stateDir, name, signal));

  const plain = createWindows(x11, address.env);
  const focus = await OwnFocus.open(x11, shared, plain, signal);
  const windows: Windows = {
    ...plain,
    perform: (id, request, signal) =>
      request.type === "activate" ? focus.activate(id, signal) : plain.perform(id, request, signal),
  };
  const seat: Seat = {
    x11,
    stateDir,
    heldKeys: new Set(),
    windows: () => Promise.resolve(windows),
    readyPress: (point, signal) => focus.readyPress(point, signal),
  };
  const keyboard = ownKeyboard(createKeyboard(seat), { x11, shared, focus, takeSharedSeat });
  const display = displayOn(x11, address);
  const held = stack.move();
  return {
    ...display,
    get closed() {
      return x11.closed;
    },
    capabilities: {
      ...display.capabilities,
      windows: seat.windows,
      keyboard: () => Promise.resolve(keyboard),
      pointer: () => Promise.resolve(createPointer(seat)),
    },
    [Symbol.asyncDispose]: () => held.disposeAsync(),
  };
}
