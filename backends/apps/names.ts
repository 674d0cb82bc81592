// What a command will run, for the forbidden list. This errs towards too many names; identity.ts errs towards too few.
import { basename, dirname, resolve } from "@std/path/posix";
import { orNothing } from "../errors.ts";
import { listFolder } from "../os/files.ts";
import { findProgram, SYSTEM_PATH } from "../os/programs.ts";
import { commandsIn } from "../os/words.ts";
import { commandOf, type DesktopEntry, titleOf } from "./desktop_entries.ts";

/** Programs and shell words that run what their arguments name. Each has its own options, so every argument counts. */
const RUNNER = new RegExp(
  "^(" + [
    "(ba|da|z|k|mk|a|fi|c|tc)?sh|busybox|exec|command|eval|time|if|then|else|elif|do|while|until|[{!.]|source",
    "env|nice|ionice|chrt|taskset|prlimit|nohup|setsid|setpriv|timeout|stdbuf|flock|xargs|watch|script|strace|ltrace|gdb",
    "sudo|doas|su|runuser|pkexec|unshare|nsenter|chroot|bwrap|firejail|systemd-(run|cat|inhibit)|dbus-(launch|run-session)",
    "flatpak(-spawn)?|snap|gtk4?-launch|gio|gapplication|kioclient\\d?|kstart\\d?|dex|(xdg|exo)-open|uwsm|ccdesk",
    "xvfb-run|vglrun|prime-run|optirun|gamemoderun|torsocks|proxychains\\d?|distrobox(-enter)?|toolbox|tmux|screen",
    "u?xterm|u?rxvt|st|foot|kitty|alacritty|wezterm|konsole|.*-terminal|x-terminal-emulator",
    "python[\\d.]*|perl|ruby|node|electron\\d*|java|mono|dotnet|wine(64)?|ld-linux.*|ld\\.so",
  ].join("|") + ")$",
);

const PACKAGING = /\.(desktop|appimage|exe|jar|sh|py|bin|real)$/;
const HEAD_BYTES = 64 * 1024;
const DEEPEST_NESTING = 6;

export interface Surroundings {
  cwd: string;
  searchPath: string;
  entries: DesktopEntry[];
}

/** The absolute path of the program that a word would run. */
export function locate(word: string, searchPath: string, cwd: string): string | undefined {
  const absolute = (path: string): string => path.startsWith("/") ? path : `${cwd}/${path}`;
  return findProgram(
    word.includes("/") ? absolute(word) : word,
    searchPath.split(":").filter(Boolean).map(absolute).join(":"),
  );
}

export function realPath(path: string): string {
  return orNothing(() => Deno.realPathSync(path)) ?? path;
}

/** The path, and each one that its links lead through. */
function linkChain(path: string): string[] {
  const chain = [path];
  while (chain.length < 20) {
    const last = chain[chain.length - 1];
    const target = orNothing(() => Deno.readLinkSync(last));
    if (!target) break;
    chain.push(target.startsWith("/") ? target : `${dirname(last)}/${target}`);
  }
  return chain;
}

function headOf(path: string): string {
  return orNothing(() => {
    if (!Deno.statSync(path).isFile) return "";
    using file = Deno.openSync(path);
    const bytes = new Uint8Array(HEAD_BYTES);
    return new TextDecoder().decode(bytes.subarray(0, file.readSync(bytes) ?? 0));
  }) ?? "";
}

function sizeOf(file: string): number | undefined {
  return orNothing(() => Deno.statSync(file).size);
}

function installedBySize(): Map<number | undefined, string[]> {
  const files = [...new Set(SYSTEM_PATH.split(":").filter(Boolean).map(realPath))]
    .flatMap((folder) => (orNothing(() => listFolder(folder)) ?? []).map((name) => `${folder}/${name}`));
  return Map.groupBy(files, sizeOf);
}

/** Installed programs of which this file is a copy or a hard link. */
function originalsOf(path: string, head: string, installed: Map<number | undefined, string[]>): string[] {
  return installed.get(sizeOf(path))?.filter((file) => headOf(file) === head) ?? [];
}

/** A word's own name, and what is left of it without a packaging's additions. */
function spellings(word: string): string[] {
  const flatpakId = word.match(/^(?:app\/)?([\w-]+(?:\.[\w-]+){2,})\//)?.[1];
  const name = (flatpakId ?? basename(word)).toLowerCase();
  const bare = name.replace(PACKAGING, "");
  const found = [name, bare];
  if (name.endsWith(".appimage")) found.push(bare.replace(/[-_]v?\d.*$/, ""));
  if (/^(org|com|io|net|app|dev|de|me|im|re|page)(\.[\w-]+){2,}$/.test(bare)) found.push(...bare.split(".").slice(-1));
  return found;
}

export function namesOfEntry(entry: DesktopEntry): string[] {
  const more = ["StartupWMClass", "X-Flatpak", "X-SnapInstanceName"].flatMap((key) => entry.keys.get(key) ?? []);
  return [...[entry.id, ...more].flatMap(spellings), titleOf(entry).toLowerCase()];
}

/** Every name of all that the command may run, in lower case. */
export function namesOf(argv: string[], { cwd, searchPath, entries }: Surroundings): string[] {
  const names = new Set<string>();
  const visited = new Set<string>();
  let installed: Map<number | undefined, string[]> | undefined;
  // Folders that the command itself brings into play, with `cd` or by setting PATH.
  const folders = new Set([cwd]);
  const addFolder = (path: string): void => void folders.add(path.startsWith("/") ? path : `${cwd}/${path}`);
  const add = (found: string[]): void => found.forEach((name) => name && names.add(name));
  const isNew = (key: string): boolean => !visited.has(key) && Boolean(visited.add(key));

  let onPath: Set<string> | undefined;
  /** A script has hundreds of words, and listing each folder once is quicker than looking in it for each. */
  function programOf(word: string, depth: number): string | undefined {
    if (depth > 1 && !word.includes("/")) {
      onPath ??= new Set(
        searchPath.split(":").flatMap((each) => orNothing(() => listFolder(resolve(cwd, each))) ?? []),
      );
      if (!onPath.has(word)) return undefined;
    }
    return locate(word, searchPath, cwd);
  }

  function visitFile(path: string, depth: number): void {
    const real = realPath(path);
    add([...linkChain(path).flatMap(spellings), path.toLowerCase(), real.toLowerCase()]);
    // What a distribution's own scripts call, such as a dialog for errors, is not what the user is starting.
    if (real.startsWith("/usr/") && !real.startsWith("/usr/local/") || !isNew(real)) return;
    const head = headOf(real);
    if (/^#!.*sh\b/.test(head) || !/^#!|\0/.test(head)) {
      commandsIn(head).forEach((words) => visitCommand(words, depth + 1));
    }
    if (head) add(originalsOf(real, head, installed ??= installedBySize()).flatMap(spellings));
  }

  function visitWord(word: string, depth: number, isArgument: boolean): void {
    add(spellings(word));
    const nearby = word.startsWith("/") ? [word] : [...folders].map((folder) => `${folder}/${word}`);
    const paths = [programOf(word, depth) ?? [], depth > 0 ? nearby.filter(headOf) : []].flat();
    for (const path of paths) visitFile(path, depth);
    const entry = isArgument ? entries.find(({ id }) => id === basename(word).replace(/\.desktop$/, "")) : undefined;
    if (!entry || !isNew(entry.path)) return;
    add(namesOfEntry(entry));
    visitCommand(orNothing(() => commandOf(entry)) ?? [], depth + 1);
  }

  function visitCommand(words: string[], depth: number): void {
    for (const word of words) word.match(/^PATH=(.*)/)?.[1].split(":").forEach(addFolder);
    if (words[0] === "cd" && words[1]) addFolder(words[1]);
    const start = words.findIndex((word) => !/^\w+=/.test(word));
    if (start < 0 || depth > DEEPEST_NESTING) return;
    const [program, ...rest] = words.slice(start);
    visitWord(program, depth, false);
    const paths = linkChain(programOf(program, depth) ?? program);
    if (!paths.some((path) => RUNNER.test(basename(path)))) return;
    for (const argument of rest) {
      const value = argument.replace(/^(--[\w-]+=|-S)/, "");
      if (value === "" || value.startsWith("-")) continue;
      if (!/^\w+=/.test(value)) visitWord(value, depth + 1, true);
      if (/[\s;&|()`'"\\]/.test(value)) commandsIn(value).forEach((inner) => visitCommand(inner, depth + 1));
    }
  }

  visitCommand(argv, 0);
  // An entry that runs just this program is another name for it.
  for (const entry of entries) {
    const [program, ...rest] = orNothing(() => commandOf(entry)) ?? [];
    const name = basename(program ?? "").toLowerCase();
    if (rest.length === 0 && names.has(name)) add(namesOfEntry(entry));
  }
  return [...names];
}
