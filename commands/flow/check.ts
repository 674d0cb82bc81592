import { oneLine, plural } from "../../backends/text.ts";
import * as arg from "../kit/args.ts";
import { defineCommand } from "../kit/define.ts";
import { prepareFlow } from "./prepare.ts";
import { readFlow } from "./saved.ts";
import { varArg } from "./var_arg.ts";
import { Values } from "./variables.ts";

export default defineCommand({
  name: "flow check",
  summary: "Check a flow without running it",
  details: "It needs no desktop and no secrets. A variable without a value is checked as 1, or as its first choice.",
  args: { flow: arg.path("A file, - for stdin, or the name of a saved flow", "FILE|NAME"), var: varArg },
  positional: ["flow"],
  examples: [["signup.yaml"]],
  touches: { looks: true },
  async run(args, context) {
    const written = await (await import("./includes.ts")).loadFlow(
      await readFlow(args.flow, context),
      context.registry,
    );
    const { steps, rules, variables } = await prepareFlow(
      written,
      new Values(written.variables, args.var, "check"),
      context,
    );
    return {
      steps: steps.length,
      screens: rules.length,
      vars: variables.filter(({ source }) => !source).map(({ name }) => name),
      secrets: variables.flatMap(({ source }) => source ?? []),
    };
  },
  text: ({ steps, screens, vars, secrets }, { flow }) =>
    [
      `${oneLine(flow)} is valid: ${plural(steps, "step")}, ${plural(screens, "screen")}`,
      vars.length > 0 && `Variables: ${vars.join(", ")}`,
      secrets.length > 0 && `Secrets from: ${secrets.join(", ")}`,
    ].filter(Boolean).join("\n"),
});
