import { usageError } from "../../backends/errors.ts";
import { oneLine } from "../../backends/text.ts";
import { saveIcon } from "../../backends/vision/icons/store.ts";
import * as arg from "../kit/args.ts";
import { defineCommand } from "../kit/define.ts";
import { windowArg } from "../shared/options.ts";
import { checkRegion, regionOptions, resolveRegion } from "../shared/pictures/regions.ts";
import { captureScene } from "../shared/pictures/scenes.ts";
import { findWindow } from "../shared/windows/find.ts";

export default defineCommand({
  name: "icon save",
  summary: "Save a part of the screen as an icon, to find or click it later",
  details: "Cut it out with a few pixels of plain background around it, while the pointer is elsewhere. " +
    "An icon of the same name is replaced.",
  args: { name: arg.name("What to call it"), ...regionOptions, window: windowArg },
  positional: ["name"],
  examples: [["bold", "--region", "412,88,24,24"], [
    "play",
    "--window",
    "Player",
    "--relative",
    "--region",
    "8,8,32,32",
  ]],
  touches: { state: "save an icon" },
  check(args) {
    if (!args.region) throw usageError("An icon needs a region", "Add --region X,Y,W,H.");
    checkRegion(args);
  },
  async run(args, context) {
    const window = args.window === undefined ? undefined : await findWindow(args.window, context);
    const box = await resolveRegion(context, args, window);
    const { pixels } = await captureScene(await context.desk(), { box, window });
    return { ...await saveIcon(args.name, pixels), width: pixels.width, height: pixels.height };
  },
  text: ({ name, path, replaced, width, height }) =>
    `${replaced ? "Replaced" : "Saved"} the icon ${name} (${width}x${height}): ${oneLine(path)}`,
});
