// Layouts name many letters by keysyms that are older than Unicode. A letter left out here is still typed, on a borrowed key.
import { keysymOfCharacter } from "../keys.ts";

/** The characters of consecutive keysyms, after the first one's number. A space stands for a gap. */
const LETTERS: [first: number, characters: string][] = [
  [0x1a1, "Ą˘Ł ĽŚ  ŠŞŤŹ ŽŻ ą˛ł ľśˇ šşťź˝žżŔ  Ă ĹĆ Č Ę Ě  ĎĐ"],
  [0x1d1, "ŃŇ  Ő  ŘŮ Ű  Ţ ŕ  ă ĺć č ę ě  ďđńň  ő  řů ű  ţ˙"],
  [0x2a1, "Ħ    Ĥ  İ ĞĴ    ħ    ĥ  ı ğĵ        ĊĈ"],
  [0x2d5, "Ġ  Ĝ    ŬŜ      ċĉ              ġ  ĝ    ŭŝ"],
  [0x3a2, "ĸŖ ĨĻ   ĒĢŦ      ŗ ĩļ   ēģŧŊ ŋĀ      Į    Ė  Ī Ņ"],
  [0x3d2, "ŌĶ     Ų   ŨŪ ā      į    ė  ī ņōķ     ų   ũū"],
  [0x6a1, "ђѓёєѕіїјљњћќґўџ№ЂЃЁЄЅІЇЈЉЊЋЌҐЎЏюабцдефгхийклмноп"],
  [0x6d1, "ярстужвьызшэщчъЮАБЦДЕФГХИЙКЛМНОПЯРСТУЖВЬЫЗШЭЩЧЪ"],
  [0x7a1, "ΆΈΉΊΪ ΌΎΫ Ώ  ΅― άέήίϊΐόύϋΰώ     ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠ"],
  [0x7d1, "ΡΣ ΤΥΦΧΨΩ       αβγδεζηθικλμνξοπρσςτυφχψω"],
  [0x13bc, "ŒœŸ"],
  [0x20ac, "€"],
];

/** Arabic, Hebrew and Thai are in Unicode's own order. */
const RANGES: [first: number, last: number, firstCodePoint: number][] = [
  [0x5c1, 0x5da, 0x621],
  [0x5e0, 0x5ea, 0x640],
  [0xce0, 0xcfa, 0x5d0],
  [0xda1, 0xdda, 0xe01],
  [0xddf, 0xded, 0xe3f],
  [0xdf0, 0xdf9, 0xe50],
];

/** The one number that ccdesk uses for what a layout's keysym stands for. */
export function canonicalKeysym(keysym: number): number {
  if (keysym < 0x100 || keysym > 0x20ff) return keysym;
  const range = RANGES.find(([first, last]) => keysym >= first && keysym <= last);
  if (range) return keysymOfCharacter(String.fromCodePoint(range[2] + keysym - range[0]));
  const [first, characters] = LETTERS.findLast(([first]) => keysym >= first) ?? [0, ""];
  const character = characters[keysym - first] ?? " ";
  return character === " " ? keysym : keysymOfCharacter(character);
}
