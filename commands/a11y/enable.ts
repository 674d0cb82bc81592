import { DeskError, usageError } from "../../backends/errors.ts";
import { installHint } from "../../backends/os/packages.ts";
import { planSwitchesOn } from "../../backends/setup/a11y.ts";
import { type ChromiumApp, isCalled, planOverrides } from "../../backends/setup/a11y_overrides.ts";
import { didYouMean, quote } from "../../backends/text.ts";
import * as arg from "../kit/args.ts";
import { defineCommand } from "../kit/define.ts";
import { carryOut, changeLines, dryRunOption, unlessDryRun } from "../shared/output/plans.ts";
import { appLine, personsSession } from "./report.ts";

/** A slip in a name would otherwise change the very app that was to be spared. */
function requireKnown(exclude: string[], apps: ChromiumApp[]): void {
  const unknown = exclude.find((wanted) => !apps.some((app) => isCalled(app, wanted)));
  if (unknown === undefined) return;
  const hint = didYouMean(unknown, apps.flatMap(({ id, name }) => [id, name])) || "`ccdesk a11y status` lists them.";
  throw usageError(`No Chromium or Electron app is called ${quote(unknown)}`, hint);
}

export default defineCommand({
  name: "a11y enable",
  summary: "Have the apps on your desktop publish their trees",
  details:
    "It turns on org.a11y.Status IsEnabled and toolkit-accessibility, and never a screen reader. Each Chromium " +
    "or Electron app gets a desktop entry in your own folder that adds --force-renderer-accessibility. Run it again " +
    "after installing or upgrading such an app.",
  args: {
    exclude: arg.withDefault(
      arg.list("Leave these apps without the flag, by id or name, with commas between", "APP"),
      [],
    ),
    ...dryRunOption,
  },
  examples: [[], ["--exclude", "code", "--dry-run"]],
  touches: { setUp: unlessDryRun("change accessibility settings") },
  unlogged: ({ dry_run }) => dry_run,
  async run(args, context) {
    const env = await personsSession(context);
    const exclude = args.exclude.flatMap((names) => names.split(",")).filter((name) => name.trim() !== "");
    return await carryOut(args.dry_run, context, async (plan) => {
      const { bus, toolkit } = await planSwitchesOn(env, plan, context.signal);
      if (bus === null) {
        const problem = "The accessibility service org.a11y.Bus is not on this session's bus";
        const hint = `Run this in your desktop session, with at-spi2-core. ${installHint(["at-spi-bus-launcher"])}`;
        if (!args.dry_run) throw new DeskError("unavailable", problem, { hint });
        context.note(`${problem}. ${hint}`);
      }
      if (toolkit === null) context.note("There is no toolkit-accessibility setting, so run this after each login.");
      const apps = await planOverrides(exclude, plan);
      requireKnown(exclude, apps);
      return { apps };
    });
  },
  text(result) {
    const done = result.changes.length === 0 ? "Nothing had to change." : "Restart the apps that are running.";
    const spared = result.apps.filter(({ state }) => state === "foreign").map(appLine);
    return [...changeLines(result), ...spared, result.dry_run ? "Nothing was changed." : done].join("\n");
  },
});
