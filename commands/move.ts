import { formatPoint } from "../backends/geometry.ts";
import { defineCommand } from "./kit/define.ts";
import { inWindow, receiverOf } from "./shared/input/options.ts";
import { inputOptions } from "./shared/options.ts";
import { checkPoint, coordinate, placePoints, pointOptions } from "./shared/input/points.ts";

export default defineCommand({
  name: "move",
  summary: "Move the pointer to a point",
  args: {
    x: coordinate("Pixels from the left, or a percentage", "X"),
    y: coordinate("Pixels from the top, or a percentage", "Y"),
    ...pointOptions,
    ...inputOptions,
  },
  positional: ["x", "y"],
  examples: [["100", "200"], ["50%", "10", "--relative"]],
  touches: { input: true },
  tool: {
    name: "move",
    standard: true,
    destructive: false,
    description: "Hover over a point.",
    listed: { x: "", y: "", shot: "" },
  },
  check: (args) => checkPoint(args, args),
  async run(args, context) {
    const { points: [point], ...aim } = await placePoints(args, [args], context);
    const outcome = await (await context.desk()).act({ kind: "move", point, ...aim });
    return { moved: point, window: receiverOf(outcome) };
  },
  text: ({ moved, window }) => `Moved to ${formatPoint(moved)}${inWindow(window)}`,
});
