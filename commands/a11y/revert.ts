import { planRevert } from "../../backends/setup/a11y.ts";
import { defineCommand } from "../kit/define.ts";
import { carryOut, changeLines, dryRunOption, unlessDryRun } from "../shared/output/plans.ts";
import { personsSession } from "./report.ts";

export default defineCommand({
  name: "a11y revert",
  summary: "Undo what a11y enable changed, and nothing else",
  args: dryRunOption,
  examples: [[], ["--dry-run"]],
  touches: { setUp: unlessDryRun("change accessibility settings") },
  unlogged: ({ dry_run }) => dry_run,
  async run({ dry_run }, context) {
    const env = await personsSession(context);
    return await carryOut(dry_run, context, async (plan) => {
      (await planRevert(env, plan, context.signal)).forEach(context.note);
      return {};
    });
  },
  text: (result) => changeLines(result).join("\n") || "Nothing to revert.",
});
