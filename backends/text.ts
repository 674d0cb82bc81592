// Controls, line separators and the marks that reorder text: each could forge a line or a terminal sequence.
// deno-lint-ignore no-control-regex
const UNSAFE = /[\u0000-\u001f\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;
const SHORT_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** Text from a screen or a user, made safe to print on one line. */
export function oneLine(text: string): string {
  return text.replace(
    UNSAFE,
    (unit) => SHORT_ESCAPES[unit] ?? `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** At most `limit` characters, never cutting a surrogate pair. */
export function shorten(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const characters = [...text.slice(0, 2 * limit + 2)];
  return characters.length <= limit ? text : `${characters.slice(0, limit).join("")}…`;
}

/** Text from a screen or a user in double quotes that it cannot close. */
export function quote(text: string, limit = 200): string {
  return `"${oneLine(shorten(text, limit).replace(/["\\]/g, "\\$&"))}"`;
}

/** One word for a POSIX shell. */
export function shellQuote(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function foldUntrimmed(text: string): string {
  // NFKD also spells … as three dots, and makes a no-break space plain.
  return text.normalize("NFKD").toLowerCase().replace(/[\s\ufffc]/g, " ").replace(/[\u0300-\u036f\p{Cf}]/gu, "")
    .replace(/[‘’‚‛ʼ]/g, "'").replace(/[“”„‟]/g, '"').replace(/[‐-―−]/g, "-").replaceAll("∶", ":")
    .replaceAll("ı", "i").replaceAll("ς", "σ").replaceAll("ß", "ss").replace(/ +/g, " ");
}

/**
 * The form in which all names are compared: lower case, with a keyboard's quotes and dashes, and without diacritics,
 * invisible marks or spare spacing. The Turkish ı and İ are both i, and ß is ss, as in capitals and in Switzerland.
 */
export function fold(text: string): string {
  return foldUntrimmed(text).trim();
}

/** Whether `part` is in the text once both are folded. A space at its edge counts, so "Tab 1 " is not in "Tab 12". */
export function holdsFolded(text: string, part: string): boolean {
  // Composed again, or 하 would be found in 한.
  const wanted = foldUntrimmed(part).normalize();
  return wanted === "" ? text.includes(part) : foldUntrimmed(text).normalize().includes(wanted);
}

export function countCharacters(text: string): number {
  let count = 0;
  for (const _ of text) count++;
  return count;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Edits between two words, where swapping two neighbours is one edit: the commonest slip at a keyboard. */
export function editDistance(a: string, b: string): number {
  let older: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) row[j] = Math.min(row[j], older[j - 2] + 1);
    }
    [older, last] = [last, row];
  }
  return last[b.length];
}

/** The candidates that a mistyped word may have meant, nearest first. */
export function nearest(word: string, candidates: Iterable<string>, limit = 3): string[] {
  const wanted = fold(word).slice(0, 80);
  const allowed = Math.max(1, Math.floor(wanted.length / 3));
  return [...new Set(candidates)]
    .map((candidate) => {
      const folded = fold(candidate).slice(0, 80);
      const isPart = wanted.length > 2 && folded.includes(wanted);
      return { candidate, distance: Math.min(editDistance(wanted, folded), isPart ? allowed : Infinity) };
    })
    .filter(({ distance }) => distance <= allowed)
    .sort((a, b) => a.distance - b.distance)
    .slice(0, limit)
    .map(({ candidate }) => candidate);
}

/** "Did you mean X?", or "" when nothing is near. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  const [best] = nearest(word, candidates, 1);
  return best === undefined ? "" : `Did you mean ${best}?`;
}
