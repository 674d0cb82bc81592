import { usageError } from "../backends/errors.ts";
import { formatPoint } from "../backends/geometry.ts";
import { plural } from "../backends/text.ts";
import type { Point } from "../backends/types.ts";
import * as arg from "./kit/args.ts";
import { isRef } from "./shared/elements/ref_form.ts";
import { type ArgsOf, type Context, defineCommand } from "./kit/define.ts";
import { describeElement, type ElementSummary } from "./shared/elements/describe.ts";
import { checkTarget, nthArg, type Target, targetOf, whichOptions } from "./shared/elements/target.ts";
import type { End } from "./shared/input/drag_by_name.ts";
import { buttonArg, holdArg, inWindow, modifiersOf, receiverOf } from "./shared/input/options.ts";
import { checkPoint, coordinate, parsePath, placePoints, pointOptions } from "./shared/input/points.ts";
import { inputOptions, waitOptions } from "./shared/options.ts";
import { targetWindow, type WindowSummary } from "./shared/windows/find.ts";

const dragArgs = {
  from_x: arg.optional(coordinate("Where to press: pixels from the left, or a percentage", "X1")),
  from_y: arg.optional(coordinate("Where to press: pixels from the top, or a percentage", "Y1")),
  to_x: arg.optional(coordinate("Where to let go: pixels from the left, or a percentage", "X2")),
  to_y: arg.optional(coordinate("Where to let go: pixels from the top, or a percentage", "Y2")),
  from: arg.optional(arg.text("The element to drag", "T")),
  to: arg.optional(arg.text("The element to drop it on", "T")),
  ...whichOptions,
  to_window: arg.optional(arg.text("The window of --to, where it is another", "W")),
  to_nth: { ...nthArg, info: { ...nthArg.info, description: "As --nth, for --to" } },
  path: arg.optional(arg.text('The points of a stroke, as "x,y x,y ..."', "POINTS")),
  duration_ms: arg.withDefault(arg.integer("How long the move between them takes", { min: 0, max: 60_000 }), 200),
  button: buttonArg,
  hold: holdArg,
  ...pointOptions,
  ...inputOptions,
  ...waitOptions,
};
type Args = ArgsOf<typeof dragArgs>;

interface Result {
  from: Point;
  to: Point;
  window: WindowSummary | null;
  element?: ElementSummary;
  onto?: ElementSummary;
  points?: number;
}

async function drag(from: End, to: End, via: Point[], args: Args, context: Context): Promise<Result> {
  const outcome = await (await context.desk()).act({
    kind: "drag",
    from: from.point,
    ...via.length > 0 && { via },
    to: to.point,
    button: args.button,
    durationMs: args.duration_ms,
    hold: modifiersOf(args.hold),
    window: from.window,
    confirm: from.confirm || to.confirm
      ? async () => void await Promise.all([from.confirm?.(), to.confirm?.()])
      : undefined,
  });
  const points = via.length > 0 ? via.length + 2 : undefined;
  return {
    from: from.point,
    to: to.point,
    window: receiverOf(outcome),
    element: from.element,
    onto: to.element,
    points,
  };
}

async function dragByName(args: Args, context: Context): Promise<Result> {
  const [{ betweenEnds }, { windowOfTarget }] = await Promise.all([
    import("./shared/input/drag_by_name.ts"),
    import("./shared/elements/locate.ts"),
  ]);
  const pointAt = async (x: Args["to_x"], y: Args["to_y"]): Promise<End> => {
    const { points: [point], ...aim } = await placePoints(args, [{ x, y }], context);
    return { point, ...aim };
  };
  // Looking for one end may bring another window forward.
  const home = args.from !== undefined && await windowOfTarget(targetOf(args.from, args), context) ||
    await targetWindow(args.window, context);
  const from = args.from === undefined
    ? await pointAt(args.from_x, args.from_y)
    : { ...targetOf(args.from, args), window: home.id };
  const to: Target | End = args.to === undefined ? await pointAt(args.to_x, args.to_y) : {
    element: args.to,
    window: args.to_window ?? (isRef(args.to) ? undefined : home.id),
    nth: args.to_nth,
    within: args.within,
  };
  return await betweenEnds([from, to], context, (start, end) => drag(start, end, [], args, context));
}

export default defineCommand({
  name: "drag",
  summary: "Drag from one element or point to another, or draw a stroke",
  details:
    "It waits for the apps at both ends to agree on a drop. A drag that is stopped goes back to its start first. " +
    "--within holds for both ends, and --nth, --is and --window for --from. An item that is dropped on another of its " +
    "list takes that one's place.",
  args: dragArgs,
  positional: ["from_x", "from_y", "to_x", "to_y"],
  examples: [
    ["--from", "report.pdf", "--to", "Archive"],
    ["100", "200", "400", "200"],
    ["10%", "50%", "90%", "50%", "--relative", "--duration-ms", "1000"],
    ["--path", "300,400 350,320 420,300 500,380"],
  ],
  touches: { input: true },
  tool: {
    name: "drag",
    standard: true,
    description: "Drag and drop, by elements or points, or draw along a path.",
    listed: { from: "", to: "", from_x: "", from_y: "", to_x: "", to_y: "", path: "x,y x,y …", shot: "" },
  },
  check(args) {
    const { from, to, path, from_x, from_y, to_x, to_y } = args;
    modifiersOf(args.hold);
    checkTarget(from ?? to, args);
    checkTarget(to, {});
    if (path !== undefined) {
      if ((from ?? to ?? from_x ?? from_y ?? to_x ?? to_y) === undefined) return checkPoint(args, parsePath(path)[0]);
      throw usageError("A path has its own ends", "Give the path alone.");
    }
    const ends = [[from, from_x, from_y, "X1"], [to, to_x, to_y, "X2"]] as const;
    for (const [name, x, y, label] of ends) {
      if ((name ?? x ?? y) === undefined) {
        throw usageError(`${label} is missing`, "Give --from and --to, two points, or --path.");
      }
      if (name === undefined || x !== undefined) checkPoint(args, { x, y }, name);
    }
  },
  async run(args, context) {
    if ((args.from ?? args.to) !== undefined) return await dragByName(args, context);
    const ends = [{ x: args.from_x, y: args.from_y }, { x: args.to_x, y: args.to_y }];
    const { points, ...aim } = await placePoints(args, args.path === undefined ? ends : parsePath(args.path), context);
    const [from, to] = [{ point: points[0], ...aim }, { point: points[points.length - 1], window: undefined }];
    return await drag(from, to, points.slice(1, -1), args, context);
  },
  text({ from, to, window, element, onto, points }) {
    const end = (point: Point, named?: ElementSummary): string =>
      `${named ? `${describeElement(named)} at ` : ""}${formatPoint(point)}`;
    return `Dragged from ${end(from, element)}${inWindow(window)} to ${end(to, onto)}${
      points ? `, through ${plural(points, "point")}` : ""
    }`;
  },
});
