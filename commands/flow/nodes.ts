// A file as texts, lists and maps that know their lines, and the mistakes that can be in them.
import * as z from "zod/mini";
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

/** A field that is left as it was written, for a reader of its own. */
export const NODE = { schema: () => z.optional(z.custom<Node>()) };

type Fields<Shape> = { [Key in keyof Shape]: Shape[Key] extends Arg<infer Value> ? Value : Node | undefined };

/** A map with only those keys, in any letter case and with - for _. */
export function fieldsOf<Shape extends Record<string, Arg<unknown> | typeof NODE>>(
  node: Node,
  what: string,
  shape: Shape,
): Fields<Shape> {
  const [keys, fields] = [Object.keys(shape), new Map<string, Node & { written: string }>()];
  const hint = `It takes ${keys.join(", ")}.`;
  for (const [written, value] of entriesOf(node, what)) {
    const key = written.toLowerCase().replaceAll("-", "_");
    if (fields.has(key)) throw mistake(value, `${key} is given twice`, hint);
    fields.set(key, { ...value, written });
  }
  const given = [...fields].map(([key, field]) => [key, "info" in Object(shape[key]) ? textOf(field, key) : field]);
  const schemas = Object.fromEntries(keys.map((key) => [key, shape[key].schema()]));
  const { data, error } = z.strictObject(schemas).safeParse(Object.fromEntries(given));
  if (!error) return data as Fields<Shape>;
  const [issue] = error.issues;
  const key = issue.code === "unrecognized_keys" ? issue.keys[0] : String(issue.path[0]);
  const [field, { expected, info }] = [fields.get(key)!, Object(shape[key]) as Partial<Arg<unknown>>];
  if (info) throw mistake(field, `${key} must be ${expected}`, `It is ${info.description}.`);
  throw mistake(field, `${what} has no ${quote(field.written)}`, `${didYouMean(field.written, keys)} ${hint}`.trim());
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

const VERSION = 1;

/** A file that is one list stands for that key's. The version is checked first, as a newer file has unknown keys. */
export function rootOf(root: Node, listKey: string): Node {
  if (root.kind === "list") return { ...root, kind: "map", entries: new Map([[listKey, root]]) };
  const [, node] = root.kind === "map" && [...root.entries].find(([key]) => /^version$/i.test(key)) || [];
  if (!node || Number(textOf(node, "version")) === VERSION) return root;
  const version = quote(textOf(node, "version"), 20);
  throw mistake(node, `the file has version ${version}, and this ccdesk reads version ${VERSION}`, "Update ccdesk.");
}
