import { DeskError, EXIT_CODES, messageOf } from "./backends/errors.ts";
import { runCli } from "./commands/kit/cli.ts";
import { listeners } from "./commands/listeners.ts";
import { registry } from "./commands/registry.ts";

/** How long a command gets, after a signal, to let go of keys and end its helpers. */
const CLEAN_UP_MS = 10_000;

// Each look for a file that is not there, such as STOP, makes an error, and most of that is the trace of its stack.
if (!Deno.env.get("CCDESK_DEBUG")) Error.stackTraceLimit = 0;

// An unhandled signal skips `await using`, which would leave keys down. So signals abort, and only this file exits.
const interrupted = new AbortController();
for (
  const [signal, name] of [["SIGINT", "interrupted"], ["SIGTERM", "terminated"], ["SIGHUP", "terminated"]] as const
) {
  Deno.addSignalListener(signal, () => {
    const error = new DeskError(name, `Ended by ${signal}`);
    interrupted.abort(error);
    setTimeout(() => Deno.exit(error.code), CLEAN_UP_MS);
  });
}

// A request that was sent ahead and then not needed may still fail. That must not end a server or print a stack.
addEventListener("unhandledrejection", (event: PromiseRejectionEvent) => {
  event.preventDefault();
  if (Deno.env.get("CCDESK_DEBUG")) console.error(`ccdesk: nobody waited for: ${messageOf(event.reason)}`);
});

// The listener above would let a failure here end with status 0.
Deno.exit(await runCli(Deno.args, { registry, listeners }, interrupted.signal).catch(() => EXIT_CODES.internal));
