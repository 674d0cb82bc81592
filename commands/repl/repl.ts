import { usageError } from "../../backends/errors.ts";
import * as arg from "../kit/args.ts";
import { defineCommand } from "../kit/define.ts";
import { chosenWindowManager, givenOptions, sharedData, startOptions } from "../screen/options.ts";

export default defineCommand({
  name: "repl",
  summary: "Run a command or a JSON step from each line, in one process",
  details:
    "A line has a shell's quoting and comments, and no expansion. Each is answered at once; with --json, by one " +
    "object on a line. It stops at the first failure, with that status, unless it is on a terminal. --timeout is for " +
    "each line. On type, set-value and clipboard set, --secret-env NAME takes the text from that environment variable, " +
    "and keeps it out of logs. As a script's first line: #!/usr/bin/env -S ccdesk repl",
  args: {
    file: arg.optional(arg.path("The lines; by default stdin")),
    keep_going: arg.flag("Go on after a failure, and end with the first one's status"),
    with_stdin: arg.flag("For a co-process that keeps stdin open: its end also ends the line that is running"),
    headless: arg.flag("Work on a new private screen, which ends with the repl. The options below are for that"),
    ...startOptions,
  },
  positional: ["file"],
  examples: [[], ["signup.ccdesk", "--headless"], ["--json", "--keep-going"]],
  touches: {
    state: ({ headless }) => headless ? "start a screen" : undefined,
    programs: chosenWindowManager,
    shares: sharedData,
  },
  runsSteps: true,
  check(args) {
    if (args.headless || Object.values(givenOptions(args)).every((value) => value === undefined)) return;
    throw usageError("Those options are for a headless screen", "Add --headless.");
  },
  async run(args, context) {
    await using own = args.headless
      ? await (await import("../../backends/screens/headless.ts")).startHeadless(
        givenOptions(args),
        context.signal,
        "repl",
      )
      : undefined;
    const options = {
      file: args.file === "-" ? undefined : args.file,
      keepGoing: args.keep_going,
      endsWithStdin: args.with_stdin,
      screen: own?.name ?? context.options.screen,
    };
    return { status: await (await import("./session.ts")).runRepl(options, context) };
  },
  text: () => "",
  exitCode: ({ status }) => status,
});
