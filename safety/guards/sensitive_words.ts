// Which labels buy, grant access or delete an account, and which titles are a checkout's. The words are in ./words.
import { fold } from "../../backends/text.ts";
import de from "./words/de.json" with { type: "json" };
import en from "./words/en.json" with { type: "json" };
import es from "./words/es.json" with { type: "json" };
import fr from "./words/fr.json" with { type: "json" };
import it from "./words/it.json" with { type: "json" };
import ja from "./words/ja.json" with { type: "json" };
import ko from "./words/ko.json" with { type: "json" };
import nl from "./words/nl.json" with { type: "json" };
import pl from "./words/pl.json" with { type: "json" };
import pt from "./words/pt.json" with { type: "json" };
import ru from "./words/ru.json" with { type: "json" };
import tr from "./words/tr.json" with { type: "json" };
import zh from "./words/zh.json" with { type: "json" };

export const LANGUAGES = { de, en, es, fr, it, ja, ko, nl, pl, pt, ru, tr, zh };
/** A script is held to these alone: it does what it is told, and must not come to fail with a new word. */
const FOR_SCRIPTS = [en, tr];

const NO_SHOP = / (git|svn|sparse|actions) checkout | check out (this|these|my|our|the|what|how) /g;
/** Where a word has no space at its end. Korean joins its endings on. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;

/** The words of a text with a space on both sides of each, so that a phrase can only match whole words. */
function spaced(text: string): string {
  // A mnemonic's mark sits inside its word: _Pay, P&ay.
  return ` ${fold(text).normalize().replace(/[_&~]/g, "").split(/[^\p{L}\p{M}\p{N}]+/u).filter(Boolean).join(" ")} `;
}

const forms = new Map<string, string>();

function formOf(phrase: string): string {
  if (!forms.has(phrase)) forms.set(phrase, UNSPACED.test(phrase) ? spaced(phrase).trim() : spaced(phrase));
  return forms.get(phrase)!;
}

export interface Vocabulary {
  /** The config's own. */
  added: string[];
  isAgent: boolean;
}

export function isSensitiveLabel(label: string, { added, isAgent }: Vocabulary): boolean {
  // To refuse is harmless, and an agent must be able to.
  const words = spaced(label).replace(/^ (don t|dont|do not|never) \S+ /, " ");
  const languages = isAgent ? Object.values(LANGUAGES) : FOR_SCRIPTS;
  const rest = languages.flatMap(({ harmless }) => harmless).reduce(
    (text, phrase) => text.replaceAll(formOf(phrase), " "),
    words,
  );
  return added.some((phrase) => words.includes(formOf(phrase))) ||
    languages.some(({ presses }) => presses.some((phrase) => rest.includes(formOf(phrase))));
}

export function isCheckoutTitle(title: string, { added, isAgent }: Vocabulary): boolean {
  const words = spaced(title).replace(NO_SHOP, " ");
  const known = (isAgent ? Object.values(LANGUAGES) : FOR_SCRIPTS).flatMap(({ checkoutTitles }) => checkoutTitles);
  return [...known, ...added].some((phrase) => words.includes(formOf(phrase)));
}

/** Tesseract's name for the language of a desktop, where there are words for it and OCR is not set to read it. */
export function unreadLanguage(env: Record<string, string>, ocrLanguages: string): string | undefined {
  const code = (env.LANGUAGE || env.LC_ALL || env.LC_MESSAGES || env.LANG || "").match(/^[a-z]{2}(?![a-z])/)?.[0];
  const wanted = Object.entries(LANGUAGES).find(([name]) => name === code)?.[1].ocr;
  return wanted && !ocrLanguages.split("+").some((each) => each.slice(0, 3) === wanted.slice(0, 3))
    ? wanted
    : undefined;
}
