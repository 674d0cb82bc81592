// Changes one value in the text of config.toml, and leaves every other byte as it is.
import { parse } from "smol-toml";
import { isDeskError, usageError } from "../../backends/errors.ts";
import { parseConfig } from "./file.ts";

/** The key is `table.name`. */
export type ConfigEdit =
  | { key: string; edit: "set"; value: string | boolean }
  | { key: string; edit: "add" | "remove"; value: string };

interface Span {
  start: number;
  end: number;
}

interface Token extends Span {
  text: string;
}

interface Value extends Span {
  /** A list's. */
  items: Value[];
  /** The comma after an item. */
  comma?: Span;
}

/** Where a new key of a table goes, and what is written around it. */
interface Slot {
  at: number;
  before: string;
  after: string;
}

const TOKEN =
  /#[^\r\n]*|"""(?:\\[^]|[^\\])*?"{3,5}|'''[^]*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|[[\]{},=]|[^\s[\]{},=#"']+/g;

function lineEnd(text: string, from: number): number {
  return from + text.slice(from).search(/\r?\n|$/);
}

/** Where each value and each table is. The text is known to be a valid config, which has no lists of tables. */
function outline(text: string, newline: string): { values: Map<string, Value>; slots: Map<string, Slot> } {
  const tokens: Token[] = [...text.matchAll(TOKEN)].filter(([token]) => !token.startsWith("#"))
    .map(({ 0: token, index }) => ({ text: token, start: index, end: index + token.length }));
  const [values, slots] = [new Map<string, Value>(), new Map<string, Slot>()];
  let next = 0;
  const take = (wanted: string): Token | undefined => tokens[next].text === wanted ? tokens[next++] : undefined;
  const nameUpTo = (end: string): string => {
    let name = "";
    while (!take(end)) name += tokens[next++].text;
    return name.replace(/["']/g, "").toLowerCase().replaceAll("-", "_");
  };
  const readValue = (key: string): Value => {
    const { text: first, start, end } = tokens[next++];
    const items: Value[] = [];
    if (first === "[") { while (!take("]")) items.push({ ...readValue(key), comma: take(",") }); }
    if (first === "{") {
      slots.set(key, { at: end, before: " ", after: tokens[next].text === "}" ? " " : "," });
      for (; !take("}"); take(",")) readPair(`${key}.`);
    }
    return { start, end: tokens[next - 1].end, items };
  };
  const readPair = (prefix: string): [key: string, value: Value] => {
    const key = prefix + nameUpTo("=");
    const value = readValue(key);
    values.set(key, value);
    return [key, value];
  };
  for (let table = ""; next < tokens.length;) {
    if (take("[")) {
      table = nameUpTo("]");
      slots.set(table, { at: lineEnd(text, tokens[next - 1].end), before: newline, after: "" });
      continue;
    }
    const { start } = tokens[next];
    const [key, { end }] = readPair(table && `${table}.`);
    if (!key.includes(".")) continue;
    // A table of dotted keys gets one more, with its name spelt as it is there.
    const dotted = table ? "" : text.slice(start, text.indexOf(".", start) + 1);
    slots.set(key.split(".")[0], { at: lineEnd(text, end), before: newline + dotted, after: "" });
  }
  return { values, slots };
}

function spelt(value: string | boolean): string {
  // A pattern's backslashes are easier to read in single quotes.
  if (typeof value === "string" && value.includes("\\") && !/['\p{Cc}]/u.test(value)) return `'${value}'`;
  return JSON.stringify(value).replaceAll("\x7f", "\\u007f");
}

function splice(text: string, { start, end }: Span, inserted = ""): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

function insert(text: string, at: number, inserted: string): string {
  return splice(text, { start: at, end: at }, inserted);
}

function withItem(text: string, list: Value, item: string, newline: string): string {
  const last = list.items.at(-1);
  if (!last) return insert(text, list.start + 1, item);
  const indent = text.slice(0, last.start).match(/\n([ \t]*)$/)?.[1];
  const endOfLine = lineEnd(text, (last.comma ?? last).end);
  if (indent === undefined || endOfLine >= list.end) return insert(text, last.end, `, ${item}`);
  const longer = insert(text, endOfLine, `${newline}${indent}${item}${last.comma ? "," : ""}`);
  return last.comma ? longer : insert(longer, last.end, ",");
}

function withoutItem(text: string, list: Value, item: Value): string {
  const previous = list.items[list.items.indexOf(item) - 1];
  // The last of a list on one line takes the comma before it along.
  if (!item.comma && previous && /^[ \t]*,[ \t]*$/.test(text.slice(previous.end, item.start))) {
    return splice(text, { start: previous.end, end: item.end });
  }
  const rest = item.comma ? splice(text, item.comma) : text;
  const indent = rest.slice(0, item.start).match(/\n([ \t]*)$/)?.[1];
  const [spaces, lineBreak] = rest.slice(item.end).match(/^[ \t]*(\r?\n)?/) ?? [""];
  if (lineBreak && indent === undefined) return splice(rest, item);
  return splice(rest, { start: item.start - (lineBreak ? indent?.length ?? 0 : 0), end: item.end + spaces.length });
}

function edited(text: string, change: ConfigEdit): string {
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const { values, slots } = outline(text, newline);
  const present = values.get(change.key);
  if (present && change.edit === "set") return splice(text, present, spelt(change.value));
  if (present) {
    // The names of apps count in any letter case, and those of patterns do not: \S is not \s.
    const plain = (item: unknown): string =>
      change.key.endsWith("apps") ? String(item).trim().toLowerCase() : String(item);
    const same = present.items.find(({ start, end }) =>
      plain(parse(`item=${text.slice(start, end)}`).item) === plain(change.value)
    );
    if (change.edit === "add") return same ? text : withItem(text, present, spelt(change.value), newline);
    return same ? edited(withoutItem(text, present, same), change) : text;
  }
  if (change.edit === "remove") return text;
  const [table, name] = change.key.split(".");
  const pair = `${name} = ${change.edit === "add" ? `[${spelt(change.value)}]` : spelt(change.value)}`;
  const slot = slots.get(table);
  if (slot) return insert(text, slot.at, slot.before + pair + slot.after);
  const gap = text.trim() === "" ? "" : newline.repeat(text.endsWith("\n") ? 1 : 2);
  return `${text}${gap}[${table}]${newline}${pair}${newline}`;
}

/** The new text. Throws when the file is broken already, or when the change would break it. */
export async function editConfig(text: string, path: string, change: ConfigEdit): Promise<string> {
  const check = (whole: string): Promise<unknown> => parseConfig(whole.replace(/^\uFEFF/, ""), path);
  await check(text);
  const result = edited(text, change);
  await check(result).catch((error: unknown) => {
    if (!isDeskError(error)) throw error;
    throw usageError(error.message.slice(path.length).replace(/^:\d+: /, ""), "Nothing was changed.");
  });
  return result;
}
