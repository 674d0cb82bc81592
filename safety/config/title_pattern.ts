// A `[forbidden] windows` entry, read in each way that its writer may have meant it.
import { compileRegex } from "../../backends/pattern.ts";
import { fold, holdsFolded } from "../../backends/text.ts";

/** An escape, a class or a group's flags, whose letters are no text; or a run of what may be. */
const PIECE = /(\\[pP]\{[^}]*\}|\\x\{[^}]*\}|\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\(\?[^:)<]*)|([^\0-\x7f]+)/gs;

/** The engine's own know only the letters of ASCII. */
const IN_ANY_SCRIPT: Record<string, string> = { "\\b": "(?:^|$|[^\\pL\\pN_])", "\\w": "[\\pL\\pN_]" };

/** With its words as `fold` leaves a title's. Letter case and plain spaces are dealt with already. */
function folded(expression: string): string {
  return expression.replace(
    PIECE,
    (whole, _kept, text?: string) =>
      text === undefined ? whole : fold(`.${text}.`).slice(1, -1).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"),
  );
}

/** Throws where it is no regular expression. */
export async function titleMatcher(source: string): Promise<(title: string) => boolean> {
  const unslashed = (text: string): string => text.replace(/^\/(.+)\/i?$/s, "$1");
  const written = await compileRegex(unslashed(source));
  // As a selector has it on the command line. In TOML's double quotes, \b is a backspace.
  const meant = source.replace(/^\s*(title|class):(?=.*\S)/i, "").replaceAll("\b", "\\b");
  const plain = await compileRegex(folded(unslashed(meant))).catch(() => written);
  const widened = folded(unslashed(meant)).replace(PIECE, (whole) => IN_ANY_SCRIPT[whole] ?? whole);
  const inAnyScript = await compileRegex(widened).catch(() => written);
  return (title) => {
    const same = fold(title);
    // A space at a pattern's edge also stands for the title's. "Bank (work)" is also meant as it stands.
    return written.test(title) || written.test(same) || plain.test(same) || inAnyScript.test(same) ||
      /^\s|\s$/.test(meant) && plain.test(` ${same} `) ||
      holdsFolded(title, source) || holdsFolded(` ${title} `, meant);
  };
}

/** Why no title can match it, if that can be told. */
export function whyNeverMatching(source: string): string | undefined {
  if (/[^\P{Cc}\b\t]/u.test(source)) return "it has a control character, which a backslash in double quotes makes";
  const outside = source.replace(PIECE, (whole, kept) => kept ? "x" : whole);
  return /\w\^|\$\w/.test(outside) && /[\\|*+?]/.test(source) ? "it has text before a ^ or after a $" : undefined;
}
