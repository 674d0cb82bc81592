import type { DesktopAddress } from "../../backends/types.ts";
import { tidyOwnPointers } from "../../safety/desktop/presence.ts";
import { type Check, examine } from "./checks.ts";

/** Each was tried with its default settings. */
const KEEPS_FOCUS = /^(bspwm|Fluxbox|IceWM|KWin|Metacity|Mutter|Openbox|Xfwm4)\b/;

function focusNote(manager: string | null): string {
  if (manager === null) return "there is no window manager to move the person's focus";
  if (KEEPS_FOCUS.test(manager)) {
    return `under ${manager} a click inside a window leaves the person's focus alone (under i3 it may not)`;
  }
  return `under ${manager} a click may still move the person's focus${manager === "i3" ? "" : ", as it does under i3"}`;
}

/** Also removes the devices of agents that were killed. */
export async function ownPointerChecks(address: DesktopAddress, signal: AbortSignal): Promise<Check[]> {
  if (address.backend !== "x11") return [];
  const check = await examine("own pointer", "optional", async () => {
    const { live, removed, manager } = await tidyOwnPointers(address, signal);
    return [
      `XInput 2: ${focusNote(manager)}`,
      live.length > 0 && `in use by ${live.join(", ")}`,
      removed.length > 0 && `removed the devices left by ${removed.join(", ")}`,
    ].filter(Boolean).join("; ");
  });
  return [check];
}
