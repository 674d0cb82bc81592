// Where a flow's text comes from: a file, or the folder of saved flows.
import { usageError } from "../../backends/errors.ts";
import { decodeText, exists, listFolder, readUserFile } from "../../backends/os/files.ts";
import { folderPath } from "../../backends/os/paths.ts";
import { didYouMean, quote } from "../../backends/text.ts";
import type { Context } from "../kit/define.ts";

const MAX_FILE_BYTES = 2 ** 20;
const NAME = /^[\w-]+$/;

export interface Source {
  file: string;
  text: string;
}

export function flowsFolder(): string {
  return `${folderPath("config")}/flows`;
}

export function savedFlows(): { name: string; path: string }[] {
  return listFolder(flowsFolder()).flatMap((file) => {
    const name = file.match(/^(.+)\.ya?ml$/i)?.[1] ?? "";
    return NAME.test(name) ? [{ name, path: `${flowsFolder()}/${file}` }] : [];
  });
}

export async function readSaved(path: string): Promise<Source> {
  return { file: path, text: decodeText(await readUserFile(path, MAX_FILE_BYTES), path) };
}

export async function readFile(path: string, context: Context): Promise<Source> {
  const file = path === "-" ? "stdin" : path;
  return { file, text: decodeText(await context.readInput(path, MAX_FILE_BYTES), file) };
}

export function isFileOf(given: string, path: string): boolean {
  const own = savedFlows().find(({ name }) => name === given)?.path ?? given;
  if (!exists(own) || !exists(path)) return false;
  const [flow, other] = [Deno.statSync(own), Deno.statSync(path)];
  return flow.isFile && flow.dev === other.dev && flow.ino === other.ino;
}

/** A name is only ever compared with those in the folder, so over MCP nothing else can be reached. */
export function readFlow(given: string, context: Context): Promise<Source> {
  const flows = savedFlows();
  const saved = flows.find(({ name }) => name === given);
  if (saved) return readSaved(saved.path);
  if (context.caller.via === "cli" && (given === "-" || !NAME.test(given) || exists(given))) {
    return readFile(given, context);
  }
  const names = flows.map(({ name }) => name);
  const known = names.length > 0 ? `The saved flows are ${names.join(", ")}.` : `There is none in ${flowsFolder()}.`;
  throw usageError(`There is no saved flow ${quote(given)}`, `${didYouMean(given, names)} ${known}`.trim());
}
