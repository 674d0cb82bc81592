// The kinds of argument, as zod schemas. Each also takes its value as text, as flags and flows give it.
import * as z from "zod/mini";

export interface ArgInfo {
  type: "string" | "integer" | "number" | "boolean" | "array";
  description: string;
  /** Stands for the value in usage lines. */
  placeholder: string;
  choices?: readonly string[];
  items?: "string" | "object";
  required: boolean;
  default?: unknown;
  /** The value is a path, for shell completion. */
  isPath?: boolean;
  /** The audit log keeps only its length. */
  isPrivate?: boolean;
}

export interface Arg<Value> {
  info: ArgInfo;
  /** Completes "must be ...". */
  expected: string;
  /** Made on demand: making those of all the options that a click loads would take 4 ms. */
  schema(): z.ZodMiniType<Value>;
}

type Info = Omit<ArgInfo, "required">;
type Reader<Value> = (given: unknown) => Value | undefined;

/** `loosen` turns what people and models write into what `strict` takes, which is what a tool's schema asks for. */
function kind<Value>(info: Info, expected: string, loosen: Reader<unknown>, strict: Arg<Value>["schema"]): Arg<Value> {
  let made: z.ZodMiniType<Value>;
  return { info: { ...info, required: true }, expected, schema: () => made ??= z.pipe(z.transform(loosen), strict()) };
}

/** A kind of its own. `read` gives undefined for a value that is not what `expected` describes. */
export function custom<Value>(info: Info, expected: string, read: Reader<Value>): Arg<Value> {
  const json = { type: info.type, items: info.items && { type: info.items } };
  return kind(info, expected, read, () => z.custom<Value>((it) => it !== undefined).register(z.globalRegistry, json));
}

export function optional<Value>({ info, expected, schema }: Arg<Value>): Arg<Value | undefined> {
  return { info: { ...info, required: false }, expected, schema: () => z.optional(schema()) };
}

/** `byDefault` is written as a user would write it, such as "5s". */
export function withDefault<Value>({ info, expected, schema }: Arg<Value>, byDefault: unknown): Arg<Value> {
  const filled = (): z.ZodMiniType<Value> => z.prefault(schema(), byDefault) as z.ZodMiniType<Value>;
  return { info: { ...info, required: false, default: byDefault }, expected, schema: filled };
}

/** Models send 42 for "42". */
function asText(given: unknown): string | undefined {
  return typeof given === "string" ? given : typeof given === "number" ? String(given) : undefined;
}

function asNumber(given: unknown): number | undefined {
  if (typeof given === "number") return given;
  return typeof given === "string" && /^\s*[-+]?(\d+\.?\d*|\.\d+)\s*$/.test(given) ? Number(given) : undefined;
}

export function text(description: string, placeholder = "TEXT", more: Pick<ArgInfo, "isPrivate"> = {}): Arg<string> {
  return kind({ type: "string", description, placeholder, ...more }, "text", asText, z.string);
}

export function path(description: string, placeholder = "FILE"): Arg<string> {
  const info = { type: "string", description, placeholder, isPath: true } as const;
  return kind(info, "a path", asText, () => z.string().check(z.minLength(1)));
}

/** A screen's or an agent's name, which goes into file names. */
export function name(description: string): Arg<string> {
  const info = { type: "string", description, placeholder: "NAME" } as const;
  return kind(info, "1 to 32 of A-Z, a-z, 0-9, _ and -", asText, () => z.string().check(z.regex(/^[\w-]{1,32}$/)));
}

const TRUTH = new Map([["true", true], ["yes", true], ["1", true], ["false", false], ["no", false], ["0", false]]);
const SWITCH = kind(
  { type: "boolean", description: "", placeholder: "" },
  "true or false",
  (given) => TRUTH.get(String(given).toLowerCase()),
  z.boolean,
);

/** A switch. `--no-NAME` turns one off. */
export function flag(description: string, byDefault = false): Arg<boolean> {
  return withDefault({ ...SWITCH, info: { ...SWITCH.info, description } }, byDefault);
}

/** A switch that can also be left unsaid. */
export function toggle(description: string): Arg<boolean | undefined> {
  return optional({ ...SWITCH, info: { ...SWITCH.info, description } });
}

type Range = { min: number; max: number };

export function integer(description: string, { min, max }: Range): Arg<number> {
  const info = { type: "integer", description, placeholder: "N" } as const;
  return kind(info, `a whole number from ${min} to ${max}`, asNumber, () => z.int().check(z.gte(min), z.lte(max)));
}

export function number(description: string, { min, max }: Range): Arg<number> {
  const info = { type: "number", description, placeholder: "N" } as const;
  return kind(info, `a number from ${min} to ${max}`, asNumber, () => z.number().check(z.gte(min), z.lte(max)));
}

export function choice<const Choice extends string>(description: string, choices: readonly Choice[]): Arg<Choice> {
  const info = { type: "string", description, placeholder: choices.join("|"), choices } as const;
  const inAnyCase = (given: unknown): unknown =>
    choices.find((it) => it.toLowerCase() === asText(given)?.toLowerCase());
  return kind(info, `one of ${choices.join(", ")}`, inAnyCase, () => z.enum(choices));
}

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** Its value is in milliseconds. */
export function duration(description: string): Arg<number> {
  const info = { type: "number", description, placeholder: "DURATION" } as const;
  return custom(info, "a number of seconds, or a duration such as 500ms, 2s, 1m, 24h or 7d", (given) => {
    const match = asText(given)?.trim().toLowerCase().match(/^(\d+\.?\d*|\.\d+) ?(ms|s|m|h|d)?$/);
    return match ? Math.round(Number(match[1]) * UNIT_MS[match[2] ?? "s"]) : undefined;
  });
}

/** What a command otherwise reads from a file, such as steps. They may hold a password. */
export function objects<Value>(what: string, read: Reader<Value>): Arg<Value> {
  const description = `The ${what} as JSON, in place of a file`;
  const info = { type: "array", items: "object", description, placeholder: "JSON", isPrivate: true } as const;
  return custom(info, `a list of ${what}`, read);
}

/** A flag that may be repeated, or the positionals that remain. One text counts as a list of one. */
export function list(description: string, placeholder = "TEXT"): Arg<string[]> {
  const info = { type: "array", items: "string", description, placeholder } as const;
  return kind(info, "a list of texts", (given) => [given].flat().map(asText), () => z.array(z.string()));
}
