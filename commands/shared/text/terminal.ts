// What is particular to reading a terminal: its rows, and the echo of what was typed.
import { editDistance } from "../../../backends/text.ts";
import { squeezed } from "./match.ts";
import type { Passage } from "./passages.ts";

/** Of a command's end, by which its echo is known. */
const COMPARED_CHARACTERS = 60;
const MISREAD_SHARE = 0.25;
const PROMPT = /[$#%>❯➜»:]$/;

/** OCR reads a row as several lines where it has wide gaps. */
export function inRows(lines: Passage[]): Passage[] {
  const rows: Passage[] = [];
  for (const line of lines) {
    const [last, { box, element }] = [rows.at(-1), line];
    const isBeside = !element && box && last?.box && box.x > last.box.x &&
      Math.abs(box.y - last.box.y) < box.height / 2;
    if (isBeside) rows[rows.length - 1] = { ...last!, text: `${last!.text} ${line.text}` };
    else rows.push(line);
  }
  return rows;
}

/** The index of the last row on which the typed line ends. It may have wrapped, and OCR may have misread it. */
export function echoIn(rows: string[], typed: string, isExact: boolean): number {
  const whole = squeezed(typed);
  const tail = whole.slice(-COMPARED_CHARACTERS);
  let text = "";
  const echoes = rows.flatMap((row, index) => {
    text = (text + squeezed(row)).slice(-whole.length - 1);
    const isEcho = isExact
      ? text.endsWith(tail)
      : editDistance(text.slice(-tail.length), tail) <= MISREAD_SHARE * tail.length;
    return isEcho && row.trim() !== "" ? [{ index, isPrompted: PROMPT.test(text.slice(0, -whole.length)) }] : [];
  });
  // Output may end in the same letters as the command.
  return (echoes.findLast(({ isPrompted }) => isPrompted) ?? echoes.at(-1))?.index ?? -1;
}
