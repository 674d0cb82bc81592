import { DeskError, messageOf } from "./errors.ts";
import { oneLine, quote } from "./text.ts";

export type Matcher = Pick<RegExp, "test">;

/** A regular expression that ignores case and runs in linear time, so that no title can make it hang. */
export async function compileRegex(source: string): Promise<Matcher> {
  // Most patterns are plain words, and the engine takes longer to load than a click takes.
  if (!/[\\^$.*+?()[\]{}|]/.test(source)) {
    return new RegExp(source, "iu");
  }
  const { RE2JS } = await import("re2js");
  try {
    const compiled = RE2JS.compile(source, RE2JS.CASE_INSENSITIVE);
    return { test: (text) => compiled.matcher(text).find() };
  } catch (error) {
    const cause = oneLine(messageOf(error).replace(/^error parsing regexp: /, ""));
    throw new DeskError("usage", `The pattern ${quote(source)} is not a valid regular expression: ${cause}`, {
      hint: "Write .* for any text, and a backslash before a literal . * + ? ( or [. There is no look-around.",
    });
  }
}
