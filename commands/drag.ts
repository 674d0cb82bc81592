import { formatPoint } from "../backends/geometry.ts";
import * as arg from "./kit/args.ts";
import { defineCommand } from "./kit/define.ts";
import { buttonArg, holdArg, inWindow, modifiersOf, receiverOf } from "./shared/input/options.ts";
import { inputOptions } from "./shared/options.ts";
import { checkPoint, coordinate, placePoints, pointOptions } from "./shared/input/points.ts";

export default defineCommand({
  name: "drag",
  summary: "Drag from one point to another",
  details:
    "It waits for the apps at both ends to agree on a drop. A drag that is stopped goes back to its start first.",
  args: {
    from_x: coordinate("Where to press: pixels from the left, or a percentage", "X1"),
    from_y: coordinate("Where to press: pixels from the top, or a percentage", "Y1"),
    to_x: coordinate("Where to let go: pixels from the left, or a percentage", "X2"),
    to_y: coordinate("Where to let go: pixels from the top, or a percentage", "Y2"),
    duration_ms: arg.withDefault(arg.integer("How long the move between them takes", { min: 0, max: 60_000 }), 200),
    button: buttonArg,
    hold: holdArg,
    ...pointOptions,
    ...inputOptions,
  },
  positional: ["from_x", "from_y", "to_x", "to_y"],
  examples: [["100", "200", "400", "200"], ["10%", "50%", "90%", "50%", "--relative", "--duration-ms", "1000"]],
  touches: { input: true },
  tool: {
    name: "drag",
    standard: true,
    description: "Drag and drop.",
    listed: { from_x: "", from_y: "", to_x: "", to_y: "", shot: "" },
  },
  check(args) {
    checkPoint(args, { x: args.from_x, y: args.from_y });
    modifiersOf(args.hold);
  },
  async run(args, context) {
    const ends = [{ x: args.from_x, y: args.from_y }, { x: args.to_x, y: args.to_y }];
    const { points: [from, to], ...aim } = await placePoints(args, ends, context);
    const { button, duration_ms: durationMs } = args;
    const desk = await context.desk();
    const outcome = await desk.act({
      kind: "drag",
      from,
      to,
      button,
      durationMs,
      hold: modifiersOf(args.hold),
      ...aim,
    });
    return { from, to, window: receiverOf(outcome) };
  },
  text: ({ from, to, window }) => `Dragged from ${formatPoint(from)}${inWindow(window)} to ${formatPoint(to)}`,
});
