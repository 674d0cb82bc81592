// The kinds of argument. Each also takes its value as text, as flags and flows give it. They are not zod schemas: the
// MCP SDK shares zod's core, which made it 175 KB that every command line had to load, for checks of one line each.
import type { Box } from "../../backends/geometry.ts";

export interface ArgInfo {
  /** The JSON type that it has in a tool's schema. */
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
  /** Undefined for what is not as expected. */
  parse(given: unknown): { value: Value } | undefined;
}

export function infoOf(argument: Arg<unknown>): ArgInfo {
  return argument.info;
}

/** A kind of its own. `read` gives undefined for a value that is not what `expected` describes. */
export function custom<Value>(
  info: Omit<ArgInfo, "required">,
  expected: string,
  read: (given: unknown) => Value | undefined,
): Arg<Value> {
  const parse = (given: unknown): { value: Value } | undefined => {
    const value = read(given);
    return value === undefined ? undefined : { value };
  };
  return { info: { ...info, required: true }, expected, parse };
}

export function optional<Value>(inner: Arg<Value>): Arg<Value | undefined> {
  return {
    ...inner,
    info: { ...inner.info, required: false },
    parse: (given) => given === undefined ? { value: undefined } : inner.parse(given),
  };
}

/** `byDefault` is written as a user would write it, such as "5s". */
export function withDefault<Value>(inner: Arg<Value>, byDefault: unknown): Arg<Value> {
  return {
    ...inner,
    info: { ...inner.info, required: false, default: byDefault },
    parse: (given) => inner.parse(given ?? byDefault),
  };
}

/** Models send 42 for "42". */
function asText(given: unknown): string | undefined {
  return typeof given === "string" ? given : typeof given === "number" ? String(given) : undefined;
}

function asNumber(given: unknown): number | undefined {
  if (typeof given === "number") return Number.isFinite(given) ? given : undefined;
  return typeof given === "string" && /^\s*[-+]?(\d+\.?\d*|\.\d+)\s*$/.test(given) ? Number(given) : undefined;
}

export function text(description: string, placeholder = "TEXT", more: Pick<ArgInfo, "isPrivate"> = {}): Arg<string> {
  return custom({ type: "string", description, placeholder, ...more }, "text", asText);
}

export function path(description: string, placeholder = "FILE"): Arg<string> {
  return custom(
    { type: "string", description, placeholder, isPath: true },
    "a path",
    (given) => asText(given) || undefined,
  );
}

/** A screen's or an agent's name, which goes into file names. */
export function name(description: string): Arg<string> {
  const info = { type: "string", description, placeholder: "NAME" } as const;
  return custom(info, "1 to 32 of A-Z, a-z, 0-9, _ and -", (given) => asText(given)?.match(/^[\w-]{1,32}$/)?.[0]);
}

const TRUTH = new Map([["true", true], ["yes", true], ["1", true], ["false", false], ["no", false], ["0", false]]);

function asTruth(given: unknown): boolean | undefined {
  return TRUTH.get(String(given).toLowerCase());
}

/** A switch. `--no-NAME` turns one off. */
export function flag(description: string, byDefault = false): Arg<boolean> {
  const info = { type: "boolean", description, placeholder: "" } as const;
  return withDefault(custom(info, "true or false", asTruth), byDefault);
}

/** A switch that can also be left unsaid. */
export function toggle(description: string): Arg<boolean | undefined> {
  return optional(custom({ type: "boolean", description, placeholder: "" }, "true or false", asTruth));
}

export interface Range {
  min: number;
  max: number;
}

function numeric(type: "integer" | "number", description: string, { min, max }: Range): Arg<number> {
  const expected = `a ${type === "integer" ? "whole " : ""}number from ${min} to ${max}`;
  return custom({ type, description, placeholder: "N" }, expected, (given) => {
    const value = asNumber(given);
    const fits = value !== undefined && value >= min && value <= max && (type === "number" || Number.isInteger(value));
    return fits ? value : undefined;
  });
}

export function integer(description: string, range: Range): Arg<number> {
  return numeric("integer", description, range);
}

export function number(description: string, range: Range): Arg<number> {
  return numeric("number", description, range);
}

export function choice<const Choice extends string>(description: string, choices: readonly Choice[]): Arg<Choice> {
  const info = { type: "string", description, placeholder: choices.join("|"), choices } as const;
  return custom(info, `one of ${choices.join(", ")}`, (given) => {
    return choices.find((each) => each.toLowerCase() === asText(given)?.toLowerCase());
  });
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

export function region(description: string): Arg<Box> {
  const info = { type: "string", description, placeholder: "X,Y,W,H" } as const;
  return custom(info, "x,y,width,height in whole pixels, with a width and a height above 0", (given) => {
    const parts: unknown[] = Array.isArray(given) ? given : asText(given)?.split(",") ?? [];
    const [x, y, width, height] = parts.map((part) => asNumber(part) ?? NaN);
    const fits = parts.length === 4 && [x, y, width, height].every(Number.isSafeInteger) && width > 0 && height > 0;
    return fits ? { x, y, width, height } : undefined;
  });
}

/** A flag that may be repeated, or the positionals that remain. One text counts as a list of one. */
export function list(description: string, placeholder = "TEXT"): Arg<string[]> {
  return custom({ type: "array", items: "string", description, placeholder }, "a list of texts", (given) => {
    const items = (Array.isArray(given) ? given : [given]).map(asText);
    return items.every((item) => item !== undefined) ? items : undefined;
  });
}
