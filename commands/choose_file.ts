import { usageError } from "../backends/errors.ts";
import { quote } from "../backends/text.ts";
import * as arg from "./kit/args.ts";
import { defineCommand } from "./kit/define.ts";
import { outcomeOf } from "./shared/input/options.ts";
import { inputOptions, waitOptions } from "./shared/options.ts";
import { describeWindow, windowSummary } from "./shared/windows/find.ts";
import { answer, pathsToChoose } from "./shared/file_dialog/answer.ts";
import { findFileDialog } from "./shared/file_dialog/dialog.ts";

const paths = arg.list("The file or folder, or several files of one folder", "PATH");

export default defineCommand({
  name: "choose-file",
  summary: "Answer the open or save dialog that is showing",
  details:
    "It waits for the dialog, and afterwards for it to close. A question, such as whether to replace a file, is " +
    "left open for you to answer: that is exit 17, with its words.",
  args: {
    path: { ...paths, info: { ...paths.info, isPath: true } },
    may_ask: arg.flag("A question that follows is no failure. It is still left open"),
    ...inputOptions,
    window: arg.optional(arg.text("The dialog, or the window that it belongs to; by default the active one", "W")),
    ...waitOptions,
  },
  positional: ["path"],
  examples: [["report.odt"], ["a.png", "b.png", "--window", "Open"]],
  touches: { input: true },
  tool: { name: "choose_file", standard: true, description: "Answer the open or save dialog.", listed: { path: "" } },
  check({ path }) {
    if (path.length === 0) throw usageError("No file was given", "Give its path.");
  },
  async run(args, context) {
    const chosen = pathsToChoose(args.path);
    const dialog = await findFileDialog(args.window, context);
    const next = await answer(dialog, chosen, context, { mayAsk: args.may_ask });
    return {
      chosen,
      window: windowSummary(dialog.window),
      next: next && windowSummary(next),
      outcome: outcomeOf(!next),
    };
  },
  text: ({ chosen, window, next }) =>
    `Chose ${chosen.map((path) => quote(path)).join(", ")}, and ${
      next ? `the app goes on with ${describeWindow(next)}` : `${describeWindow(window)} closed`
    }`,
});
