// Chromium and Electron publish a tree only when started with a flag. A copy of the app's desktop entry in the user's
// own folder adds it, and hides the system's.
import { type DesktopEntry, installedEntries, parseEntry, titleOf } from "../apps/desktop_entries.ts";
import { sha256 } from "../digest.ts";
import { orNothing } from "../errors.ts";
import { decodeText, listFolder } from "../os/files.ts";
import { type Plan } from "./plan.ts";
import { splitWords } from "../os/words.ts";
import { userFolder } from "../os/xdg.ts";
import { fold } from "../text.ts";
import { chromiumWordIn } from "./chromium_apps.ts";

const FLAG = "--force-renderer-accessibility";
/** The first line: the format's version, the checksum of the rest, and the entry that it was made from. */
const MARK = /^# ccdesk a11y override 1 (\w{64}) (.*)\n/;
const WORD = /(?:"(?:[^"\\]|\\.)*"|'[^']*'|\S)+/g;

export interface ChromiumApp {
  id: string;
  name: string;
  /**
   * `on` has ccdesk's override; `off` has none; `own_flag` passes the flag already; `foreign` has an entry in the user's
   * folder that ccdesk did not write, or that was edited since.
   */
  state: "on" | "off" | "own_flag" | "foreign";
}

interface Override {
  path: string;
  source: string;
  isEdited: boolean;
}

function overridesFolder(): string {
  return `${userFolder("XDG_DATA_HOME", ".local/share")}/applications`;
}

function readEntryText(path: string): string | undefined {
  return orNothing(() => Deno.statSync(path).isFile ? decodeText(Deno.readFileSync(path), path) : undefined);
}

function withFlag(exec: string): string {
  const words = [...exec.matchAll(WORD)];
  const at = chromiumWordIn(words.map(([raw]) => orNothing(() => splitWords(raw.replaceAll("\\\\", "\\"))[0]) ?? raw));
  if (at === undefined || exec.includes(FLAG)) return exec;
  const end = words[at].index + words[at][0].length;
  return `${exec.slice(0, end)} ${FLAG}${exec.slice(end)}`;
}

async function overrideText(source: string, text: string): Promise<string> {
  const body = text.replace(/\r\n?/g, "\n")
    .replace(/^([ \t]*Exec[ \t]*=[ \t]*)(.*)$/gm, (_, key, exec) => key + withFlag(exec))
    // An app that is started over D-Bus never sees its Exec line.
    .replace(/^[ \t]*DBusActivatable[ \t]*=.*$/gm, "DBusActivatable=false");
  return `# ccdesk a11y override 1 ${await sha256(body)} ${encodeURI(source)}\n${body}`;
}

async function ownOverrides(): Promise<Override[]> {
  const overrides: Override[] = [];
  for (const name of listFolder(overridesFolder()).filter((each) => each.endsWith(".desktop"))) {
    const path = `${overridesFolder()}/${name}`;
    const text = readEntryText(path) ?? "";
    const [mark, checksum, source] = text.match(MARK) ?? [];
    if (mark === undefined) continue;
    const isEdited = await sha256(text.slice(mark.length)) !== checksum;
    overrides.push({ path, source: orNothing(() => decodeURI(source)) ?? source, isEdited });
  }
  return overrides;
}

function stateOf(entry: DesktopEntry, overrides: Override[]): ChromiumApp["state"] | undefined {
  const override = overrides.find(({ path }) => path === entry.path);
  if (override) return override.isEdited ? "foreign" : "on";
  const exec = entry.keys.get("Exec") ?? "";
  if (exec.includes(FLAG)) return "own_flag";
  if (withFlag(exec) === exec) return undefined;
  const isTaken = orNothing(() => Deno.lstatSync(`${overridesFolder()}/${entry.id}.desktop`));
  return isTaken || entry.path.startsWith(`${overridesFolder()}/`) ? "foreign" : "off";
}

async function survey(): Promise<{ app: ChromiumApp; source: string }[]> {
  const overrides = await ownOverrides();
  return installedEntries().flatMap((entry) => {
    const state = stateOf(entry, overrides);
    const source = overrides.find(({ path }) => path === entry.path)?.source ?? entry.path;
    return state ? { app: { id: entry.id, name: titleOf(entry), state }, source } : [];
  });
}

export async function chromiumApps(): Promise<ChromiumApp[]> {
  return (await survey()).map(({ app }) => app);
}

export function isCalled({ id, name }: ChromiumApp, wanted: string): boolean {
  return [id, `${id}.desktop`, name, id.split(".").at(-1)!].some((each) => fold(each) === fold(wanted));
}

/** Writes an override for each app but the excluded, renews those that are there, and drops those of removed apps. */
export async function planOverrides(exclude: string[], plan: Plan): Promise<ChromiumApp[]> {
  const apps: ChromiumApp[] = [];
  for (const { app, source } of await survey()) {
    if (app.state !== "on" && app.state !== "off") {
      apps.push(app);
      continue;
    }
    const path = `${overridesFolder()}/${app.id}.desktop`;
    const text = readEntryText(source) ?? "";
    const isInstalled = parseEntry(text).has("Exec");
    const isWanted = isInstalled && !exclude.some((wanted) => isCalled(app, wanted));
    if (isWanted) await plan.write(path, await overrideText(source, text));
    else plan.remove(path);
    if (isInstalled) apps.push({ ...app, state: isWanted ? "on" : "off" });
  }
  return apps;
}

/** Removes ccdesk's overrides. Returns the paths of those that stay because they were edited. */
export async function planOverrideRemoval(plan: Plan): Promise<string[]> {
  const overrides = await ownOverrides();
  for (const { path, isEdited } of overrides) if (!isEdited) plan.remove(path);
  return overrides.filter(({ isEdited }) => isEdited).map(({ path }) => path);
}
