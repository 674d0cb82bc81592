import { authorisedExecutable, compiledExecutable } from "../../backends/setup/kde.ts";
import { oneLine } from "../../backends/text.ts";
import type { DesktopAddress } from "../../backends/types.ts";
import { kdeInputRoute } from "../../safety/desktop/diagnosis.ts";
import { type Check, examine, type Finding } from "./checks.ts";

const ROUTES = { fake_input: "KWin's fake_input", portal: "the RemoteDesktop portal" };

/** `layout` is as the keyboard tells it. */
export function describeKdeLayout(layout: string): Finding {
  return layout !== "unknown" ? `layout ${layout}` : {
    detail: "Xwayland does not tell KWin's layout, so all text is pasted, and a chord with a letter is refused",
    fix: "Set DISPLAY as the desktop has it, and choose layouts in System Settings, not with setxkbmap.",
  };
}

async function describeAuthorisation(): Promise<Finding> {
  const authorised = await authorisedExecutable();
  if (authorised === undefined) return "none, which the portal does not need";
  return authorised === compiledExecutable() ? "this executable" : {
    detail: `${oneLine(authorised)}, which is not this ccdesk`,
    fix: "Run `ccdesk install --kde` with the compiled executable, or `ccdesk uninstall --kde`.",
  };
}

export function kdeChecks(address: DesktopAddress, signal: AbortSignal): Promise<Check>[] {
  return [
    examine("input", "essential", async () => ROUTES[await kdeInputRoute(address, signal)]),
    examine("authorisation", "optional", describeAuthorisation),
  ];
}
