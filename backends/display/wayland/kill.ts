import { explaining } from "../../errors.ts";
import type { WindowInfo } from "../../types.ts";

export function killApp({ pid }: WindowInfo): void {
  explaining("Cannot kill the window's app", "Ask it to close with `ccdesk window close`.", () => {
    if (pid === null || pid <= 1) throw new Error("the compositor does not know its process");
    Deno.kill(pid, "SIGKILL");
  });
}
