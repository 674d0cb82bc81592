import { Wakeup } from "../../os/wait.ts";
import type { Connection } from "./connection.ts";
import { EVENT, EVENT_MASK, getProperty, sendMessage } from "./requests.ts";
import { eventCode, unlessGone } from "./wire.ts";

/**
 * True once the app has read every event that was sent to it before now, or its window has gone. False at once when it
 * does not answer pings, and after `limitMs` when it is busy.
 */
export async function pingWindow(
  x11: Connection,
  window: number,
  limitMs: number,
  signal: AbortSignal,
): Promise<boolean> {
  const { WM_PROTOCOLS, _NET_WM_PING } = await x11.atoms(["WM_PROTOCOLS", "_NET_WM_PING"], signal);
  const protocols = await unlessGone(x11.ask(getProperty(window, WM_PROTOCOLS), signal));
  if (!protocols?.numbers.includes(_NET_WM_PING)) return false;
  // In place of a time: every listener on the root sees every answer, and no other client can have this number.
  const token = x11.newId();
  const answered = new Wakeup();
  // Qt sends its answer with another mask than the standard's.
  using _answers = x11.selectEvents(x11.root, EVENT_MASK.substructure | EVENT_MASK.structure);
  using _closing = x11.selectEvents(window, EVENT_MASK.structure);
  using _listener = x11.listen((event) => {
    const code = eventCode(event);
    if (code === EVENT.message && event.u32(12) === _NET_WM_PING && event.u32(16) === token) answered.notify();
    if (code === EVENT.destroy && event.u32(8) === window) answered.notify();
  }, answered.notify);
  const sent = x11.run([sendMessage(window, 0, window, WM_PROTOCOLS, [_NET_WM_PING, token, window])], signal);
  return await unlessGone(sent) === null || await answered.wait(limitMs, signal) && !x11.closed;
}
