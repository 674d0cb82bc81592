import { DeskError } from "../errors.ts";
import { quote } from "../text.ts";

/** A quoted part, an escaped character, a plain run, spacing, or one character of any other kind. */
const TOKEN = /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(\r\n|.)|([^\s'"\\;&|<>()`]+)|([^\S\n]+)|(.)/gs;

type Piece = { word: string } | { operator: string };

function piecesOf(line: string): Piece[] {
  const pieces: Piece[] = [];
  let open: { word: string } | undefined;
  for (const [, single, double, escaped, plain, _space, operator] of line.matchAll(TOKEN)) {
    const part = single ?? double?.replace(/\\(["\\$`])/g, "$1") ?? escaped ?? plain;
    if (part === undefined) {
      open = undefined;
      if (operator !== undefined) pieces.push({ operator });
    } else if (!escaped?.endsWith("\n")) {
      if (!open) pieces.push(open = { word: "" });
      open.word += part;
    }
  }
  return pieces;
}

/**
 * The words of a command line, quoted as for a shell. Nothing is expanded. Signs such as `&` are text inside a word, as
 * in a web address; standing alone they show that a shell was expected, and are refused.
 */
export function splitWords(line: string): string[] {
  const words: string[] = [];
  for (const [raw] of line.matchAll(/(?:'[^']*'|"(?:[^"\\]|\\.)*"|\\\r\n|\\.|\S)+/gs)) {
    if (/^([;&|]+|\d?[<>].*)$/s.test(raw)) {
      throw new DeskError("usage", `The command has ${quote(raw)}, but it does not run in a shell`, {
        hint: "Give one program with its arguments, or use sh -c '...'.",
      });
    }
    const word = piecesOf(raw).map((piece) => "word" in piece ? piece.word : literal(piece.operator));
    if (word.length > 0) words.push(word.join(""));
  }
  return words;
}

function literal(operator: string): string {
  if (!`'"\\`.includes(operator)) return operator;
  throw new DeskError("usage", `The command has a ${operator} that is not closed`, {
    hint: "Close it, or put a backslash before it.",
  });
}

/** The simple commands of a shell script, as well as they can be told without running it. */
export function commandsIn(script: string): string[][] {
  const commands: string[][] = [[]];
  for (const piece of piecesOf(script.replace(/^\s*#.*$/gm, ""))) {
    if ("word" in piece) commands.at(-1)?.push(piece.word);
    else commands.push([]);
  }
  return commands.filter((words) => words.length > 0);
}
