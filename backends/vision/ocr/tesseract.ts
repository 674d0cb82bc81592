import { DeskError } from "../../errors.ts";
import { installHint, requireProgram } from "../../os/packages.ts";
import { runProgram } from "../../os/programs.ts";
import { oneLine, quote } from "../../text.ts";
import type { Page } from "./page.ts";
import { encodeTiff } from "./tiff.ts";

export interface Word {
  text: string;
  /** Its first column in the line's ink. Where Tesseract says that a word ends is often the end of the line. */
  left: number;
  /** From 0 to 100. */
  confidence: number;
}

/** Fewer columns of pages than this are read sooner than another process starts. */
const COLUMNS_PER_PROCESS = 2500;
const MAX_PROCESSES = 8;
const LIMIT_MS = 120_000;

export function requireTesseract(): string {
  return requireProgram("tesseract", "OCR");
}

/** The languages that Tesseract has here, such as `eng` and `tur`. */
export async function installedLanguages(signal: AbortSignal): Promise<string[]> {
  const { text } = await runProgram(requireTesseract(), ["--list-langs"], { signal });
  return text.split("\n").slice(1).filter((name) => name !== "" && name !== "osd");
}

/** Languages as people write them (`eng+tur`, `ENG, tur`) in Tesseract's spelling. */
export function parseLanguages(given: string): string {
  const names = given.split(/[+,\s]+/).filter(Boolean).map((name) => name.includes("/") ? name : name.toLowerCase());
  if (names.length > 0 && names.every((name) => /^(script\/)?[a-z]{3}\w*$/i.test(name))) {
    // Tesseract keeps the first language's reading if it is plausible, and "Sifre" is plausible English for "Şifre".
    return [...new Set(names)].sort((a, b) => Number(a === "eng") - Number(b === "eng")).join("+");
  }
  throw new DeskError("usage", `${quote(given)} is not a list of OCR languages`, {
    hint: "Use Tesseract's three-letter names, such as eng, tur or eng+tur.",
  });
}

function parseTsv(tsv: string, pages: Page[]): Word[][] {
  const lines = pages.map((): Word[] => []);
  for (const row of tsv.split("\n")) {
    const [level, number, , , , , left, , , , confidence, text] = row.split("\t");
    if (level !== "5" || !text?.trim()) continue;
    const page = pages[Number(number) - 1];
    lines[Number(number) - 1].push({
      text: text.trim(),
      left: (Number(left) - page.left) / page.scale,
      confidence: Math.round(Number(confidence)),
    });
  }
  return lines;
}

async function run(program: string, pages: Promise<Page[]>, languages: string, signal: AbortSignal): Promise<Word[][]> {
  // Mode 13 takes each page as one line as it is, so what a line reads as never depends on its neighbours.
  const args = ["stdin", "stdout", "-l", languages, "--psm", "13", "--dpi", "300"];
  const settings = ["tessedit_create_tsv=1", "tessedit_do_invert=0"].flatMap((setting) => ["-c", setting]);
  const { code, text, stderr } = await runProgram(program, [...args, ...settings], {
    signal,
    limitMs: LIMIT_MS,
    input: pages.then(encodeTiff),
    // Its own threads spin against each other; separate processes do not.
    env: { ...Deno.env.toObject(), OMP_THREAD_LIMIT: "1" },
  });
  // With one language of several missing, it only warns.
  const missing = [...stderr.matchAll(/Failed loading language '(.+)'/g)].map(([, name]) => name);
  if (missing.length > 0) {
    throw new DeskError("unavailable", `OCR needs Tesseract's data for ${missing.join(", ")}, which is not installed`, {
      hint: installHint(missing.map((name) => `tesseract:${name}`)),
    });
  }
  if (code !== 0) {
    throw new DeskError("unavailable", `Tesseract failed (${code}): ${oneLine(stderr.trim().slice(-300))}`, {
      hint: "Run `ccdesk doctor`. OCR needs Tesseract 4.1 or later.",
    });
  }
  return parseTsv(text, await pages);
}

/** Tesseract for one picture. Disposal ends any process that is left. */
export class Tesseract implements Disposable {
  readonly #ended = new AbortController();
  #waiting: ((pages: Page[]) => Promise<Word[][]>) | undefined;

  constructor(
    private readonly program: string,
    private readonly languages: string,
    private readonly signal: AbortSignal,
  ) {}

  #start(): (pages: Page[]) => Promise<Word[][]> {
    const { promise, resolve } = Promise.withResolvers<Page[]>();
    const words = run(this.program, promise, this.languages, AbortSignal.any([this.signal, this.#ended.signal]));
    // A process that is never given pages fails unheard.
    words.catch(() => {});
    return (pages) => (resolve(pages), words);
  }

  /** It takes longer to load a language than to read a label, and can do so before there are any pages. */
  warmUp(): void {
    this.#waiting ??= this.#start();
  }

  /** The words on each page. The work is shared between the processor's cores. */
  async recognise(pages: Page[]): Promise<Word[][]> {
    const columns = pages.reduce((sum, page) => sum + page.width, 0);
    const count = Math.min(navigator.hardwareConcurrency, MAX_PROCESSES, Math.ceil(columns / COLUMNS_PER_PROCESS));
    let done = 0;
    const shares = Map.groupBy(pages, (page) => Math.floor(((done += page.width) - page.width / 2) * count / columns));
    const results = [...shares.values()].map((share) => {
      const read = this.#waiting ?? this.#start();
      this.#waiting = undefined;
      return read(share);
    });
    return (await Promise.all(results)).flat();
  }

  [Symbol.dispose](): void {
    this.#ended.abort();
  }
}
