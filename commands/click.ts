import { usageError } from "../backends/errors.ts";
import { formatPoint } from "../backends/geometry.ts";
import type { Point } from "../backends/types.ts";
import type { Desk } from "../safety/types.ts";
import * as arg from "./kit/args.ts";
import { defineCommand } from "./kit/define.ts";
import {
  buttonArg,
  checkHold,
  holdArg,
  holdOptions,
  inWindow,
  modifiersOf,
  receiverOf,
} from "./shared/input/options.ts";
import { inputOptions } from "./shared/options.ts";
import { checkPoint, optionalPoint, type Placed, placePoints, pointOptions } from "./shared/input/points.ts";
import type { WindowSummary } from "./shared/windows/find.ts";

const GLIDE_MS = 100;

/** Down, move and up come to a drag, and are judged as one. */
async function letGoAt(
  to: Point,
  { confirm }: Pick<Placed, "confirm">,
  desk: Desk,
): Promise<{ clicked: Point; window: WindowSummary | null }> {
  const { button: held } = await desk.held();
  if (!held) throw usageError("No button is down", "Press it with --down, in the same batch, flow or connection.");
  const { button, from } = held;
  await desk.act({ kind: "drag", from, to, button, durationMs: GLIDE_MS, hold: [], resumes: true, confirm });
  return { clicked: to, window: receiverOf({ window: await desk.windowAt(to).catch(() => null) }) };
}

export default defineCommand({
  name: "click",
  summary: "Click at a point",
  args: {
    ...optionalPoint,
    button: buttonArg,
    count: arg.withDefault(arg.integer("2 for a double click, 3 for a triple", { min: 1, max: 10 }), 1),
    hold: holdArg,
    hold_ms: arg.optional(arg.integer("How long to keep the button down", { min: 0, max: 60_000 })),
    ...holdOptions,
    ...pointOptions,
    ...inputOptions,
  },
  positional: ["x", "y"],
  examples: [
    ["100", "200"],
    ["100", "200", "--count", "2"],
    ["50%", "50%", "--relative", "--window", "Files", "--button", "right"],
    ["640", "380", "--hold", "ctrl+shift"],
  ],
  touches: { input: true },
  tool: {
    name: "click",
    standard: true,
    description: "Click a point. Prefer click_element.",
    asText: ["hold"],
    listed: {
      x: "",
      y: "",
      shot: 'Id of the picture x,y are in, or "screen"',
      button: "",
      count: "",
      hold: "Modifiers",
      down: "",
      up: "",
    },
  },
  check(args) {
    checkPoint(args, args);
    modifiersOf(args.hold);
    checkHold(args, args.count > 1 || args.hold_ms !== undefined);
  },
  // From a shell, half of a click is Deno's start and loading. The rest runs cold: the audit log's record of intent,
  // the window stack, the server's copy of the screen for `wait-change`, and the wait for the window manager.
  async run(args, context) {
    const { points: [point], ...aim } = await placePoints(args, [args], context);
    const { button, count, hold_ms: holdMs } = args;
    const desk = await context.desk();
    if (args.up) return await letGoAt(point, aim, desk);
    const outcome = await desk.act({
      kind: "click",
      point,
      button,
      count,
      holdMs,
      stays: args.down ? "beyond" : undefined,
      hold: modifiersOf(args.hold),
      ...aim,
    });
    if (outcome.window?.popup) context.note("A menu was open elsewhere, and the click may only have closed it.");
    return { clicked: point, window: receiverOf(outcome) };
  },
  text: ({ clicked, window }, { button, count, down, up }) => {
    if (down || up) {
      return `${down ? `Pressed the ${button} button down` : "Let the button go"} at ${formatPoint(clicked)}${
        inWindow(window)
      }`;
    }
    const how = `${button === "left" ? "" : ` with the ${button} button`}${count > 1 ? ` ${count} times` : ""}`;
    return `Clicked ${formatPoint(clicked)}${how}${inWindow(window)}`;
  },
});
