// Where a text's caret and selection are, as its toolkit counts.
import type { Caret } from "../types.ts";
import type { Remote } from "./application.ts";

/** The UTF-16 units that the first characters of a text take. */
export function unitsBefore(text: string, characters: number): number {
  return [...text].slice(0, characters).join("").length;
}

export async function readCaret(remote: Remote, path: string): Promise<Caret | null> {
  const [length, caret, selections, given = []] = await Promise.all([
    remote.get<number>(path, "Text", "CharacterCount"),
    remote.get<number>(path, "Text", "CaretOffset"),
    remote.ask<number>(path, "Text", "GetNSelections"),
    remote.firstSelection(path),
  ]);
  if (length === undefined || caret === undefined) return null;
  if (!selections || given.length < 2 || given[0] < 0 || given[0] === given[1]) {
    return { start: caret, end: caret, length };
  }
  const isTwice = remote.app.toolkit.convertsSelectionTwice && !given.includes(caret);
  const text = isTwice ? await remote.textUpTo(path, length) : undefined;
  const ends = text ? given.map((at) => unitsBefore(text, at)) : given;
  const [start, end] = [Math.min(...ends), Math.max(...ends)];
  // No selection takes in a break that only holds a place.
  const isAtEnd = remote.app.toolkit.doublesLastBreak && end === length - 1 &&
    (await remote.textUpTo(path, -1))?.endsWith("\n\n");
  return { start, end, length: isAtEnd ? end : length };
}

/** Where no answer can be waited for it is taken as done. The app has handled it before the next read. */
export async function moveInText(
  remote: Remote,
  path: string,
  member: string,
  signature: string,
  ...numbers: number[]
): Promise<boolean> {
  const answer = remote.request(path, "Text", member, signature, ...numbers);
  if (!remote.app.toolkit.movesInTextSilently) return await answer;
  answer.catch(() => {});
  return true;
}
