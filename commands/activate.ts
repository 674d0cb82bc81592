import { DeskError } from "../backends/errors.ts";
import { isMet } from "../backends/window_state.ts";
import * as arg from "./kit/args.ts";
import { defineCommand } from "./kit/define.ts";
import { outcomeOf } from "./shared/input/options.ts";
import { changeOptions, waitOptions } from "./shared/options.ts";
import { describeWindow, findWindow, isDialogOf, windowClosed, windowSummary } from "./shared/windows/find.ts";

export default defineCommand({
  name: "activate",
  summary: "Bring a window to the front and give it the keyboard",
  details:
    "It goes to the window's workspace and shows it if it is minimized. An agent's input is then pinned to it. " +
    "A modal dialog may take the keyboard in its window's place, and is then named as `dialog`.",
  args: { window: arg.text("The window", "W"), ...waitOptions, ...changeOptions },
  positional: ["window"],
  examples: [["Signup"], ["class:firefox"]],
  touches: { input: true },
  tool: {
    name: "activate_window",
    standard: true,
    destructive: false,
    description: "Raise and focus a window, and pin your input to it",
    listed: { window: "id, or part of a title or class" },
    rename: { window: "title_or_id" },
  },
  async run(args, context) {
    const desk = await context.desk();
    const window = await findWindow(args.window, context);
    const { window: after } = await desk.act({ kind: "window", window, request: { type: "activate" } });
    if (!after) throw windowClosed(window);
    const activated = windowSummary(after);
    if (isMet({ type: "activate" }, after)) return { activated, outcome: outcomeOf(true) };
    const windows = await desk.windows();
    const active = windows.find((each) => each.active);
    if (active && isDialogOf(active, after, windows)) return { activated, dialog: windowSummary(active) };
    const instead = active && active.id !== after.id ? `: ${describeWindow(active)} has it` : "";
    throw new DeskError("no_effect", `${describeWindow(after)} did not get the keyboard${instead}`, {
      hint: "Some windows never take it, and a window manager may refuse. Look with `ccdesk screenshot`.",
    });
  },
  text: ({ activated, dialog }) =>
    `Activated ${describeWindow(activated)}${dialog ? `; its dialog ${describeWindow(dialog)} has the keyboard` : ""}`,
});
