import { usageError } from "../backends/errors.ts";
import { formatPoint } from "../backends/geometry.ts";
import * as arg from "./kit/args.ts";
import { defineCommand } from "./kit/define.ts";
import { holdArg, inWindow, modifiersOf, receiverOf } from "./shared/input/options.ts";
import { inputOptions } from "./shared/options.ts";
import { checkPoint, optionalPoint, placePoints, pointOptions } from "./shared/input/points.ts";

const STEPS = { min: -1000, max: 1000 };

export default defineCommand({
  name: "scroll",
  summary: "Turn the mouse wheel at a point",
  args: {
    ...optionalPoint,
    dx: arg.withDefault(arg.integer("Wheel steps to the right; negative is left", STEPS), 0),
    dy: arg.withDefault(arg.integer("Wheel steps down; negative is up", STEPS), 0),
    hold: holdArg,
    ...pointOptions,
    ...inputOptions,
  },
  positional: ["x", "y"],
  examples: [["400", "300", "--dy", "5"], ["50%", "50%", "--relative", "--dx", "-3"], ["--dy", "-1", "--hold", "ctrl"]],
  touches: { input: true },
  tool: {
    name: "scroll",
    standard: true,
    destructive: false,
    description: "Scroll at a point, in wheel steps.",
    listed: { x: "", y: "", shot: "", dx: "+ is right", dy: "+ is down" },
  },
  check(args) {
    checkPoint(args, args);
    modifiersOf(args.hold);
    if (args.dx !== 0 || args.dy !== 0) return;
    const hint = "Give wheel steps: dy 3 scrolls down, dy -3 up, and dx sideways.";
    throw usageError("There is nothing to scroll: dx and dy are both 0", hint);
  },
  async run(args, context) {
    const { points: [point], ...aim } = await placePoints(args, [args], context);
    const { dx, dy } = args;
    const outcome = await (await context.desk()).act({
      kind: "scroll",
      point,
      dx,
      dy,
      hold: modifiersOf(args.hold),
      ...aim,
    });
    return { scrolled: point, dx, dy, window: receiverOf(outcome) };
  },
  text: ({ scrolled, dx, dy, window }) => {
    const ways = [
      dy && `${Math.abs(dy)} ${dy < 0 ? "up" : "down"}`,
      dx && `${Math.abs(dx)} ${dx < 0 ? "left" : "right"}`,
    ];
    return `Scrolled ${ways.filter(Boolean).join(" and ")} at ${formatPoint(scrolled)}${inWindow(window)}`;
  },
});
