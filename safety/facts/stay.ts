// A text's time in one field: what that held before, whether it still has the focus, and what it holds afterwards.
import { passOver } from "../../backends/errors.ts";
import { stretched } from "../../backends/os/crowding.ts";
import { until } from "../../backends/os/wait.ts";
import type { Caret, Element, Probe } from "../../backends/types.ts";

/** How long a page gets to show what was typed, and any app to come to hold it. Only a field that differs takes this long. */
export const ECHO_MS = 500;

const DEAF_MS = 50;

export interface Reading {
  verified: boolean | null;
  holds: string | null;
}

export const UNREAD: Reading = { verified: null, holds: null };

/** An editor in a browser keeps a run of spaces by making some of them no-break ones. */
function plain(text: string): string {
  return text.replaceAll("\u00a0", " ");
}

/** What lies before and after the selection. Some toolkits count in UTF-16, and others in characters. */
function around(text: string, { start, end, length }: Caret): [string, string] {
  const units = length === text.length ? text.split("") : [...text];
  return [units.slice(0, start).join(""), units.slice(end).join("")];
}

export class Stay {
  /** Whether the text waits before each space until the field is seen to have the focus still. */
  pausesAtSpaces = false;
  #around: [string, string] | undefined;
  #firstCaret = 0;
  /** It did not show the last piece, as a field that is full does not. */
  #isDeaf = false;
  /** Where the caret was when that much had been sent. */
  #echo: { caret: number; sent: number } | undefined;

  constructor(
    readonly element: Element,
    readonly windowId: string,
    readonly from: number,
    readonly probe: Probe,
    private readonly signal: AbortSignal,
  ) {}

  #ask<Answer>(question: Promise<Answer | null>): Promise<Answer | null | undefined> {
    return question.catch(passOver(this.signal, "timeout"));
  }

  /** Before anything is typed. Gives the caret, once it is as `isReady` wants it or the time is up. */
  async begin(isReady: (caret: Caret) => boolean): Promise<Caret | undefined> {
    let caret: Caret | undefined;
    let text: string | null | undefined;
    await until(async () => {
      [caret, text] = await Promise.all([
        this.#ask(this.probe.caret()).then((answer) => answer ?? undefined),
        this.#ask(this.probe.text()),
      ]);
      return !caret || isReady(caret) || undefined;
    }, { limitMs: this.probe.lags ? stretched(ECHO_MS) : DEAF_MS, signal: this.signal, everyMs: 10 });
    if (caret) [this.#firstCaret, this.#echo] = [caret.start, { caret: caret.start, sent: this.from }];
    if (caret && typeof text === "string") this.#around = around(text, caret);
    return caret;
  }

  /** With `waits`, the field has first shown that it read that much: a page and Qt answer a ping before they have. Undefined when the app is silent. */
  async hasFocus(sent: number, waits: boolean): Promise<boolean | undefined> {
    const echo = waits ? this.#echo : undefined;
    let isFocused: boolean | undefined;
    const hasShown = await until(async () => {
      const pulse = await this.#ask(this.probe.pulse());
      isFocused = pulse === undefined ? undefined : !!pulse?.hasKeyboard;
      if (!echo || pulse?.offset === undefined) return true;
      const due = echo.caret + sent - echo.sent;
      // Beyond that, the caret may be at the end of a selection: a completion, or what the text is yet to replace.
      const caret = pulse.offset > due ? (await this.#ask(this.probe.caret()))?.start ?? pulse.offset : pulse.offset;
      this.#echo = { caret, sent };
      return !isFocused || caret >= due || undefined;
    }, { limitMs: this.#isDeaf ? DEAF_MS : stretched(ECHO_MS), signal: this.signal, everyMs: 4 });
    if (echo) this.#isDeaf = !hasShown;
    return isFocused;
  }

  /** Whether its caret has moved on by all that was sent. */
  async hasEchoed(sent: number): Promise<boolean> {
    return await until(async () => {
      const caret = await this.#ask(this.probe.caret());
      return caret === null ? false : !caret || caret.start - this.#firstCaret >= sent - this.from || undefined;
    }, { limitMs: stretched(ECHO_MS), signal: this.signal, everyMs: 10 }) ?? false;
  }

  /** `isSplit`: a line break followed, and took the rest of the paragraph along. */
  async read(typed: string, { isSplit = false, waits = true } = {}): Promise<Reading> {
    if (!this.#around) return UNREAD;
    const [before, after] = this.#around;
    const wanted = plain(before + typed + (isSplit ? "" : after));
    let holds: string | null = null;
    await until(async () => {
      holds = await this.#ask(this.probe.text()) ?? null;
      return holds === null || plain(holds) === wanted || undefined;
    }, { limitMs: waits ? stretched(ECHO_MS) : 0, signal: this.signal, everyMs: 20 });
    // It may have held the very same before.
    const hasTakenNone = typed !== "" && this.element.states.includes("readonly") && holds === this.element.value;
    return { verified: holds === null ? null : plain(holds) === wanted && !hasTakenNone, holds };
  }

  /** How many characters the field has gained, by what it now holds. */
  gained({ holds }: Reading): number | undefined {
    if (holds === null || !this.#around) return undefined;
    return Math.max(0, [...holds].length - [...this.#around.join("")].length);
  }
}
