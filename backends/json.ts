import type * as z from "zod/mini";

/** Undefined for text that is torn or does not fit. Fields that the schema does not know are kept, in their order. */
export function fromJson<Value>(text: string, schema: z.ZodMiniType<Value, Value>): Value | undefined {
  try {
    const value: Value = JSON.parse(text);
    if (schema.safeParse(value).success) return value;
  } catch { /* It is not JSON. */ }
}

/** Passes over each line that is torn or does not fit. */
export function fromJsonLines<Value>(text: string, schema: z.ZodMiniType<Value, Value>): Value[] {
  return text.split("\n").flatMap((line) => line && fromJson(line, schema) || []);
}
