// What the portal's remote-desktop sessions and a compositor's own have in common.
import { DeskError } from "../../errors.ts";
import { DBusError } from "../../dbus/bus.ts";
import { oneLine } from "../../text.ts";

/** One call, such as `["NotifyKeyboardKeycode", "iu", [30, 1]]`. */
export type Notice = [member: string, signature: string, body: unknown[]];

export function sessionEnded(): DeskError {
  return new DeskError("denied", "The desktop has ended ccdesk's control of the keyboard and the pointer", {
    hint: "A person stopped the sharing, or the screen was locked. Ask them before you try again.",
  });
}

/** Waits for calls that are all on their way. A session that ends lets go of what it held. */
export async function delivered(calls: Promise<unknown>[], isClosed: () => boolean): Promise<void> {
  const failure = (await Promise.allSettled(calls)).find((call) => call.status === "rejected");
  if (!failure) return;
  if (!(failure.reason instanceof DBusError)) throw failure.reason;
  if (isClosed()) throw sessionEnded();
  throw new DeskError("unavailable", `The desktop refused the input: ${oneLine(failure.reason.message)}`, {
    hint: "Check what has arrived, and try again.",
  });
}
