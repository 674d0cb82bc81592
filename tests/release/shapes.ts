// The shape of a JSON value: a line such as `windows[].id: string` for each field.
import { assertEquals } from "@std/assert";

export function shapeOf(value: unknown, path = ""): string[] {
  const type = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
  const parts = Array.isArray(value)
    ? value.flatMap((item) => shapeOf(item, `${path}[]`))
    : Object.entries(type === "object" ? value as object : {})
      .flatMap(([key, field]) => shapeOf(field, path ? `${path}.${key}` : key));
  return [...new Set([...path ? [`${path}: ${type}`] : [], ...parts])];
}

/** Each released field is there, in its type. One that was null may have any. */
export function assertHasShape(value: unknown, released: string[], what: string) {
  const shape = shapeOf(value);
  const isKept = (field: string) => shape.some((each) => each.startsWith(field.replace(/: null$/, ": ")));
  assertEquals(released.filter((field) => !isKept(field)), [], `${what} has lost fields`);
}
