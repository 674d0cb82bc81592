// Gets the words out of lines of ink. What is doubtful is drawn and read again in other styles, and the readings vote.
import type { Columns, Ink } from "./ink.ts";
import { drawPage, type Style } from "./page.ts";
import type { Tesseract } from "./tesseract.ts";
import { type PlacedWord as Word, placeWords } from "./words.ts";

const FIRST: Style = { ascent: 26, stretch: 1, weight: 1.6, blur: 1.3 };
const OTHERS: Style[] = [
  { ascent: 24, stretch: 1.25, weight: 1.2, blur: 1 },
  { ascent: 29, stretch: 1.1, weight: 2, blur: 1.5 },
];
/** Tesseract's confidence from which one reading is enough. */
const TRUSTED = 80;
const MAX_LABEL_WORDS = 3;

/** A word that Tesseract is confident of, or that most readings agree on, is sure. */
export interface VotedWord extends Columns {
  text: string;
  sure: boolean;
}

function textOf(words: Word[]): string {
  return words.map((word) => word.text).join(" ");
}

function leastConfidence(words: Word[]): number {
  return words.length === 0 ? 0 : Math.min(...words.map((word) => word.confidence));
}

function meanConfidence(words: Word[]): number {
  const letters = words.reduce((sum, word) => sum + word.text.length, 0);
  return words.reduce((sum, word) => sum + word.confidence * word.text.length / letters, 0);
}

/** An icon is read as a letter or two, with little confidence. */
function isIconSized(ink: Ink): boolean {
  return ink.width < 1.9 * ink.height;
}

function isDoubtful(ink: Ink, first: Word[]): boolean {
  const confidence = leastConfidence(first);
  return confidence < TRUSTED && meanConfidence(first) >= (isIconSized(ink) ? 55 : 0);
}

function coverAlike(a: Word, b: Word): boolean {
  const shared = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  return shared > 0.75 * Math.max(a.right - a.left, b.right - b.left);
}

function best<Item>(items: Item[], score: (item: Item) => number): Item {
  return items.reduce((leader, item) => score(item) > score(leader) ? item : leader);
}

/** One text from several readings of a line. */
export function vote(readings: Word[][]): VotedWord[] {
  const agreeing = (reading: Word[]) => readings.filter((other) => textOf(other) === textOf(reading)).length;
  const base = best(readings, (reading) => meanConfidence(reading) + 20 * agreeing(reading));
  return base.map((word) => {
    const rivals = readings.flat().filter((other) => other === word || coverAlike(word, other));
    const backers = ({ text }: Word) => rivals.filter((rival) => rival.text === text);
    const winner = best(rivals, (rival) => backers(rival).reduce((sum, { confidence }) => sum + confidence + 20, 0));
    const confidence = Math.max(...backers(winner).map((backer) => backer.confidence));
    const sure = confidence >= TRUSTED || backers(winner).length > Math.max(1, readings.length / 2);
    return { text: winner.text, left: word.left, right: word.right, sure };
  });
}

/** What Tesseract makes of icons, borders and pictures. */
function isNoise(ink: Ink, words: VotedWord[], confidence: number): boolean {
  const text = words.map((word) => word.text).join("");
  if (!/[\p{L}\p{N}]/u.test(text)) return confidence < TRUSTED || !/^[-+=%$€£*/<>?#&@]+$/.test(text);
  // A scroll bar, a caret or a divider.
  if (/^[Iil]$/.test(text)) return true;
  if (isIconSized(ink)) return confidence < (text.length > 1 && words[0].sure ? 70 : TRUSTED);
  return confidence < (text.length < 5 ? 65 : 45) && !words.some((word) => word.sure && word.text.length > 2);
}

/** Some columns of a line, and what they have been read as so far. */
interface Stretch extends Columns {
  ink: Ink;
  readings: Word[][];
}

/** A label stays whole. A long line is parted into its doubtful and its trusted words, to read less of it again. */
function stretchesOf(line: Stretch): Stretch[] {
  const [words] = line.readings;
  if (words.length <= MAX_LABEL_WORDS) return [line];
  const isTrusted = (index: number) => words[index].confidence >= TRUSTED;
  const starts = [...words.keys()].filter((index) => index === 0 || isTrusted(index) !== isTrusted(index - 1));
  return starts.map((start, index) => {
    const some = words.slice(start, starts[index + 1]);
    return { ink: line.ink, left: some[0].left, right: some[some.length - 1].right, readings: [some] };
  });
}

/** The words of each line; none for what turns out not to be text. */
export async function readInk(inks: Ink[], tesseract: Tesseract): Promise<VotedWord[][]> {
  const read = async (stretches: Stretch[], styles: Style[]) => {
    const pages = stretches.flatMap((stretch) => styles.map((style) => drawPage(stretch.ink, stretch, style)));
    (await tesseract.recognise(pages)).forEach((words, index) => {
      const stretch = stretches[Math.floor(index / styles.length)];
      stretch.readings.push(placeWords(words, stretch.ink, stretch));
    });
  };
  const lines = inks.map((ink): Stretch => ({ ink, left: 0, right: ink.width, readings: [] }));
  await read(lines, [FIRST]);
  const parted = lines.map(stretchesOf);
  await read(parted.flat().filter(({ ink, readings }) => isDoubtful(ink, readings[0])), OTHERS);
  return parted.map((stretches, index) => {
    const words = stretches.flatMap(({ readings }) => vote(readings));
    return isNoise(inks[index], words, Math.max(...lines[index].readings.map(meanConfidence))) ? [] : words;
  });
}
