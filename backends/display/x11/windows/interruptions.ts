// A popup that opens during a click takes its release, and may be closed by that before anyone has looked.
import type { Interruptions } from "../../../types.ts";
import type { Connection } from "../connection.ts";
import { EVENT, EVENT_MASK } from "../requests.ts";
import { eventCode } from "../wire.ts";

const BY_GRAB = 1;
/** The details of a focus event for which the keyboard stays with the window. */
const [TO_INFERIOR, BY_POINTER] = [2, 5];

export function watchInterruptions(x11: Connection, window: number): Interruptions {
  let wasGrabbed = false;
  /** The number of our last request that the server had carried out by then, in 16 bits. */
  let lostAt: number | undefined;
  const held = new DisposableStack();
  held.use(x11.selectEvents(window, EVENT_MASK.focus));
  held.use(x11.listen((event) => {
    const detail = event.u8(1);
    if (eventCode(event) !== EVENT.focusOut || event.u32(4) !== window) return;
    if (detail === TO_INFERIOR || detail === BY_POINTER) return;
    wasGrabbed ||= event.u8(8) === BY_GRAB;
    lostAt ??= event.u16(2);
  }));
  return {
    hasHappened: () => wasGrabbed || lostAt !== undefined && (lostAt - x11.lastInput) << 16 < 0,
    [Symbol.dispose]: () => held.dispose(),
  };
}
