import { usageError } from "../../backends/errors.ts";
import * as arg from "../kit/args.ts";
import type { ArgsOf } from "../kit/define.ts";
import { colourArg } from "./pictures/options.ts";

/** The options of `mcp` that are not global ones. `install` passes them on. */
export const serverOptions = {
  headless: arg.flag("Work on a private screen of the server's own, which starts on first use and ends with it"),
  server: arg.optional(
    arg.choice("With --headless, its screen's server; xvfb by default", ["xvfb", "xvnc", "wayland"]),
  ),
  allow_launch: arg.flag("Let the agent start apps on the person's desktop; on a private screen it always may"),
  record: arg.flag("Record the actions on the server's screen, from its first call there until it ends"),
  always_load: arg.flag("Ask the client to load every tool at once, not when the model searches for it"),
  tools: arg.withDefault(
    arg.list(
      "The tools to offer, with commas between: names, default or all; +NAME adds and -NAME removes one",
      "NAMES",
    ),
    [],
  ),
  max_edge: arg.withDefault(arg.integer("Shrink pictures to this many pixels a side", { min: 64, max: 16_384 }), 1456),
  cursor: arg.flag("Draw a cursor with the name given by --agent where the agent acts", true),
  cursor_color: colourArg("The cursor's colour; by default the name decides"),
  own_pointer: arg.flag("Give the agent named by --agent a pointer and a keyboard of its own (X11)"),
};

/** `agent` is the name that the server would have. */
export function checkPresence(args: ArgsOf<typeof serverOptions>, agent: string | null): void {
  if (args.server && !args.headless) throw usageError("--server is that of a headless screen", "Add --headless.");
  const hasColour = args.cursor_color !== undefined;
  if (hasColour && !args.cursor) {
    throw usageError("--cursor-color colours the cursor that --no-cursor turns off", "Give one of them.");
  }
  if (agent === null && (hasColour || args.own_pointer)) {
    const hint = "Add --agent NAME.";
    throw usageError(`${args.own_pointer ? "--own-pointer" : "--cursor-color"} is for an agent with a name`, hint);
  }
}
