// What the pointer and keyboard commands have in common.
import { usageError } from "../../../backends/errors.ts";
import { parseModifiers } from "../../../backends/keys.ts";
import type { Button, Modifier, WindowInfo } from "../../../backends/types.ts";
import * as arg from "../../kit/args.ts";
import { describeWindow, type WindowSummary, windowSummary } from "../windows/find.ts";

export const buttonArg: arg.Arg<Button> = arg.withDefault(
  arg.choice("The mouse button", ["left", "middle", "right", "back", "forward"]),
  "left",
);

export const holdArg: arg.Arg<string[] | undefined> = arg.optional(
  arg.list("Modifiers to hold meanwhile, such as ctrl+shift", "KEYS"),
);

export function modifiersOf(given: string[] | undefined): Modifier[] {
  return given ? parseModifiers(given.join("+")) : [];
}

/** The `window` field of a result: the one that received the input, or null for the bare desktop. */
export function receiverOf({ window }: { window: WindowInfo | null }): WindowSummary | null {
  return window && windowSummary(window);
}

/** The end of a result's sentence. */
export function inWindow(window: WindowSummary | null): string {
  return window ? ` in ${describeWindow(window)}` : "";
}

/** The `outcome` of a command that may have seen its effect. For any other that acted, the dispatcher says `sent`. */
export function outcomeOf(wasSeen: boolean): "confirmed" | "sent" {
  return wasSeen ? "confirmed" : "sent";
}

export const holdOptions = {
  down: arg.flag("Press and keep down, within a batch, a flow, a repl or an MCP connection, for at most 30 s"),
  up: arg.flag("Let go what --down pressed"),
};

/** `hasMore` is for options that say how to press and let go in one. */
export function checkHold({ down, up }: { down: boolean; up: boolean }, hasMore: boolean): void {
  if (down && up) throw usageError("--down and --up cannot go together", "Leave both out for a plain press.");
  if (!hasMore || !down && !up) return;
  throw usageError(`--${down ? "down" : "up"} is half of one press`, "Leave out the count, the repeat and --hold-ms.");
}
