import { DeskError } from "../../backends/errors.ts";
import { absolutePath } from "../../backends/os/paths.ts";
import { findProgram } from "../../backends/os/programs.ts";
import { startHeadless } from "../../backends/screens/headless.ts";
import { startScreen } from "../../backends/screens/life_cycle.ts";
import { isRunning } from "../../backends/screens/state_file.ts";
import { runOnScreen } from "../../backends/screens/run_command.ts";
import { oneLine, quote } from "../../backends/text.ts";
import * as arg from "../kit/args.ts";
import { defineCommand } from "../kit/define.ts";
import { waitOptions } from "../shared/options.ts";
import { noteShortfalls } from "./describe.ts";
import { chosenWindowManager, givenOptions, sharedData, startOptions } from "./options.ts";

export default defineCommand({
  name: "screen run",
  summary: "Run a command on a private screen, clean up, and return its status",
  details: "The command keeps your streams, signals, HOME and working folder, and gets CCDESK_SCREEN. Without a name " +
    "the screen and its apps' HOME are thrown away. A named screen that was running already is left running.",
  args: {
    name: arg.optional(arg.name("The screen's name, to keep its apps' HOME and logs between runs")),
    command: arg.list("The program and its arguments", "COMMAND"),
    artifacts: arg.optional(
      arg.path("On failure, save a screenshot, the windows, their trees and the logs here", "DIR"),
    ),
    ...startOptions,
    ...waitOptions,
  },
  positional: ["name", "command"],
  afterDashes: "command",
  examples: [["--", "npm", "test"], ["ci", "--artifacts", "failure", "--timeout", "10m", "--", "./gui-test.sh"]],
  runsSteps: true,
  touches: {
    state: "run a command on a screen",
    screens: ({ name }) => name ? [name] : [],
    programs: (args) => [args.command, ...chosenWindowManager(args)],
    shares: sharedData,
  },
  async run(args, context) {
    const [word, ...rest] = args.command;
    if (!findProgram(word)) {
      const message = `Cannot run ${quote(word)}: there is no such program, or it is not executable`;
      throw new DeskError("unavailable", message, {
        hint: "Check its name. The command comes after --, and runs without a shell.",
      });
    }
    const given = givenOptions(args);
    await using screen = args.name === undefined
      ? await startHeadless(given, context.signal, "run")
      : await startScreen(args.name, given, false, context.signal);
    noteShortfalls(screen.record, given, context);
    context.signal.throwIfAborted();
    const limitMs = context.waitMs(Infinity);
    await using command = await runOnScreen(screen.record, [word, ...rest], limitMs);

    const { status, timedOut } = command;
    if (status !== 0 && !isRunning(screen.record)) {
      context.progress("The screen crashed or was stopped under the command.");
    }
    const artifacts = (status !== 0 || timedOut) && args.artifacts ? absolutePath(args.artifacts) : null;
    if (artifacts) {
      const { saveArtifacts } = await import("./artifacts.ts");
      for (const missing of await saveArtifacts(screen.record, artifacts)) {
        context.progress(`Could not save ${oneLine(missing)}`);
      }
      context.progress(`Artifacts are in ${oneLine(artifacts)}`);
    }
    if (timedOut) {
      throw new DeskError("timeout", `${quote(word)} did not finish within ${limitMs / 1000} s`, {
        hint: "Give a longer --timeout, or see where it stood with --artifacts DIR.",
      });
    }
    return { name: screen.record.name, status, artifacts };
  },
  text: () => "",
  exitCode: ({ status }) => status,
});
