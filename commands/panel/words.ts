// All that the panel says itself, for the page, the tray and notifications.
import type { Language } from "../../backends/os/language.ts";
import type { Asked } from "./protocol.ts";
import { ENGLISH, type Words } from "./words_en.ts";
import { TURKISH } from "./words_tr.ts";

export const WORDS: Record<Language, Words> = { en: ENGLISH, tr: TURKISH };

/** Characters that turn the text around them, or hide in it, could make one label read as another. */
export function visible(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, "\uFFFD");
}

export function sentenceFor({ agent, what, press, window }: Omit<Asked, "id" | "screen">, words: Words): string {
  const who = agent ? words.someAgent(agent) : words.someScript;
  if (!press || !window) return visible(words.wants(who, what));
  const { label, isCheckout } = press;
  return visible(
    label && !isCheckout ? words.wantsToPress(who, label, window.title) : words.wantsToSubmit(who, label, window.title),
  );
}
