// Reads config.toml, and refuses with its line whatever it does not understand.
import { parse, TomlError } from "smol-toml";
import { DeskError, isDeskError } from "../../backends/errors.ts";
import { parseCombo } from "../../backends/keys.ts";
import { decodeText, readUserFile } from "../../backends/os/files.ts";
import { compileRegex } from "../../backends/pattern.ts";
import { didYouMean, fold, holdsFolded, quote } from "../../backends/text.ts";
import { BUSY_BEHAVIOURS, type Config, CONFIG_VERSION, DEFAULT_CONFIG } from "./config.ts";

const MAX_BYTES = 2 ** 20;

const KINDS = {
  switch: { expected: "true or false", fits: (value: unknown) => typeof value === "boolean" },
  texts: {
    expected: 'a list of texts that are not empty, such as ["a", "b"]',
    fits: (value: unknown) =>
      Array.isArray(value) && value.every((each) => typeof each === "string" && each.trim() !== ""),
  },
  quiet: {
    expected: "a whole number from 0 to 15000",
    fits: (value: unknown) => typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= 15_000,
  },
  languages: {
    expected: 'Tesseract\'s language names, such as "eng+tur"',
    fits: (value: unknown) => typeof value === "string" && /^\w+(\+\w+)*$/.test(value),
  },
  behaviour: {
    expected: `one of ${BUSY_BEHAVIOURS.map((each) => `"${each}"`).join(", ")}`,
    fits: (value: unknown) =>
      BUSY_BEHAVIOURS.some((each) => each === String(value).toLowerCase() && typeof value === "string"),
  },
  version: {
    expected: `${CONFIG_VERSION}, the only format that this ccdesk reads`,
    fits: (value: unknown) => value === CONFIG_VERSION,
  },
};

const KEYS = new Map<string, keyof typeof KINDS>([
  ["version", "version"],
  ["guards.all_callers", "switch"],
  ["guards.yield_ms", "quiet"],
  ["guards.confirm_keys", "texts"],
  ["forbidden.defaults", "switch"],
  ["forbidden.windows", "texts"],
  ["forbidden.apps", "texts"],
  ["allow.apps", "texts"],
  ["allow.launch", "texts"],
  ["sensitive.words", "texts"],
  ["sensitive.checkout_titles", "texts"],
  ["ocr.lang", "languages"],
  ["busy.behaviour", "behaviour"],
]);
const TABLES = new Set([...KEYS.keys()].filter((key) => key.includes(".")).map((key) => key.split(".")[0]));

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

  const values = new Map<string, unknown>();
  const collect = (table: Record<string, unknown>, prefix: string): void => {
    for (const [name, value] of Object.entries(table)) {
      const key = prefix + name.toLowerCase().replaceAll("-", "_");
      const kind = KEYS.get(key);
      if (TABLES.has(key)) {
        if (!isTable(value)) throw refuse(lineOf(text, key), `${key} must be a table`, `Write it as [${key}].`);
        collect(value, `${key}.`);
      } else if (kind === undefined) {
        const guess = didYouMean(key, [...KEYS.keys(), ...TABLES]) || `The keys are ${[...KEYS.keys()].join(", ")}.`;
        throw refuse(lineOf(text, key), `there is no key ${quote(key)}`, guess);
      } else if (values.has(key)) throw refuse(lineOf(text, key), `${key} is set twice`, "Keep one.");
      else if (!KINDS[kind].fits(value)) {
        throw refuse(lineOf(text, key), `${key} must be ${KINDS[kind].expected}`, "Mend it.");
      } else values.set(key, value);
    }
  };
  collect(document, "");

  const texts = (key: string): string[] | undefined => values.get(key) as string[] | undefined;
  const names = (key: string): string[] | undefined => texts(key)?.map((name) => name.trim().toLowerCase());
  const each = <Item>(key: string, read: (item: string) => Item | Promise<Item>): Promise<Item[]> =>
    Promise.all((texts(key) ?? []).map(async (item) => {
      try {
        return await read(item);
      } catch (error) {
        throw isDeskError(error) ? refuse(lineOf(text, key, item), error.message, error.hint) : error;
      }
    }));
  return {
    path,
    guards: {
      allCallers: values.get("guards.all_callers") === true,
      yieldMs: values.get("guards.yield_ms") as number | undefined,
      confirmKeys: await each("guards.confirm_keys", parseCombo),
    },
    forbidden: {
      defaults: values.get("forbidden.defaults") !== false,
      windows: await each("forbidden.windows", async (source) => {
        const regex = await compileRegex(source.replace(/^\/(.+)\/i?$/s, "$1"));
        // "Bank (work)" is also meant as it stands, though as an expression it would not match that title.
        return {
          source,
          matches: (title: string) => regex.test(title) || regex.test(fold(title)) || holdsFolded(title, source),
        };
      }),
      apps: names("forbidden.apps") ?? [],
    },
    allow: { apps: names("allow.apps"), launch: names("allow.launch") },
    sensitive: { words: texts("sensitive.words") ?? [], checkoutTitles: texts("sensitive.checkout_titles") ?? [] },
    ocr: { lang: values.get("ocr.lang") as string | undefined ?? DEFAULT_CONFIG.ocr.lang },
    busy: {
      behaviour: BUSY_BEHAVIOURS.find((each) => each === String(values.get("busy.behaviour")).toLowerCase()) ??
        DEFAULT_CONFIG.busy.behaviour,
    },
  };
}

export async function readConfig(path: string): Promise<Config> {
  return parseConfig(decodeText(await readUserFile(path, MAX_BYTES), path), path);
}
