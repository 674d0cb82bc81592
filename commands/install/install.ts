import skill from "../../skills/computer-use/SKILL.md" with { type: "text" };
import { usageError } from "../../backends/errors.ts";
import { commandLine } from "../../backends/setup/plan.ts";
import { selfCommand } from "../../backends/os/self.ts";
import { REMOTE_WARNING } from "../../backends/setup/firefox.ts";
import { planAuthorisation } from "../../backends/setup/kde.ts";
import * as arg from "../kit/args.ts";
import { defineCommand } from "../kit/define.ts";
import { carryOut, changeLines, dryRunOption, unlessDryRun } from "../shared/output/plans.ts";
import { CLIENT_NAMES, type ClientName, CLIENTS } from "./clients.ts";
import { placeFile } from "./files.ts";
import { attachingServer, firefoxServerName, serverWithProfile } from "./firefox.ts";
import { installExtension } from "./gnome.ts";
import { installPanel, renewPanel } from "./panel.ts";
import { type InstalledServer, type Job, readReceipt, receiptPath, receiptText } from "./receipt.ts";
import { checkServerFlags, type Passed, passedOptions, serverFlags, withGlobals } from "./server_flags.ts";
import { addServer } from "./servers.ts";

/** The variables that a client withholds from its servers, which ccdesk finds by itself and Firefox does not. */
const WITHHELD_DISPLAY: Partial<Record<ClientName, string>> = {
  codex: 'env_vars = ["DISPLAY", "XAUTHORITY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"]',
  gemini: '"env": {"XAUTHORITY": "$XAUTHORITY"}',
};

async function firefoxCommand(
  { client, name, profile }: { client: ClientName; name: string; profile?: string },
  passed: Passed,
  job: Job,
): Promise<string[]> {
  if (profile === "mine") {
    job.note(`Start Firefox with \`ccdesk firefox\` when the agent needs it. ${REMOTE_WARNING}`);
    return attachingServer(job);
  }
  // An agent that is kept off the person's desktop opens no window there.
  const isHidden = passed.headless || passed.screen !== undefined;
  const setting = WITHHELD_DISPLAY[client];
  if (setting && !isHidden) job.note(`For Firefox to show a window, add ${setting} to its server's entry.`);
  job.note("ccdesk's guards and audit log do not apply to what Mozilla's server does.");
  return await serverWithProfile(name, isHidden, job);
}

export default defineCommand({
  name: "install",
  summary: "Register the MCP server with a client, and copy the skill",
  details:
    "The entry is in user scope and names this ccdesk by its absolute path. Running it again changes only what " +
    "differs. It keeps a config file's other entries and comments, and leaves alone what it did not write.",
  args: {
    client: arg.withDefault(arg.choice("The MCP client", CLIENT_NAMES), "claude"),
    name: arg.withDefault(arg.name("The entry's name; another name gives a second entry"), "ccdesk"),
    ...passedOptions,
    firefox: arg.flag("Also register Mozilla's firefox-devtools server"),
    profile: arg.optional(
      arg.choice("With --firefox: a marked profile of the agent's (the default), or your own Firefox", [
        "agent",
        "mine",
      ]),
    ),
    gnome_extension: arg.flag("Install the GNOME Shell extension instead; the next login loads it"),
    kde: arg.flag("Instead, let the compiled ccdesk send input through KWin, with no portal"),
    panel: arg.flag("Instead, add the panel to the application menu, and its tray icon to each login"),
    overwrite: arg.flag("Replace an entry or a skill that ccdesk did not write"),
    ...dryRunOption,
  },
  positional: ["profile"],
  examples: [
    ["--headless"],
    ["--name", "ccdesk-real", "--read-only"],
    ["--client", "codex", "--dry-run"],
    ["--firefox", "mine"],
    ["--gnome-extension"],
    ["--kde"],
    ["--panel"],
  ],
  touches: { setUp: unlessDryRun("install") },
  unlogged: ({ dry_run }) => dry_run,
  check({ client, name, firefox, profile, read_only }) {
    if (profile && !firefox) throw usageError(`${profile} is a choice of --firefox`, `Write --firefox ${profile}.`);
    if (firefox && read_only) {
      throw usageError("Mozilla's server cannot be made read-only", "Leave --firefox or --read-only out.");
    }
    if (name.startsWith("-")) {
      throw usageError("--name cannot start with a dash", "A client would take it for an option.");
    }
    if (client === "gemini" && name.includes("_")) {
      throw usageError("Gemini CLI allows no _ in a server's name", "Use - instead.");
    }
  },
  async run(args, context) {
    const { client, name } = args;
    const { signal, note } = context;
    const passed = withGlobals(args, context);
    const isForServer = args.firefox || client !== "claude" || name !== "ccdesk" || args.headless || args.read_only;
    if (args.kde && args.gnome_extension) {
      throw usageError("--kde and --gnome-extension are for two desktops", "Give one of them.");
    }
    if (args.panel && (args.kde || args.gnome_extension)) {
      throw usageError("--panel is installed by itself", "Run them in turn.");
    }
    if ((args.kde || args.gnome_extension || args.panel) && isForServer) {
      const flag = args.panel ? "--panel" : args.kde ? "--kde" : "--gnome-extension";
      throw usageError(`${flag} registers no server`, "Run `ccdesk install` with the other options by itself.");
    }
    if (args.panel) {
      return await carryOut(args.dry_run, context, async (plan) => {
        await installPanel(plan, args.overwrite, note);
        return { panel: true };
      });
    }
    if (args.kde) {
      return await carryOut(args.dry_run, context, async (plan) => {
        await planAuthorisation(plan);
        await renewPanel(plan);
        note(
          "This lets any program of yours send input without asking: it can call ccdesk, or set variables that make " +
            "that file run other code, outside ccdesk's guards.",
        );
        note("KWin 5.27 stands still for about 2 s each time that an authorised ccdesk connects. Plasma 6 does not.");
        return { kde: true };
      });
    }
    if (args.gnome_extension) {
      return await carryOut(args.dry_run, context, async (plan) => {
        await installExtension(plan, context);
        return { gnome_extension: true };
      });
    }
    await checkServerFlags(passed, context);
    return await carryOut(args.dry_run, context, async (plan) => {
      const receipt = await readReceipt();
      const job: Job = { plan, receipt, signal, note, dryRun: args.dry_run, overwrite: args.overwrite };
      const servers = [{ name, command: [...selfCommand(), "mcp", ...serverFlags(passed, context)] }];
      if (args.firefox) {
        servers.push({ name: firefoxServerName(name), command: await firefoxCommand(args, passed, job) });
      }
      const isEarlierFirefox = (each: InstalledServer): boolean =>
        each.client === client && each.name === firefoxServerName(name);
      if (!args.firefox && receipt.servers.some(isEarlierFirefox)) {
        note(`Mozilla's server stays as it was. \`ccdesk uninstall --name ${firefoxServerName(name)}\` removes it.`);
      }
      for (const server of servers) await addServer({ ...server, client, owner: name }, job);
      const skills = CLIENTS[client].skills?.();
      if (skills) await placeFile(`${skills}/computer-use/SKILL.md`, skill, client, job);
      if (receipt.servers.length + receipt.files.length > 0) await plan.writeFirst(receiptPath(), receiptText(receipt));
      if (passed.screen !== undefined) {
        note(`The server needs \`ccdesk screen start ${passed.screen}\` to have been run.`);
      }
      return { client, servers, screen: passed.screen ?? null, headless: passed.headless };
    });
  },
  text(result) {
    if ("panel" in result) {
      const outcome = "The panel's tray icon starts at your next login, or now with: ccdesk panel --tray";
      return [...changeLines(result), result.dry_run ? "Nothing was changed." : outcome].join("\n");
    }
    if ("kde" in result) {
      const outcome = `KWin ${result.changes.length > 0 ? "now" : "already"} takes input from this ccdesk.`;
      return [...changeLines(result), result.dry_run ? "Nothing was changed." : outcome].join("\n");
    }
    if (!("client" in result)) {
      const next = result.changes.length > 0 ? "Log out and in to load" : "GNOME already has";
      return [...changeLines(result), result.dry_run ? "Nothing was changed." : `${next} the extension.`].join("\n");
    }
    const { title } = CLIENTS[result.client];
    const isNew = result.changes.length > 0;
    const verb = !isNew ? "already has" : result.dry_run ? "would have" : "now has";
    const servers = result.servers.map(({ name, command }) => `${title} ${verb} ${name}: ${commandLine(command)}`);
    const own = result.headless ? "a private screen of its own" : "your real desktop";
    const where = `It works on ${result.screen === null ? own : `the private screen ${result.screen}`}.`;
    const next = result.dry_run ? " Nothing was changed." : isNew ? ` Restart ${title} to use it.` : "";
    return [...changeLines(result), ...servers, where + next].join("\n");
  },
});
