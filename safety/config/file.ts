// Reads config.toml, and refuses with its line whatever it does not understand.
import { parse, TomlError } from "smol-toml";
import * as z from "zod/mini";
import { DeskError, isDeskError } from "../../backends/errors.ts";
import { parseCombo } from "../../backends/keys.ts";
import { decodeText, readUserFile } from "../../backends/os/files.ts";
import { didYouMean, quote } from "../../backends/text.ts";
import { BUSY_BEHAVIOURS, type Config, CONFIG_VERSION, DEFAULT_CONFIG } from "./config.ts";
import { titleMatcher } from "./title_pattern.ts";

const MAX_BYTES = 2 ** 20;

const SWITCH = z.optional(z.boolean("true or false"));
const NOT_EMPTY = 'a list of texts that are not empty, such as ["a", "b"]';
const TEXTS = z.optional(z.array(z.string(NOT_EMPTY).check(z.regex(/\S/)), NOT_EMPTY));
const BEHAVIOUR = z.enum(BUSY_BEHAVIOURS, `one of ${BUSY_BEHAVIOURS.map((each) => `"${each}"`).join(", ")}`);
const lowerCase = z.transform((value) => typeof value === "string" ? value.toLowerCase() : value);

/** By `table.name`. Each message completes "must be ...". */
const FILE = z.strictObject({
  "version": z.optional(z.literal(CONFIG_VERSION, `${CONFIG_VERSION}, the only format that this ccdesk reads`)),
  "guards.all_callers": SWITCH,
  "guards.yield_ms": z.optional(z.int("a whole number from 0 to 15000").check(z.gte(0), z.lte(15_000))),
  "guards.confirm_keys": TEXTS,
  "forbidden.defaults": SWITCH,
  "forbidden.windows": TEXTS,
  "forbidden.apps": TEXTS,
  "allow.apps": TEXTS,
  "allow.launch": TEXTS,
  "sensitive.words": TEXTS,
  "sensitive.checkout_titles": TEXTS,
  "ocr.lang": z.optional(z.string('Tesseract\'s language names, such as "eng+tur"').check(z.regex(/^\w+(\+\w+)*$/))),
  "busy.behaviour": z.optional(z.pipe(lowerCase, BEHAVIOUR)),
});
const KEYS = Object.keys(FILE.shape);
const TABLES = new Set(KEYS.filter((key) => key.includes(".")).map((key) => key.split(".")[0]));

/** The line of a key, or of one item of its list. The parser keeps no positions, so this looks at the text. */
function lineOf(text: string, key: string, item?: string): number {
  const lines = text.split("\n").map((line) => line.toLowerCase());
  const bare = (name: string): string => name.replace(/["'\s]/g, "").replaceAll("-", "_");
  let table = "";
  const start = lines.findIndex((line) => {
    const header = line.match(/^\s*\[+([^\]]+)\]+\s*(#.*)?$/)?.[1];
    if (header !== undefined) table = bare(header);
    const assigned = line.match(/^([^#=]+)=/)?.[1];
    const name = header !== undefined ? table : assigned && [table, bare(assigned)].filter(Boolean).join(".");
    return name && (name === key || name.startsWith(`${key}.`) || header === undefined && key.startsWith(`${name}.`));
  });
  const spellings = item === undefined ? [] : [`'${item}'`, JSON.stringify(item)].map((each) => each.toLowerCase());
  const exact = lines.findIndex((line, index) => index >= start && spellings.some((each) => line.includes(each)));
  return Math.max(0, start, exact) + 1;
}

function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

export async function parseConfig(text: string, path: string): Promise<Config> {
  const refuse = (line: number, problem: string, hint: string): DeskError => {
    return new DeskError("usage", `${path}:${line}: ${problem}`, {
      hint: `${hint} Until then ccdesk does nothing.`.trim(),
    });
  };
  let document: Record<string, unknown>;
  try {
    document = parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const problem = error.message.split("\n")[0].replace(/^Invalid TOML document: /, "");
    throw refuse(error.line, problem, "Mend that line; text with a backslash goes in 'single quotes'.");
  }

  const written = new Map<string, unknown>();
  const flatten = (table: Record<string, unknown>, prefix: string): void => {
    for (const [name, value] of Object.entries(table)) {
      const key = prefix + name.toLowerCase().replaceAll("-", "_");
      if (written.has(key)) throw refuse(lineOf(text, key), `${key} is set twice`, "Keep one.");
      if (!TABLES.has(key)) written.set(key, value);
      else if (isTable(value)) flatten(value, `${key}.`);
      else throw refuse(lineOf(text, key), `${key} must be a table`, `Write it as [${key}].`);
    }
  };
  flatten(document, "");
  const { data: values, error } = FILE.safeParse(Object.fromEntries(written));
  if (error) {
    const [issue] = error.issues;
    const key = issue.code === "unrecognized_keys" ? issue.keys[0] : String(issue.path[0]);
    if (KEYS.includes(key)) throw refuse(lineOf(text, key), `${key} must be ${issue.message}`, "Mend it.");
    const guess = didYouMean(key, [...KEYS, ...TABLES]) || `The keys are ${KEYS.join(", ")}.`;
    throw refuse(lineOf(text, key), `there is no key ${quote(key)}`, guess);
  }

  const names = (texts?: string[]): string[] | undefined => texts?.map((name) => name.trim().toLowerCase());
  const each = <Item>(key: "guards.confirm_keys" | "forbidden.windows", read: (item: string) => Item | Promise<Item>) =>
    Promise.all((values[key] ?? []).map(async (item): Promise<Item> => {
      try {
        return await read(item);
      } catch (error) {
        throw isDeskError(error) ? refuse(lineOf(text, key, item), error.message, error.hint) : error;
      }
    }));
  return {
    path,
    guards: {
      allCallers: values["guards.all_callers"] === true,
      yieldMs: values["guards.yield_ms"],
      confirmKeys: await each("guards.confirm_keys", parseCombo),
    },
    forbidden: {
      defaults: values["forbidden.defaults"] !== false,
      windows: await each("forbidden.windows", async (source) => ({ source, matches: await titleMatcher(source) })),
      apps: names(values["forbidden.apps"]) ?? [],
    },
    allow: { apps: names(values["allow.apps"]), launch: names(values["allow.launch"]) },
    sensitive: { words: values["sensitive.words"] ?? [], checkoutTitles: values["sensitive.checkout_titles"] ?? [] },
    ocr: { lang: values["ocr.lang"] ?? DEFAULT_CONFIG.ocr.lang },
    busy: { behaviour: values["busy.behaviour"] ?? DEFAULT_CONFIG.busy.behaviour },
  };
}

export async function readConfig(path: string): Promise<Config> {
  return parseConfig(decodeText(await readUserFile(path, MAX_BYTES), path), path);
}
