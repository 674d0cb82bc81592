import * as arg from "../kit/args.ts";
import { defineCommand } from "../kit/define.ts";

export default defineCommand({
  name: "panel",
  summary: "Open the person's panel: activity, screens, approvals, settings, health and STOP",
  details: "It serves a page on 127.0.0.1 until it is ended. With --no-open or --json it prints a link that works " +
    "once, within ten minutes. When a panel is running already, that one opens its window; with --no-open on a terminal, it gives a new link to whoever types the code that it shows there.",
  args: {
    open: arg.flag("Open a window; with --no-open it only prints the link", true),
    tray: arg.flag("Show an icon in the tray, and open the window only from there"),
    port: arg.optional(arg.integer("Listen on this port, not on any free one", { min: 1, max: 65_535 })),
  },
  examples: [[], ["--tray"], ["--no-open", "--json"]],
  touches: { personOnly: "open the panel" },
  runsSteps: true,
  async run(args, context) {
    return await (await import("./run.ts")).runPanel(args, context);
  },
  text: ({ url, already_running }) =>
    !already_running
      ? ""
      : url.includes("#code=")
      ? url
      : `The panel is running already, at ${url}\nFor a new link to it, run ` +
        "`ccdesk panel --no-open` on a terminal, and type the code that it shows.",
});
