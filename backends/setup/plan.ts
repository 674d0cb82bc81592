// Changes to a user's files and settings, gathered before the first is made: a dry run shows exactly what a real one
// does, and a refusal half-way through the planning leaves everything as it was.
import type * as z from "zod/mini";
import { dirname } from "@std/path/posix";
import { sha256 } from "../digest.ts";
import { DeskError, explaining, orNothing } from "../errors.ts";
import { fromJson } from "../json.ts";
import { oneLine, shellQuote, shorten } from "../text.ts";
import { exists, listFolder, readUserFile, removeIfThere, writeAtomic } from "../os/files.ts";
import { makeFolder } from "../os/paths.ts";
import { runProgram } from "../os/programs.ts";

export type Change =
  | { action: "write"; path: string; sha256: string }
  | { action: "remove"; path: string }
  | { action: "run"; command: string[] }
  | { action: "set"; setting: string; value: string };

/** Claude Code keeps its history of projects in the file that lists its servers. */
const MAX_FILE_BYTES = 256 * 2 ** 20;

/** Undefined when there is no such file. A byte order mark stays in the text, so that an edit keeps it. */
export async function readExactText(path: string): Promise<string | undefined> {
  if (!exists(path)) return undefined;
  const bytes = await readUserFile(path, MAX_FILE_BYTES);
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new DeskError("usage", `${path} is not UTF-8 text, so it was left alone`, { hint: "Save it as UTF-8." });
  }
}

function isLink(path: string): boolean {
  return orNothing(() => Deno.lstatSync(path).isSymlink) ?? false;
}

/** Config files are often links into a repository of dotfiles: the link and the file's mode both stay. */
function replaceContent(path: string, text: string): void {
  if (!exists(path)) {
    if (isLink(path)) {
      throw new DeskError("unavailable", `${path} is a link to a missing file`, { hint: "Mend or remove the link." });
    }
    makeFolder(dirname(path));
    return writeAtomic(path, text);
  }
  const target = Deno.realPathSync(path);
  const mode = (Deno.statSync(target).mode ?? 0o600) & 0o777;
  writeAtomic(target, text, mode);
  Deno.chmodSync(target, mode); // The umask has cut the mode that it was made with.
}

function removePath(path: string): void {
  explaining(`Cannot remove ${path}`, "Check its permissions.", () => removeIfThere(path));
}

export class Plan {
  readonly #steps: { change?: Change; make(signal: AbortSignal): void | Promise<void> }[] = [];
  readonly #planned = new Map<string, string | undefined>();

  /** A file as it will be after the changes so far. */
  async read(path: string): Promise<string | undefined> {
    return this.#planned.has(path) ? this.#planned.get(path) : await readExactText(path);
  }

  async write(path: string, text: string): Promise<void> {
    if (await this.read(path) === text) return;
    this.#planned.set(path, text);
    this.add({ action: "write", path, sha256: await sha256(text) }, () => replaceContent(path, text));
  }

  /** For the record of what the other changes do: whatever stops them, each that was made can be undone. */
  async writeFirst(path: string, text: string): Promise<void> {
    const count = this.#steps.length;
    await this.write(path, text);
    this.#steps.unshift(...this.#steps.splice(count));
  }

  /** A file, or a folder with all that is in it. */
  remove(path: string): void {
    if (this.#planned.has(path) ? this.#planned.get(path) === undefined : !exists(path)) return;
    this.#planned.set(path, undefined);
    this.add({ action: "remove", path }, () => removePath(path));
  }

  removeFolderIfEmpty(path: string): void {
    this.#steps.push({
      make: () => {
        if (!isLink(path) && listFolder(path).length === 0) removePath(path);
      },
    });
  }

  run(command: string[], options: { mayFail?: boolean; env?: Record<string, string> } = {}): void {
    this.add({ action: "run", command }, async (signal) => {
      const ran = await runProgram(command[0], command.slice(1), { signal, env: options.env, limitMs: 60_000 });
      if (ran.code === 0 || options.mayFail) return;
      const said = oneLine(shorten(ran.stderr.trim() || ran.text.trim(), 500));
      throw new DeskError("unavailable", `${commandLine(command)} ended with status ${ran.code}: ${said}`, {
        hint: "Mend what it reports, then run this again.",
      });
    });
  }

  /** If one of the changes that `plan` adds fails or is interrupted, that file is put back as it was before them all. */
  allOrNone(path: string, plan: () => void): void {
    let earlier: string | undefined;
    const start = this.#steps.push({ make: async () => void (earlier = await readExactText(path)) });
    plan();
    for (const step of this.#steps.slice(start)) {
      const { make } = step;
      step.make = async (signal) => {
        try {
          await make(signal);
        } catch (error) {
          if (earlier !== undefined && earlier !== await readExactText(path)) replaceContent(path, earlier);
          throw error;
        }
      };
    }
  }

  add(change: Change, make: (signal: AbortSignal) => void | Promise<void>): void {
    this.#steps.push({ change, make });
  }

  /** In order, with a file that changes several times listed once, as it ends up. */
  get changes(): Change[] {
    const all = this.#steps.flatMap(({ change }) => change ?? []);
    const samePath = (a: Change, b: Change): boolean => "path" in a && "path" in b && a.path === b.path;
    return all.filter((change, index) => !all.slice(index + 1).some((later) => samePath(change, later)));
  }

  async apply(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    for (const { make } of this.#steps) await make(signal);
  }
}

export function commandLine(command: string[]): string {
  return oneLine(command.map(shellQuote).join(" "));
}

/** A record of what ccdesk changed, for undoing it. Undefined when there is none. */
export async function readRecord<Record>(
  path: string,
  schema: z.ZodMiniType<Record, Record>,
): Promise<Record | undefined> {
  const text = await readExactText(path);
  if (text === undefined) return undefined;
  const record = fromJson(text, schema);
  if (record) return record;
  throw new DeskError("usage", `${path} is damaged, or was written by a newer ccdesk`, {
    hint: "Upgrade ccdesk, or remove that file: what it records then has to be undone by hand.",
  });
}
