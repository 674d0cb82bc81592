import { formatPoint } from "../backends/geometry.ts";
import * as arg from "./kit/args.ts";
import { defineCommand } from "./kit/define.ts";
import { buttonArg, holdArg, inWindow, modifiersOf, receiverOf } from "./shared/input/options.ts";
import { inputOptions } from "./shared/options.ts";
import { checkPoint, optionalPoint, placePoints, pointOptions } from "./shared/input/points.ts";

export default defineCommand({
  name: "click",
  summary: "Click at a point",
  args: {
    ...optionalPoint,
    button: buttonArg,
    count: arg.withDefault(arg.integer("2 for a double click, 3 for a triple", { min: 1, max: 10 }), 1),
    hold: holdArg,
    hold_ms: arg.optional(arg.integer("How long to keep the button down", { min: 0, max: 60_000 })),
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
    },
  },
  check(args) {
    checkPoint(args, args);
    modifiersOf(args.hold);
  },
  // From a shell, half of a click is Deno's start and loading. The rest runs cold: the audit log's record of intent,
  // the window stack, the server's copy of the screen for `wait-change`, and the wait for the window manager.
  async run(args, context) {
    const { points: [point], ...aim } = await placePoints(args, [args], context);
    const { button, count, hold_ms: holdMs } = args;
    const desk = await context.desk();
    const outcome = await desk.act({
      kind: "click",
      point,
      button,
      count,
      holdMs,
      hold: modifiersOf(args.hold),
      ...aim,
    });
    if (outcome.window?.popup) context.note("A menu was open elsewhere, and the click may only have closed it.");
    return { clicked: point, window: receiverOf(outcome) };
  },
  text: ({ clicked, window }, { button, count }) => {
    const how = `${button === "left" ? "" : ` with the ${button} button`}${count > 1 ? ` ${count} times` : ""}`;
    return `Clicked ${formatPoint(clicked)}${how}${inWindow(window)}`;
  },
});
