import { startMcp } from "../../support/mcp.ts";
import type { Sandbox } from "../../support/sandbox.ts";

export function startAgent(desktop: Sandbox, name: string, ...flags: string[]) {
  return startMcp(desktop, ["--agent", name, "--yield-ms", "0", "--tools", "all", ...flags]);
}
