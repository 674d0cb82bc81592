/** One word for fish, which reads a backslash as an escape also within single quotes. */
export function fishQuote(word: string): string {
  return `'${word.replace(/['\\]/g, "\\$&")}'`;
}
