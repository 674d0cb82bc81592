import { isAbsolute, resolve } from "@std/path/posix";
import { DeskError, explaining, orNothing } from "../errors.ts";

export type FolderKind = "config" | "data" | "state" | "cache" | "runtime";

const UNDER_HOME = { config: ".config", data: ".local/share", state: ".local/state", cache: ".cache" } as const;

function absoluteVariable(name: string): string | undefined {
  const value = Deno.env.get(name);
  return value && isAbsolute(value) ? value : undefined;
}

export function homeFolder(): string {
  const home = absoluteVariable("HOME");
  if (home) return home;
  throw new DeskError("usage", "HOME is not set to an absolute path", { hint: "Set HOME to your home folder." });
}

/** Without a base, `resolve` reads `process`, which costs 30 ms. The folder may have been removed, so it is asked for last. */
export function absolutePath(path: string): string {
  return isAbsolute(path) ? path : resolve(Deno.cwd(), path);
}

export function isOwnFolder(path: string): boolean {
  const info = orNothing(() => Deno.lstatSync(path));
  return !!info?.isDirectory && info.uid === Deno.uid();
}

/** The login session's runtime folder, also where cron or an MCP client has not passed XDG_RUNTIME_DIR on. */
export function sessionRuntimeFolder(): string | undefined {
  return [absoluteVariable("XDG_RUNTIME_DIR"), `/run/user/${Deno.uid()}`].find((path) => path && isOwnFolder(path));
}

/** Where ccdesk keeps files of that kind. The folder may not exist yet. */
export function folderPath(kind: FolderKind): string {
  const moved = Deno.env.get(`CCDESK_${kind.toUpperCase()}_DIR`);
  if (moved) return absolutePath(moved);
  if (kind !== "runtime") {
    return `${absoluteVariable(`XDG_${kind.toUpperCase()}_HOME`) ?? `${homeFolder()}/${UNDER_HOME[kind]}`}/ccdesk`;
  }
  const session = sessionRuntimeFolder();
  // Not TMPDIR: a login shell and cron must agree on the folder.
  return session ? `${session}/ccdesk` : `/tmp/ccdesk-${Deno.uid()}`;
}

export function makeFolder(path: string): string {
  const hint = "Free some space, mend its permissions, or move it with the matching CCDESK_*_DIR variable.";
  explaining(`Cannot make the folder ${path}`, hint, () => Deno.mkdirSync(path, { recursive: true, mode: 0o700 }));
  return path;
}

/** One of ccdesk's folders, or a folder inside it, made if it is missing. */
export function folder(kind: FolderKind, ...inside: string[]): string {
  const root = makeFolder(folderPath(kind));
  // Anyone can plant a folder or a link under /tmp, and this one holds cookies.
  if (kind === "runtime" && !isOwnFolder(root)) {
    throw new DeskError("unavailable", `The runtime folder ${root} is a link or belongs to another user`, {
      hint: "Remove it, or set CCDESK_RUNTIME_DIR to a folder of your own.",
    });
  }
  return inside.length === 0 ? root : makeFolder([root, ...inside].join("/"));
}
