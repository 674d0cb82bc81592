import { unlessAborted } from "../../backends/os/wait.ts";
import { oneLine } from "../../backends/text.ts";
import { defineCommand } from "../kit/define.ts";
import { elementSummary } from "../shared/elements/describe.ts";
import { withRefs } from "../shared/elements/refs.ts";
import { waitOptions, windowArg } from "../shared/options.ts";
import { findWindow, windowSummary } from "../shared/windows/find.ts";
import { Backlog } from "./backlog.ts";
import type { Happening } from "./happenings.ts";

function lineOf({ kind, window, ...rest }: Omit<Happening, "element"> & { element?: object }): string {
  const event = { time: new Date().toISOString(), kind, window: window ? windowSummary(window) : null, ...rest };
  return oneLine(JSON.stringify({ ...event, element: rest.element ?? null }));
}

export default defineCommand({
  name: "events",
  summary: "Print what happens on the screen, a JSON line for each event",
  details:
    "Each has `time`, `kind`, `window` and `element`. The kinds are window, focus, value, state, text and, on a " +
    "private screen, notification. The first is ready. A reader that falls 1 MiB behind gets missed, with a `count`. " +
    "An event is a difference between two looks, so a change that is undone within some milliseconds has none. " +
    "It ends with W, or after --timeout.",
  args: { window: windowArg, ...waitOptions },
  positional: ["window"],
  examples: [[], ["Signup", "--timeout", "1m"]],
  touches: { looks: true },
  runsSteps: true,
  async run(args, context) {
    const endsAt = performance.now() + context.waitMs(Infinity);
    const [desk, gone] = [await context.desk(), new AbortController()];
    const only = args.window === undefined ? undefined : await findWindow(args.window, context);
    // Asking for its elements is what refuses a forbidden window.
    if (only) await desk.elements(only);
    await context.write("");
    // Not the call's own write, which would wait for a slow reader while the desktop's messages pile up.
    const [stdout, encoder] = [Deno.stdout.writable.getWriter(), new TextEncoder()];
    const backlog = new Backlog(
      (text) => stdout.write(encoder.encode(text)),
      (count) => lineOf({ kind: "missed", count }),
      () => gone.abort(),
    );
    const tell = async (happenings: Happening[]): Promise<void> => {
      for (const { element, ...happening } of happenings) {
        const [named] = element ? await withRefs(desk, happening.window!, [element]) : [];
        backlog.add(
          lineOf({ ...happening, element: named && { ...elementSummary(named), value: named.whole ?? named.value } }),
        );
      }
    };
    const signal = AbortSignal.any([context.signal, gone.signal]);
    await (await import("./follow.ts")).follow(desk, only, tell, { signal, endsAt }).catch((error: unknown) => {
      if (!gone.signal.aborted) throw error;
    });
    await unlessAborted(backlog.written, context.signal);
    return {};
  },
  text: () => "",
});
