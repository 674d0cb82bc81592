import { usageError } from "../backends/errors.ts";
import { formatPoint } from "../backends/geometry.ts";
import { quote } from "../backends/text.ts";
import type { Point } from "../backends/types.ts";
import * as arg from "./kit/args.ts";
import { type Context, defineCommand } from "./kit/define.ts";
import { describeElement, type ElementSummary } from "./shared/elements/describe.ts";
import { checkTarget, elementArg, type Target, targetOf, whichOptions } from "./shared/elements/target.ts";
import { inWindow, receiverOf } from "./shared/input/options.ts";
import { checkPoint, coordinate, placePoints, pointOptions } from "./shared/input/points.ts";
import { inputOptions, waitOptions } from "./shared/options.ts";
import type { WindowSummary } from "./shared/windows/find.ts";

interface Result {
  moved: Point;
  window: WindowSummary | null;
  element?: ElementSummary;
  appeared?: string[];
}

async function hover(target: Target, context: Context): Promise<Result> {
  const [{ atSpot }, { watchHover }] = await Promise.all([
    import("./shared/elements/spot.ts"),
    import("./shared/input/appeared.ts"),
  ]);
  const desk = await context.desk();
  const { button } = await desk.held();
  return await atSpot(target, context, async (spot) => {
    const { point, window, element, confirm } = spot;
    using watch = button ? undefined : await watchHover(spot, context);
    const outcome = await desk.act({ kind: "move", point, window, confirm });
    return { moved: point, window: receiverOf(outcome), element, appeared: await watch?.texts() };
  }, { mayBeDisabled: true });
}

export default defineCommand({
  name: "move",
  summary: "Move the pointer to a point, or rest it on an element",
  details: "On an element it waits 1.5 s for a tooltip or a menu, and answers with its texts.",
  args: {
    x: arg.optional(coordinate("Pixels from the left, or a percentage", "X")),
    y: arg.optional(coordinate("Pixels from the top, or a percentage", "Y")),
    element: arg.optional(elementArg),
    ...whichOptions,
    ...pointOptions,
    ...inputOptions,
    ...waitOptions,
  },
  positional: ["x", "y"],
  examples: [["100", "200"], ["50%", "10", "--relative"], ["--element", "button:Print"]],
  touches: { input: true },
  tool: {
    name: "move",
    standard: true,
    destructive: false,
    description: "Hover. On an element, gives its tooltip or menu.",
    listed: { element: "", x: "", y: "", shot: "" },
  },
  check(args) {
    const missing = args.element === undefined && (args.x === undefined ? "X" : args.y === undefined && "Y");
    if (missing) throw usageError(`${missing} is missing`, "`ccdesk help move` shows the usage.");
    checkPoint(args, args, args.element);
    checkTarget(args.element, args);
  },
  async run(args, context): Promise<Result> {
    if (args.element !== undefined) return await hover(targetOf(args.element, args), context);
    const { points: [point], ...aim } = await placePoints(args, [args], context);
    const outcome = await (await context.desk()).act({ kind: "move", point, ...aim });
    return { moved: point, window: receiverOf(outcome) };
  },
  text({ moved, window, element, appeared }) {
    const where = `Moved to ${element ? `${describeElement(element)} at ` : ""}${formatPoint(moved)}${
      inWindow(window)
    }`;
    if (!appeared) return where;
    return `${where}\n${
      appeared.length > 0
        ? `It shows ${appeared.map((text) => quote(text)).join(", ")}`
        : "No tooltip or menu appeared."
    }`;
  },
});
