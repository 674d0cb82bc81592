import * as arg from "../kit/args.ts";

/** The options of `mcp` that are not global ones. `install` passes them on. */
export const serverOptions = {
  headless: arg.flag("Work on a private screen of the server's own, which starts on first use and ends with it"),
  allow_launch: arg.flag("Let the agent start apps on the person's desktop; on a private screen it always may"),
  always_load: arg.flag("Ask the client to load every tool at once, not when the model searches for it"),
  tools: arg.withDefault(
    arg.list(
      "The tools to offer, with commas between: names, default or all; +NAME adds and -NAME removes one",
      "NAMES",
    ),
    [],
  ),
  max_edge: arg.withDefault(arg.integer("Shrink pictures to this many pixels a side", { min: 64, max: 16_384 }), 1456),
};
