import { DeskError, orNothing } from "../errors.ts";
import { absolutePath } from "../os/paths.ts";
import { SYSTEM_PATH } from "../os/programs.ts";
import { leadsToRealDesktop } from "../screens/environment.ts";
import { chromiumWordIn } from "../setup/chromium_apps.ts";
import { quote } from "../text.ts";
import type { AppQuery, LaunchOptions, ResolvedApp } from "../types.ts";
import { commandOf, type DesktopEntry, findEntry, installedEntries, needsTerminal } from "./desktop_entries.ts";
import { identityOf } from "./identity.ts";
import { locate, namesOf, namesOfEntry } from "./names.ts";
import { refuseSnapBrowser } from "./snaps.ts";

const TERMINALS = ["xterm", "x-terminal-emulator", "konsole", "alacritty", "foot"];

function checkOptions(screen: string | null, { env, cwd }: LaunchOptions): void {
  const escape = screen === null ? undefined : Object.keys(env).find((name) => leadsToRealDesktop(name, env[name]));
  if (escape) {
    throw new DeskError("usage", `Cannot set ${escape} for an app on a private screen: it could lead off that screen`, {
      hint: "Leave it out. The screen sets its own.",
    });
  }
  if (cwd !== undefined && !orNothing(() => Deno.statSync(cwd).isDirectory)) {
    throw new DeskError("usage", `Cannot start the app in ${quote(cwd)}: there is no such folder`, {
      hint: "Check the path.",
    });
  }
}

function missingProgram(word: string, cwd: string, entries: DesktopEntry[]): DeskError {
  const isThere = word.includes("/") && orNothing(() => Deno.statSync(word.startsWith("/") ? word : `${cwd}/${word}`));
  if (isThere) {
    return new DeskError("unavailable", `Cannot start ${quote(word)}: it is not an executable file`, {
      hint: "Make it executable with chmod +x, or give the program that opens it.",
    });
  }
  const entry = orNothing(() => findEntry(word, entries));
  return new DeskError("unavailable", `Cannot start ${quote(word)}: there is no such program`, {
    hint: entry ? `There is an app of that name: give ${quote(entry.id)} as --app.` : "Check its name, or install it.",
  });
}

/** No variable makes Chromium or Electron publish a tree. */
function withTreeFlag(argv: string[]): string[] {
  const at = chromiumWordIn(argv);
  return at === undefined || argv.some((word) => /^--(force|disable)-renderer-accessibility/.test(word))
    ? argv
    : argv.toSpliced(at + 1, 0, "--force-renderer-accessibility");
}

export function resolveApp(screen: string | null, query: AppQuery, options: LaunchOptions): ResolvedApp {
  checkOptions(screen, options);
  const entries = installedEntries();
  const entry = "app" in query ? findEntry(query.app, entries) : undefined;
  const entryFolder = entry?.keys.get("Path") || undefined;
  checkOptions(screen, { env: {}, cwd: options.cwd ?? entryFolder });
  const cwd = absolutePath(options.cwd ?? entryFolder ?? ".");
  const searchPath = options.env.PATH ?? SYSTEM_PATH;

  let argv = entry ? commandOf(entry, query.command) : query.command ?? [];
  if (entry && needsTerminal(entry)) {
    argv = [TERMINALS.find((name) => locate(name, searchPath, cwd)) ?? TERMINALS[0], "-e", ...argv];
  }
  if ([...argv, ...Object.values(options.env)].some((word) => word.includes("\0"))) {
    throw new DeskError("usage", "A command cannot hold a NUL character", { hint: "Leave it out." });
  }
  const program = locate(argv[0] ?? "", searchPath, cwd);
  if (!program) throw missingProgram(argv[0] ?? "", cwd, entry ? [] : entries);

  if (screen !== null) refuseSnapBrowser(program, argv);
  const identity = identityOf(program, argv, options.env, entry);
  const names = [...namesOf(argv, { cwd, searchPath, entries }), ...entry ? namesOfEntry(entry) : [], ...identity];
  if (screen !== null) argv = withTreeFlag(argv);
  return { argv, program, names: [...new Set(names)], identity, cwd: entryFolder };
}
