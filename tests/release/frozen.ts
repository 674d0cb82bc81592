// What the released build did, as kept in frozen/. Those files are never edited to make a test pass.
import { assert } from "@std/assert";

/** A JSON value on each line. */
export function frozen(name: string) {
  const text = Deno.readTextFileSync(new URL(`frozen/${name}.jsonl`, import.meta.url));
  const rows = text.split("\n").filter(Boolean).map((line) => JSON.parse(line));
  assert(rows.length > 0, `${name} is empty`);
  return rows;
}

/** All the released words, in their order. More may come between them, as when a list of choices grows. */
export function assertStillSays(said: string | undefined, released: string) {
  const wordsOf = (text: string) => text.split(/[,.]*(?:\s+|$)|\|/).filter(Boolean);
  const words = wordsOf(said ?? "");
  let at = 0;
  const isKept = wordsOf(released).every((word) => (at = words.indexOf(word, at) + 1) > 0);
  assert(isKept, `it says ${JSON.stringify(said)}, and was released saying ${JSON.stringify(released)}`);
}

/** Checks every row, `jobs` at a time, and fails once with all that are wrong. */
export async function checkAll<Row>(rows: Row[], label: (row: Row) => string, check: (row: Row) => unknown, jobs = 3) {
  const failures: string[] = [];
  const left = rows.values();
  await Promise.all(Array.from({ length: jobs }, async () => {
    for (const row of left) {
      await Promise.try(check, row).catch((error) => failures.push(`${label(row)}: ${error.message}`));
    }
  }));
  assert(
    failures.length === 0,
    `${failures.length} of ${rows.length} differ from the release:\n${failures.join("\n")}`,
  );
}
