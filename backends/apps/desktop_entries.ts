// The files behind a desktop's application menu, after the Desktop Entry Specification.
import { DeskError, orNothing } from "../errors.ts";
import { decodeText } from "../os/files.ts";
import { splitWords } from "../os/words.ts";
import { dataFolders } from "../os/xdg.ts";
import { didYouMean, fold, oneLine, quote } from "../text.ts";

export interface DesktopEntry {
  /** Without `.desktop`. */
  id: string;
  path: string;
  /** It lies in the user's own data folder, where any app of theirs could have written it. */
  isUsers: boolean;
  keys: Map<string, string>;
}

const ESCAPES: Record<string, string> = { s: " ", n: "\n", t: "\t", r: "\r", "\\": "\\" };
const DEEPEST_FOLDER = 4;

/** The keys of the main group. */
export function parseEntry(text: string): Map<string, string> {
  const keys = new Map<string, string>();
  let group = "";
  for (const line of text.split(/\r\n?|\n/).map((each) => each.trim())) {
    if (line.startsWith("[")) group = line;
    const [, key, value] = line.match(/^([^#=\s]+)\s*=\s*(.*)$/) ?? [];
    if (group !== "[Desktop Entry]" || !key || keys.has(key)) continue;
    keys.set(key, value.replace(/\\([sntr\\])/g, (_, letter: string) => ESCAPES[letter]));
  }
  return keys;
}

function* entriesUnder(path: string, prefix: string, isUsers: boolean, depth = 0): Generator<DesktopEntry> {
  for (const name of orNothing(() => [...Deno.readDirSync(path)].map((file) => file.name).sort()) ?? []) {
    const file = `${path}/${name}`;
    if (name.endsWith(".desktop")) {
      const text = orNothing(() => Deno.statSync(file).isFile && decodeText(Deno.readFileSync(file), file));
      if (text) yield { id: prefix + name.slice(0, -".desktop".length), path: file, isUsers, keys: parseEntry(text) };
    } else if (depth < DEEPEST_FOLDER) {
      yield* entriesUnder(file, `${prefix}${name}-`, isUsers, depth + 1);
    }
  }
}

function isSet(entry: DesktopEntry, key: string): boolean {
  return entry.keys.get(key)?.toLowerCase() === "true";
}

/** The caller's apps, whatever HOME the app will get. An entry hides later ones with its id. */
export function installedEntries(): DesktopEntry[] {
  const home = Deno.env.get("HOME") ?? "/nonexistent";
  const roots = dataFolders();
  const byId = new Map<string, DesktopEntry>();
  for (const root of roots) {
    const isUsers = root.startsWith(roots[0]) || root.startsWith(`${home}/`);
    for (const entry of entriesUnder(`${root}/applications`, "", isUsers)) {
      if (!byId.has(entry.id)) byId.set(entry.id, entry);
    }
  }
  return [...byId.values()].filter((entry) => entry.keys.get("Exec") && !isSet(entry, "Hidden"));
}

export function titleOf(entry: DesktopEntry): string {
  return entry.keys.get("Name") ?? entry.id;
}

export function needsTerminal(entry: DesktopEntry): boolean {
  return isSet(entry, "Terminal");
}

/** Its command. `targets`, which are files or web addresses, go where the entry has a place for them. */
export function commandOf(entry: DesktopEntry, targets: string[] = []): string[] {
  const icon = entry.keys.get("Icon");
  const words = splitWords(entry.keys.get("Exec") ?? "");
  const place = words.findIndex((word) => /^%[fFuU]$/.test(word));
  const codes: Record<string, string> = { "%": "%", c: titleOf(entry), k: entry.path };
  const argv = words.flatMap((word, index) => {
    if (index === place) return targets;
    if (word === "%i") return icon ? ["--icon", icon] : [];
    if (/^%[fFuUdDnNvm]$/.test(word)) return [];
    return word.replace(/%([%a-zA-Z])/g, (_, code: string) => codes[code] ?? "");
  });
  return place < 0 ? [...argv, ...targets] : argv;
}

/** By id, by name in any language, by the last part of a reverse-domain id, or by part of a name: the first that fits. */
export function findEntry(query: string, entries: DesktopEntry[]): DesktopEntry {
  const wanted = fold(query.replace(/\.desktop$/i, ""));
  const namesOf = (entry: DesktopEntry): string[] =>
    [...entry.keys].filter(([key]) => /^Name(\[|$)/.test(key)).map(([, name]) => fold(name));
  const rules: ((entry: DesktopEntry) => boolean)[] = [
    (entry) => fold(entry.id) === wanted,
    (entry) => fold(titleOf(entry)) === wanted,
    (entry) => namesOf(entry).includes(wanted) || fold(entry.id).endsWith(`.${wanted}`),
    (entry) => wanted !== "" && !isSet(entry, "NoDisplay") && fold(titleOf(entry)).includes(wanted),
  ];
  for (const rule of rules) {
    const all = entries.filter(rule);
    const listed = all.filter((entry) => !isSet(entry, "NoDisplay"));
    const matches = listed.length > 0 ? listed : all;
    if (matches.length === 1) return matches[0];
    if (matches.length === 0) continue;
    const lines = matches.slice(0, 10).map((entry) => `\n  ${oneLine(entry.id)} ${quote(titleOf(entry))}`);
    throw new DeskError("ambiguous", `${matches.length} apps match ${quote(query)}:${lines.join("")}`, {
      hint: "Give one of those ids.",
      details: { matches: matches.map((entry) => ({ id: entry.id, name: titleOf(entry) })) },
    });
  }
  const near = oneLine(didYouMean(query, entries.flatMap((entry) => [titleOf(entry), entry.id])));
  throw new DeskError("not_found", `No installed app is called ${quote(query)}`, {
    hint: near || "Give the name that the application menu shows, or the app's command.",
  });
}
