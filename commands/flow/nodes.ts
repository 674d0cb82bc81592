// A file as texts, lists and maps that know their lines, and the mistakes that can be in them.
import { DeskError, isDeskError } from "../../backends/errors.ts";
import { didYouMean, oneLine, quote } from "../../backends/text.ts";
import type { Arg } from "../kit/args.ts";

export interface Place {
  file: string;
  line: number;
}

export type Node =
  & Place
  & (
    /** `isBlank` where nothing at all was written, as opposed to "". */
    | { kind: "text"; text: string; isBlank: boolean }
    | { kind: "list"; items: Node[] }
    | { kind: "map"; entries: Map<string, Node> }
  );

export const QUOTE_IT =
  'Indent with spaces, and put quotes around text that has ": " or " #" in it or starts with a sign.';

export function describePlace({ file, line }: Place): string {
  return `${oneLine(file)}:${line}`;
}

export function mistake(place: Place, problem: string, hint: string): DeskError {
  return new DeskError("usage", `${describePlace(place)}: ${oneLine(problem)}`, {
    hint,
    details: { line: place.line },
  });
}

/** Puts the place before whatever the work fails with. */
export async function at<Value>(place: Place, work: () => Value | Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    if (!isDeskError(error)) throw error;
    throw error.with({ message: `${describePlace(place)}: ${error.message}`, details: { line: place.line } });
  }
}

function isBlank(node: Node): boolean {
  return node.kind === "text" && node.isBlank;
}

export function entriesOf(node: Node | undefined, what: string): Map<string, Node> {
  if (!node || isBlank(node)) return new Map();
  if (node.kind === "map") return node.entries;
  throw mistake(node, `${what} must be lines of NAME: VALUE`, "`ccdesk help flow run` shows the format.");
}

/** A map with only those keys, in any letter case and with - for _. */
export function fieldsOf<Key extends string>(node: Node, what: string, keys: readonly Key[]): { [K in Key]?: Node } {
  const fields: { [K in Key]?: Node } = {};
  for (const [written, value] of entriesOf(node, what)) {
    const key = keys.find((each) => each === written.toLowerCase().replaceAll("-", "_"));
    const hint = `It takes ${keys.join(", ")}.`;
    if (!key) throw mistake(value, `${what} has no ${quote(written)}`, `${didYouMean(written, keys)} ${hint}`.trim());
    if (fields[key]) throw mistake(value, `${key} is given twice`, hint);
    fields[key] = value;
  }
  return fields;
}

export function itemsOf(node: Node | undefined, what: string): Node[] {
  if (!node || isBlank(node)) return [];
  if (node.kind === "list") return node.items;
  throw mistake(node, `${what} must be a list`, 'Start each of its entries with "- ".');
}

export function textOf(node: Node, what: string): string {
  if (node.kind !== "text") throw mistake(node, `${what} must be one text`, QUOTE_IT);
  if (!node.isBlank) return node.text;
  throw mistake(node, `${what} has no value`, 'Write "" for an empty text, and quotes around one that starts with #.');
}

/** A value of the same kind as a command's argument. */
export function valueOf<Value>(node: Node | undefined, what: string, schema: Arg<Value>): Value {
  const { success, data } = schema.safeParse(node && textOf(node, what));
  if (success) return data;
  throw mistake(node as Node, `${what} must be ${schema.expected}`, `It is ${schema.info.description}.`);
}

const VERSION = 1;

/** Comes before any other check: a newer file has keys that this version does not know. */
export function checkVersion(root: Node): void {
  const [, node] = root.kind === "map" && [...root.entries].find(([key]) => /^version$/i.test(key)) || [];
  if (!node || Number(textOf(node, "version")) === VERSION) return;
  const problem = `the file has version ${
    quote(textOf(node, "version"), 20)
  }, and this ccdesk reads version ${VERSION}`;
  throw mistake(node, problem, "Update ccdesk.");
}
