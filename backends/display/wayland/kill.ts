import { DeskError, messageOf } from "../../errors.ts";
import type { WindowInfo } from "../../types.ts";

export function killApp({ pid }: WindowInfo): void {
  try {
    if (pid === null || pid <= 1) throw new Error("the compositor does not know its process");
    Deno.kill(pid, "SIGKILL");
  } catch (error) {
    throw new DeskError("unavailable", `Cannot kill the window's app: ${messageOf(error)}`, {
      hint: "Ask it to close with `ccdesk window close`.",
    });
  }
}
