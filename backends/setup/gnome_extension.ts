// Puts the Shell extension in place and takes it away. The Shell looks for new extensions only at login.
import { UUID } from "../display/gnome/extension/names.ts";
import { extensionFiles } from "../display/gnome/extension/source.ts";
import { DeskError } from "../errors.ts";
import { exists } from "../os/files.ts";
import { requireProgram } from "../os/packages.ts";
import { type Plan, readExactText } from "./plan.ts";
import { findProgram, runProgram } from "../os/programs.ts";
import { userFolder } from "../os/xdg.ts";
import { oneLine } from "../text.ts";

export { NEWEST_SHELL } from "../display/gnome/extension/source.ts";

type Environment = Record<string, string>;

const SCHEMA = "org.gnome.shell";
const [ENABLED, DISABLED] = ["enabled-extensions", "disabled-extensions"];
const INSTALL = "Run `ccdesk install --gnome-extension`, then log out and in.";

function extensionFolder(): string {
  return `${userFolder("XDG_DATA_HOME", ".local/share")}/gnome-shell/extensions/${UUID}`;
}

async function outputOf(program: string, args: string[], env: Environment, signal: AbortSignal): Promise<string> {
  const { code, text, stderr } = await runProgram(program, args, { signal, env });
  if (code === 0) return text.trim();
  throw new DeskError("unavailable", `${program} ${args.join(" ")} failed: ${oneLine(stderr.trim())}`, {
    hint: "Run this in a terminal of your GNOME session.",
  });
}

/** Its major version. */
export async function shellVersion(env: Environment, signal: AbortSignal): Promise<number> {
  const shell = findProgram("gnome-shell");
  if (!shell) {
    throw new DeskError("unavailable", "GNOME Shell is not installed", { hint: "Other desktops need no extension." });
  }
  return Number((await outputOf(shell, ["--version"], env, signal)).match(/\d+/)?.[0]);
}

async function wantedFiles(env: Environment, signal: AbortSignal): Promise<[path: string, text: string][]> {
  const version = await shellVersion(env, signal);
  const files = extensionFiles(version);
  if (files) return Object.entries(files).map(([name, text]) => [`${extensionFolder()}/${name}`, text]);
  throw new DeskError("unavailable", `The extension is for GNOME 43 and later, and this is ${version}`, {
    hint: "Upgrade GNOME, or use a private screen: `ccdesk screen start work`.",
  });
}

async function readSetting(key: string, env: Environment, signal: AbortSignal): Promise<string> {
  return await outputOf(requireProgram("gsettings", "The GNOME extension"), ["get", SCHEMA, key], env, signal);
}

async function planListed(
  key: string,
  isListed: boolean,
  env: Environment,
  plan: Plan,
  signal: AbortSignal,
): Promise<void> {
  const own = `'${UUID}'`;
  // The others stay as gsettings wrote them, with their quotes and escapes.
  const read = async (): Promise<string[]> =>
    (await readSetting(key, env, signal)).match(/'(\\.|[^'\\])*'|"(\\.|[^"\\])*"/g) ?? [];
  const before = await read();
  if (before.includes(own) === isListed) return;
  const value = `[${(isListed ? [...before, own] : before.filter((each) => each !== own)).join(", ")}]`;
  plan.add({ action: "set", setting: `${SCHEMA} ${key}`, value }, async () => {
    await outputOf(requireProgram("gsettings", "The GNOME extension"), ["set", SCHEMA, key, value], env, signal);
    // With no session bus, gsettings succeeds and saves nothing.
    if ((await read()).includes(own) === isListed) return;
    throw new DeskError("no_effect", `GNOME did not keep the new value of ${key}`, {
      hint: "Run this in a terminal of your GNOME session.",
    });
  });
}

export async function planExtension(env: Environment, plan: Plan, signal: AbortSignal): Promise<void> {
  for (const [path, text] of await wantedFiles(env, signal)) await plan.write(path, text);
  await planListed(ENABLED, true, env, plan, signal);
  await planListed(DISABLED, false, env, plan, signal);
}

export function hasExtension(): boolean {
  return exists(extensionFolder());
}

export async function planExtensionRemoval(env: Environment, plan: Plan, signal: AbortSignal): Promise<void> {
  // Switching it off unloads it at once.
  if (findProgram("gnome-shell")) await planListed(ENABLED, false, env, plan, signal);
  plan.remove(extensionFolder());
}

/** What keeps the next login from loading this ccdesk's extension, if anything does. */
export async function extensionObstacle(
  env: Environment,
  signal: AbortSignal,
): Promise<{ detail: string; fix: string } | undefined> {
  const files = await wantedFiles(env, signal);
  if (!hasExtension()) return { detail: "not installed", fix: INSTALL };
  for (const [path, text] of files) {
    if (await readExactText(path) !== text) return { detail: "for another version of ccdesk or GNOME", fix: INSTALL };
  }
  const [enabled, disabled, allOff] = await Promise.all(
    [ENABLED, DISABLED, "disable-user-extensions"].map((key) => readSetting(key, env, signal)),
  );
  if (!enabled.includes(UUID) || disabled.includes(UUID)) return { detail: "switched off", fix: INSTALL };
  if (allOff !== "true") return undefined;
  return { detail: "off, with all extensions", fix: `Run: gsettings set ${SCHEMA} disable-user-extensions false` };
}
