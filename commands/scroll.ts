import { usageError } from "../backends/errors.ts";
import { formatPoint } from "../backends/geometry.ts";
import { quote } from "../backends/text.ts";
import type { Point } from "../backends/types.ts";
import * as arg from "./kit/args.ts";
import { defineCommand } from "./kit/define.ts";
import { elementLine, type ElementSummary } from "./shared/elements/describe.ts";
import { checkTarget, targetOf, whichOptions } from "./shared/elements/target.ts";
import { holdArg, inWindow, modifiersOf, receiverOf } from "./shared/input/options.ts";
import { inputOptions, waitOptions } from "./shared/options.ts";
import { checkPoint, optionalPoint, type Placed, placePoints, pointOptions } from "./shared/input/points.ts";
import type { WindowSummary } from "./shared/windows/find.ts";

const STEPS = { min: -1000, max: 1000 };

interface Result {
  scrolled: Point;
  dx: number;
  dy: number;
  window: WindowSummary | null;
  element?: ElementSummary;
  outcome?: "confirmed";
}

export default defineCommand({
  name: "scroll",
  summary: "Turn the mouse wheel at a point or in an element, or scroll to an element",
  args: {
    ...optionalPoint,
    dx: arg.withDefault(arg.integer("Wheel steps to the right; negative is left", STEPS), 0),
    dy: arg.withDefault(arg.integer("Wheel steps down; negative is up", STEPS), 0),
    element: arg.optional(arg.text("The list or view to scroll", "T")),
    to: arg.optional(arg.text("Bring this element into view, in place of dx and dy", "T")),
    ...whichOptions,
    hold: holdArg,
    ...pointOptions,
    ...inputOptions,
    ...waitOptions,
  },
  positional: ["x", "y"],
  examples: [["400", "300", "--dy", "5"], ["--element", "table:Orders", "--to", "Order 812"], [
    "50%",
    "50%",
    "--relative",
    "--dx",
    "-3",
  ], ["--dy", "-1", "--hold", "ctrl"]],
  touches: { input: true },
  tool: {
    name: "scroll",
    standard: true,
    destructive: false,
    description: "Scroll by wheel steps, or to an element.",
    listed: { element: "", to: "", x: "", y: "", shot: "", dx: "+ is right", dy: "+ is down" },
  },
  check(args) {
    checkPoint(args, args, args.element ?? args.to);
    checkTarget(args.element ?? args.to, args);
    checkTarget(args.to, {});
    modifiersOf(args.hold);
    const hasSteps = args.dx !== 0 || args.dy !== 0;
    if (hasSteps && args.to !== undefined) {
      throw usageError("Both --to and wheel steps were given", "Leave out one or the other.");
    }
    if (hasSteps || args.to !== undefined) return;
    const hint = "Give wheel steps: dy 3 scrolls down, dy -3 up, and dx sideways. Or name an element with --to.";
    throw usageError("There is nothing to scroll: dx and dy are both 0", hint);
  },
  async run(args, context): Promise<Result> {
    const { dx, dy, element, to } = args;
    const turn = async (
      { point, window, confirm }: Pick<Placed, "window" | "confirm"> & { point: Point },
    ): Promise<Result> => {
      const action = { kind: "scroll", point, dx, dy, hold: modifiersOf(args.hold), window, confirm } as const;
      return { scrolled: point, dx, dy, window: receiverOf(await (await context.desk()).act(action)) };
    };
    if ((element ?? to) === undefined) {
      const { points: [point], ...aim } = await placePoints(args, [args], context);
      return await turn({ point, ...aim });
    }
    const { scrollTo, wheelPointOf } = await import("./shared/input/scroll_by_name.ts");
    if (to === undefined) {
      const { atSpot } = await import("./shared/elements/spot.ts");
      return await atSpot(targetOf(element!, args), context, (spot) => turn({ ...spot, point: wheelPointOf(spot) }));
    }
    const found = await scrollTo({ ...targetOf(to, args), within: element ?? args.within }, context);
    return { scrolled: found.point, dx, dy, window: receiverOf(found), element: found.element, outcome: "confirmed" };
  },
  text: ({ scrolled, dx, dy, window, element }, { to }) => {
    if (to !== undefined) return `Scrolled to ${element ? elementLine(element) : quote(to)}${inWindow(window)}`;
    const ways = [
      dy && `${Math.abs(dy)} ${dy < 0 ? "up" : "down"}`,
      dx && `${Math.abs(dx)} ${dx < 0 ? "left" : "right"}`,
    ];
    return `Scrolled ${ways.filter(Boolean).join(" and ")} at ${formatPoint(scrolled)}${inWindow(window)}`;
  },
});
