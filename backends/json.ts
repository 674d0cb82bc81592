import type * as z from "zod/mini";
import { orNothing } from "./errors.ts";

/** Undefined for text that is torn or does not fit. Fields that the schema does not know are kept, in their order. */
export function fromJson<Value>(text: string, schema: z.ZodMiniType<Value, Value>): Value | undefined {
  const value = orNothing((): Value => JSON.parse(text));
  return schema.safeParse(value).success ? value : undefined;
}

/** Passes over each line that is torn or does not fit. */
export function fromJsonLines<Value>(text: string, schema: z.ZodMiniType<Value, Value>): Value[] {
  return text.split("\n").flatMap((line) => line && fromJson(line, schema) || []);
}
