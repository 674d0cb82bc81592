import { DeskError } from "../backends/errors.ts";
import { formatBox } from "../backends/geometry.ts";
import * as arg from "./kit/args.ts";
import { defineCommand } from "./kit/define.ts";
import { waitOptions, windowArg } from "./shared/options.ts";
import { checkRegion, regionOptions } from "./shared/pictures/regions.ts";
import { watchScreen } from "./shared/changes/screen_change.ts";
import { minAreaArg, waitLimitFor, watchedBox } from "./shared/changes/wait_options.ts";

export default defineCommand({
  name: "wait-idle",
  summary: "Wait until the screen has stopped changing",
  details: "A caret, a small spinner or a clock does not count. When the screen does not come to rest within the " +
    "timeout (5 s), it exits with 7.",
  args: {
    ...regionOptions,
    window: windowArg,
    settle_ms: arg.withDefault(arg.integer("How long it must be still", { min: 1, max: 60_000 }), 500),
    min_area: minAreaArg(400),
    ...waitOptions,
  },
  examples: [[], ["--window", "Firefox", "--settle-ms", "1000", "--timeout", "30s"], ["--min-area", "2500"]],
  touches: { looks: true },
  tool: {
    name: "wait_until_idle",
    standard: false,
    listed: { region: "x,y,w,h", settle_ms: "", min_area: "px² to ignore", timeout: "seconds" },
  },
  check: checkRegion,
  async run(args, context) {
    const limitMs = waitLimitFor(context, args.settle_ms);
    const box = await watchedBox(context, args);
    const start = performance.now();
    using watch = await watchScreen(await context.desk(), box, { minArea: args.min_area });
    const area = await watch.wait({ firstMs: args.settle_ms, settleMs: args.settle_ms, limitMs }, context.signal);
    const waited_ms = Math.round(performance.now() - start);
    const result = { changed: area !== null, settled: watch.settled, waited_ms, changed_area: area };
    if (watch.settled) return result;
    const where = area ? ` at ${formatBox(area)}` : "";
    throw new DeskError("timeout", `The screen is still changing${where} after ${limitMs} ms`, {
      hint: "Watch a smaller --region, raise --min-area, or wait longer with --timeout.",
      details: result,
    });
  },
  text: ({ changed_area, waited_ms }) =>
    `Still after ${waited_ms} ms${changed_area ? `; changed at ${formatBox(changed_area)}` : ""}`,
});
