import { usageError } from "../../backends/errors.ts";
import { listFolder } from "../../backends/os/files.ts";
import { type FolderKind, folderPath } from "../../backends/os/paths.ts";
import { allScreens, isRunning } from "../../backends/screens/state_file.ts";
import { planRevert, turnedPath } from "../../backends/setup/a11y.ts";
import { planAuthorisationRemoval } from "../../backends/setup/kde.ts";
import { oneLine } from "../../backends/text.ts";
import { sessionEnvironment } from "../../safety/desktop/diagnosis.ts";
import * as arg from "../kit/args.ts";
import { type Context, defineCommand } from "../kit/define.ts";
import { carryOut, changeLines, dryRunOption, unlessDryRun } from "../shared/output/plans.ts";
import { CLIENT_NAMES, CLIENTS } from "./clients.ts";
import { removeUnusedFiles } from "./files.ts";
import { removeExtension } from "./gnome.ts";
import { removePanel } from "./panel.ts";
import { type Job, readReceipt, receiptPath, receiptText } from "./receipt.ts";
import { removeServer } from "./servers.ts";

const OWN_FILE = /^((installed|a11y|portal-\w+)\.json|audit\.log.*)$/;
const OWN_FOLDERS = ["app-logs", "firefox", "icons", "package", "peeks", "pictures", "recordings", "screens"];

/** A variable can point ccdesk at a folder that also holds other things: a checkout, the config, even the home folder. */
function holdsOnlyOwn(kind: FolderKind): boolean {
  const path = folderPath(kind);
  const isUsual = !Deno.env.get(`CCDESK_${kind.toUpperCase()}_DIR`) && path !== folderPath("config");
  const isOwn = (name: string): boolean => {
    return isUsual ? name !== "config.toml" : OWN_FILE.test(name) || OWN_FOLDERS.includes(name);
  };
  return listFolder(path).every(isOwn);
}

async function purge({ plan, note }: Job, { options, signal }: Context): Promise<void> {
  const running = allScreens().find(isRunning);
  if (running) {
    const hint = `End it first with \`ccdesk screen stop ${running.name}\`.`;
    throw usageError(`The private screen ${running.name} is running, and its apps use that data`, hint);
  }
  // The record of what to revert is among the data, and stays for as long as the switches must.
  (await planRevert(await sessionEnvironment(options.backend, signal), plan, signal)).forEach(note);
  const isReverted = plan.changes.some((change) => "path" in change && change.path === turnedPath());
  for (const kind of ["data", "state", "cache"] as const) {
    const path = folderPath(kind).replace(/\/+$/, "");
    const parts = listFolder(path).map((name) => `${path}/${name}`);
    if (!holdsOnlyOwn(kind)) note(`Left ${path} alone: it holds more than ccdesk's ${kind}.`);
    else if (isReverted || !parts.includes(turnedPath())) plan.remove(path);
    else for (const part of parts.filter((each) => each !== turnedPath())) plan.remove(part);
  }
}

export default defineCommand({
  name: "uninstall",
  summary: "Remove what install wrote, and nothing else",
  details:
    "An entry or a skill that you have changed since stays. The program itself and your config.toml always stay.",
  args: {
    client: arg.optional(arg.choice("Only from this client", CLIENT_NAMES)),
    name: arg.optional(arg.name("Only the entry with this name")),
    gnome_extension: arg.flag("Only the GNOME Shell extension"),
    kde: arg.flag("Only the authorisation for KWin"),
    panel: arg.flag("Only the panel's menu entry and autostart"),
    purge: arg.flag("Also revert a11y, and remove ccdesk's data: logs, icons, recordings, profiles and screens' homes"),
    ...dryRunOption,
  },
  examples: [[], ["--client", "codex", "--name", "ccdesk-real"], ["--purge", "--dry-run"]],
  touches: { setUp: unlessDryRun("uninstall") },
  unlogged: ({ dry_run, purge }) => dry_run || purge,
  check({ client, name, purge, gnome_extension, kde, panel }) {
    const parts = [gnome_extension, kde, panel].filter(Boolean).length;
    if (parts > 0 && (parts > 1 || purge || client !== undefined || name !== undefined)) {
      const flag = panel ? "--panel" : kde ? "--kde" : "--gnome-extension";
      throw usageError(`${flag} removes only that`, "Leave the other options out.");
    }
    if (!purge || (client === undefined && name === undefined)) return;
    throw usageError("--purge removes the data of every entry", "Leave --client and --name out.");
  },
  run: (args, context) =>
    carryOut(args.dry_run, context, async (plan) => {
      const isOnePart = args.gnome_extension || args.kde || args.panel;
      const isAll = !isOnePart && args.client === undefined && args.name === undefined;
      const gnome_extension = (isAll || args.gnome_extension) && await removeExtension(plan, context);
      const kde = (isAll || args.kde) && planAuthorisationRemoval(plan);
      const panel = (isAll || args.panel) && await removePanel(plan);
      if (isOnePart) return { removed: [], gnome_extension, kde, panel };
      const { signal, note } = context;
      const receipt = await readReceipt();
      const job: Job = { plan, receipt, signal, note, dryRun: args.dry_run, overwrite: false };
      const chosen = receipt.servers.filter(({ client, name, owner }) => {
        return (args.client ?? client) === client && [name, owner].includes(args.name ?? name);
      });
      const removed = [];
      for (const server of chosen) {
        if (await removeServer(server, job)) removed.push({ client: server.client, name: server.name });
      }
      await removeUnusedFiles(job);
      if (receipt.servers.length > 0) await plan.write(receiptPath(), receiptText(receipt));
      else plan.remove(receiptPath());
      if (args.purge) await purge(job, context);
      return { removed, gnome_extension, kde, panel };
    }),
  text(result) {
    const names = result.removed.map(({ client, name }) => `${oneLine(name)} from ${CLIENTS[client].title}`)
      .concat(result.gnome_extension ? ["the GNOME extension"] : [], result.kde ? ["the authorisation for KWin"] : [])
      .concat(result.panel ? ["the panel's menu entry and autostart"] : [])
      .join(", ");
    const summary = result.dry_run ? "Nothing was changed." : names ? `Removed ${names}.` : "No entry to remove.";
    return [...changeLines(result), summary].join("\n");
  },
});
