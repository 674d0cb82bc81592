// Text as X11 properties hold it, with no I/O.
import { orNothing } from "../../errors.ts";
import { decodeLatin1 } from "./wire.ts";

/** STRING is Latin-1 by the book, but many programs put UTF-8 there, and Latin-1 is hardly ever valid as UTF-8. */
export function decodeString(bytes: Uint8Array): string {
  return orNothing(() => new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes)) ??
    decodeLatin1(bytes);
}

export function decodeUtf8(bytes: Uint8Array): string {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
}

/** The sets for the upper half, by the last byte of their escape sequence. */
const ISO_8859_PARTS: Record<string, number> = Object.fromEntries(
  [..."ABCDLGFHMVTY_bf"].map((final, index) => [final, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 14, 15, 16][index]]),
);
const TWO_BYTE_SETS: Record<string, string> = { A: "gbk", B: "euc-jp", C: "euc-kr" };

type Decode = (run: string) => string;

function through(encoding: string | undefined, toBytes = (code: number): number[] => [code]): Decode {
  return (run) => {
    const bytes = Uint8Array.from([...run].flatMap((unit) => toBytes(unit.charCodeAt(0))));
    return orNothing(() => new TextDecoder(encoding ?? "unknown").decode(bytes)) ?? "\ufffd";
  };
}

const asItIs: Decode = (run) => run;

function decoderFor(intermediate: string, final: string): Decode {
  if (intermediate.startsWith("$")) return through(TWO_BYTE_SETS[final], (code) => [code | 0x80]);
  if (intermediate === "-") return through(ISO_8859_PARTS[final] ? `iso-8859-${ISO_8859_PARTS[final]}` : undefined);
  return final === "I" ? through("euc-jp", (code) => [0x8e, code | 0x80]) : asItIs;
}

const TOKEN =
  // deno-lint-ignore no-control-regex
  /\x1b%G(?<utf8>.*?)(?:\x1b%@|$)|\x1b%\/[0-4](?<size>..)|\x1b(?<intermediate>[ -/]*)(?<final>.?)|\x9b[ -?]*.?|(?<lower>[!-~]+)|(?<upper>[\xa0-\xff]+)|(?<plain>.)/sy;

/** COMPOUND_TEXT: ISO 2022, which Xlib programs use for a title outside Latin-1. An unknown set comes out as U+FFFD. */
export function decodeCompoundText(bytes: Uint8Array): string {
  const source = decodeLatin1(bytes);
  const token = new RegExp(TOKEN);
  const halves = { lower: asItIs, upper: asItIs };
  let text = "";
  for (let match; (match = token.exec(source));) {
    const { utf8, size, intermediate, final, lower, upper, plain } = match.groups as Partial<Record<string, string>>;
    if (utf8) text += through("utf-8")(utf8);
    else if (lower) text += halves.lower(lower);
    else if (upper) text += halves.upper(upper);
    else if (plain) text += plain;
    else if (size) {
      // A segment that names its own encoding, such as "koi8-r" or "big5-0".
      const end = token.lastIndex + ((size.charCodeAt(0) & 0x7f) << 7 | size.charCodeAt(1) & 0x7f);
      const [name, ...run] = source.slice(token.lastIndex, end).split("\x02");
      text += through(name.replace(/^microsoft-|-0$/gi, ""))(run.join("\x02"));
      token.lastIndex = end;
    } else if (intermediate && final && /^\$?[()-]$/.test(intermediate)) {
      halves[intermediate.endsWith("(") ? "lower" : "upper"] = decoderFor(intermediate, final);
    }
  }
  return text;
}
