// Cells in SYLK, which Calc pastes as they are: with no dialog, no completion and no correction.
import type { Offer } from "../../../backends/types.ts";

const TYPE = 'application/x-openoffice-sylk;windows_formatname="Sylk"';
const DAY_MS = 86_400_000;
const DAY_ZERO = Date.UTC(1899, 11, 30);
/** A double keeps no more, so a longer row of digits is a code. */
const MOST_DIGITS = 15;

/** What it means depends on the sheet's language and settings, so only typing it can tell. */
export function needsTyping(text: string): boolean {
  return !numberOf(text) && !/^(0\d+|\d{16,})$/.test(text) &&
    /^([-+($€£¥]*\s*\d[\d.,]*\s*[)€%]?|\d{1,4}([/.-])\d{1,2}(\2\d{1,4})?|true|false)$/i.test(text);
}

/** With the format that shows it as it was given. */
export function numberOf(text: string): { value: number; format?: string } | undefined {
  const isPlain = /^-?(0|[1-9]\d*)(\.\d+)?$/.test(text) && (text.includes(".") || text.length <= MOST_DIGITS);
  if (isPlain || text !== "" && String(Number(text)) === text && /\de/.test(text)) return { value: Number(text) };
  const share = text.match(/^(-?\d+(\.\d+)?)%$/);
  if (share) return { value: Number(`${share[1]}e-2`), format: `0${share[2]?.replace(/\d/g, "0") ?? ""}%` };
  const moment = Date.parse(/^\d\d:/.test(text) ? `1899-12-30T${text}Z` : text);
  const format = /^\d{4}-\d\d-\d\d$/.test(text)
    ? "YYYY-MM-DD"
    : /^\d\d:\d\d(:\d\d)?$/.test(text) && "HH:MM:SS".slice(0, text.length);
  const isReal = format && !Number.isNaN(moment) && new Date(moment).toISOString().includes(text);
  return isReal ? { value: (moment - DAY_ZERO) / DAY_MS, format } : undefined;
}

function escaped(text: string): string {
  return text.replaceAll(";", ";;").replaceAll("\n", "\x1b :");
}

function contentOf(text: string): string {
  // This format has the semicolon between arguments, whatever the sheet's language has.
  if (/^=./s.test(text)) {
    return `K0;E${escaped(text.slice(1).replace(/("[^"]*"|'[^']*')|,/g, (_, kept) => kept ?? ";"))}`;
  }
  const number = numberOf(text);
  return number ? `K${number.value}` : `K"${escaped(text.replace(/^'/, ""))}"`;
}

export function asSylk(rows: string[][]): Offer {
  const formats = [...new Set(rows.flat().flatMap((text) => numberOf(text)?.format ?? []))];
  const records = rows.flatMap((row, y) =>
    row.flatMap((text, x) => {
      const [at, format] = [`X${x + 1};Y${y + 1}`, numberOf(text)?.format];
      return [
        `C;${at}${text === "" ? "" : `;${contentOf(text)}`}`,
        ...format ? [`F;P${formats.indexOf(format)};${at}`] : [],
      ];
    })
  );
  const lines = ["ID;PCALCOOO32", ...formats.map((format) => `P;P${format}`), ...records, "E", ""];
  return { type: TYPE, bytes: new TextEncoder().encode(lines.join("\r\n")) };
}
