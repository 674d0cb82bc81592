import { DeskError } from "../backends/errors.ts";
import { formatBox } from "../backends/geometry.ts";
import { boundsOf, crop, paste } from "../backends/vision/pixels.ts";
import * as arg from "./kit/args.ts";
import { defineCommand } from "./kit/define.ts";
import { frameBefore, keeperOf, lastActionAt } from "./shared/changes/last_action.ts";
import { waitOptions, windowArg } from "./shared/options.ts";
import { checkRegion, regionOptions } from "./shared/pictures/regions.ts";
import { type Frame, partOf, watchScreen } from "./shared/changes/screen_change.ts";
import { minAreaArg, waitLimitFor, watchedBox } from "./shared/changes/wait_options.ts";

/** So that a second wait does not report the same change again. */
function withSeen(frame: Frame, seen: Frame): Frame {
  const pixels = crop(frame.pixels, boundsOf(frame.box));
  paste(pixels, seen.pixels, seen.box.x - frame.box.x, seen.box.y - frame.box.y);
  return { box: frame.box, pixels };
}

export default defineCommand({
  name: "wait-change",
  summary: "Wait until the screen has changed since the last action, and is still again",
  details: "A blinking caret is no change, and a change is reported once. With no action in the last five minutes it " +
    "counts from now. When nothing changes within the timeout (5 s), or the screen does not come to rest, it exits with 7.",
  args: {
    ...regionOptions,
    window: windowArg,
    settle_ms: arg.withDefault(arg.integer("How long it must be still after the change", { min: 0, max: 60_000 }), 300),
    min_area: minAreaArg(0),
    from_now: arg.flag("Ignore what has changed already"),
    ...waitOptions,
  },
  examples: [[], ["--region", "0,0,400,300", "--settle-ms", "1000"], ["--window", "Firefox", "--timeout", "30s"]],
  touches: { looks: true },
  tool: {
    name: "wait_for_change",
    standard: true,
    description: "Wait until the screen has changed since the last action and is still.",
    listed: { region: "x,y,w,h", settle_ms: "", timeout: "seconds" },
  },
  check: checkRegion,
  async run(args, context) {
    const desk = await context.desk();
    const limitMs = waitLimitFor(context, args.settle_ms);
    const box = await watchedBox(context, args);
    const start = performance.now();
    const actionAt = args.from_now ? undefined : lastActionAt(desk);
    const frame = actionAt === undefined ? undefined : await frameBefore(desk, actionAt);
    const since = frame && partOf(frame, box);
    using watch = await watchScreen(desk, box, { since, minArea: args.min_area });
    const area = await watch.wait({ firstMs: limitMs, settleMs: args.settle_ms, limitMs }, context.signal);
    const result = {
      changed: area !== null,
      settled: watch.settled,
      waited_ms: Math.round(performance.now() - start),
      changed_area: area,
      since: since ? "action" : "now",
    };
    if (area && watch.settled) {
      if (frame && since && actionAt !== undefined) {
        (await keeperOf(context, desk, withSeen(frame, watch.latest)))(actionAt);
      }
      return { ...result, changed_area: area };
    }
    if (area) {
      throw new DeskError("timeout", `The screen changed at ${formatBox(area)}, and is not still after ${limitMs} ms`, {
        hint: "Watch one --window or --region, or ignore a spinner with --min-area 400.",
        details: result,
      });
    }
    const span = since ? `since the last action, after waiting ${limitMs} ms` : `within ${limitMs} ms`;
    const unseen = actionAt !== undefined && !since
      ? ". What the last action changed before this wait is not known"
      : "";
    throw new DeskError("timeout", `Nothing new has changed on the screen ${span}${unseen}`, {
      hint: "Look with `ccdesk screenshot`, or wait longer with --timeout.",
      details: result,
    });
  },
  text: ({ changed_area, waited_ms }) => `Changed at ${formatBox(changed_area)}; still after ${waited_ms} ms`,
});
