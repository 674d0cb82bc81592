// Follows a text from field to field as it goes out, and reads each of them back.
import { sleep } from "../../backends/os/wait.ts";
import { shorten } from "../../backends/text.ts";
import type { Caret, Element, WindowInfo } from "../../backends/types.ts";
import { isBrowser } from "../../backends/window_state.ts";
import type { Action, Typed } from "../types.ts";
import { Astray, isPressedBySpace } from "./astray.ts";
import { readRunOn } from "./code_boxes.ts";
import { readCell, readOpened } from "./fieldless.ts";
import type { Asking, Look } from "./look.ts";
import { type Reading, Stay, UNREAD } from "./stay.ts";

/** The app has moved the focus by itself. */
export interface Diversion {
  /** Undefined where the tree named no holder. */
  from: Element | undefined;
  to: Element | undefined;
  /** What had been sent to that field. */
  typed: string;
  /** How much of the text got into its fields, where that can be read. */
  arrived: number | undefined;
}

const HOLDS_LIMIT = 1000;
/** A page may move the focus only when the last key comes up, or on a timer. */
const KEY_UP_MS = 30;

function leaves(character: string | undefined): boolean {
  return character === "\t" || character === "\n";
}

function isAllSelected({ start, end, length }: Caret): boolean {
  return length === 0 || start <= 0 && end >= length;
}

/** A list of suggestions may be said to have the focus, while the keys still go to its field. */
function isSuggestion({ role, floating }: Element, stay: Stay): boolean {
  return /item$|^(cell|row|list|table)$/.test(role) && (!!floating || stay.probe.lags);
}

export class Trail {
  /** Whether all that the first field held was selected. Null for a window with no tree, undefined where nothing tells. */
  wasAllSelected: boolean | null | undefined;
  /** The next key is Enter, and the field has a popup open. */
  isEnterBehindPopup = false;
  /** A Tab left the focus where it was, under a popup. */
  wasTabTaken = false;
  /** A button that was sent letters, and kept the focus. */
  lostOn: Element | undefined;
  readonly #text: string[];
  readonly #readings: Reading[] = [];
  readonly #moves: Typed["moves"] = [];
  #stay: Stay | undefined;
  #cell: { element: Element; windowId: string; from: number } | undefined;
  #astray: Astray | undefined;
  /** Before the last Tab, if a popup was open. Both its list and its field may be among them. */
  #focusedBehindPopup: Element[] | undefined;
  /** Up to where the text has been read back, and followed. */
  #read = 0;
  #followed = -1;
  #runOn: { sent: number; reading: Promise<Reading | undefined> } | undefined;

  constructor(private readonly action: Extract<Action, { kind: "text" }>) {
    this.#text = [...action.text];
  }

  get stay(): Stay | undefined {
    return this.#stay;
  }

  /** The focus is looked at before each key that could press something. */
  get isWary(): boolean {
    return this.#stay?.pausesAtSpaces ?? !!this.#astray;
  }

  readonly pausesBefore = (index: number): boolean => /[ \n]/.test(this.#text[index] ?? "") && this.isWary;

  /** The field that the text is going into, if it still has the focus. Null if it has lost it. */
  async focusAfter(
    look: Asking & Pick<Look, "sent">,
    receiver: WindowInfo | null,
  ): Promise<Element | null | undefined> {
    const [stay, cell, { sent, signal, ask }] = [this.#stay, this.#cell, look];
    // At the end it is the cell's editor that is wanted, which holds the text.
    if (cell && sent > 0 && sent < this.#text.length && receiver?.id === cell.windowId && !receiver.popup) {
      return await ask((elements) => elements.cursorNear(cell.element.id, signal));
    }
    if (!stay || sent === 0) return undefined;
    if (receiver?.id !== stay.windowId) return null;
    const isLine = stay.probe.takes === "line";
    const [last, next] = [this.#text[sent - 1], this.#text[sent]];
    // A paragraph that is broken at its start keeps the focus, and a new one comes before it.
    const mayHaveLeft = last === "\t" ||
      last === "\n" && (isLine && stay.probe.lags || stay.probe.takes === "paragraph" && sent - 1 > stay.from);
    const waits = mayHaveLeft || isLine && leaves(next) || this.pausesBefore(sent);
    let hasFocus = await stay.hasFocus(sent, waits);
    // Until the page has read the rest, the focus is only passing through.
    if (hasFocus === false && isLine) await this.#readRunOn(stay, look);
    if (hasFocus !== undefined && isLine && next === "\n" && stay.probe.lags) {
      await sleep(KEY_UP_MS, signal);
      hasFocus &&= await stay.hasFocus(sent, false);
    }
    return hasFocus === undefined ? undefined : hasFocus ? stay.element : null;
  }

  /** Before the text and at each of its checkpoints. */
  async follow(look: Look): Promise<Diversion | undefined> {
    const { sent } = look;
    this.isEnterBehindPopup = false;
    if (sent === 0) await this.#enter(look);
    if (sent === 0 || sent === this.#followed) return undefined;
    this.#followed = sent;
    await this.#followTab(look);
    const [stay, hasLeft] = [this.#stay, leaves(this.#text[sent - 1])];
    if (!stay) {
      if (hasLeft) await this.#readFieldless(look, sent - 1, true).then(() => this.#enter(look));
      this.isEnterBehindPopup = !!this.#astray && this.#text[sent] === "\n" && await look.showsPopup();
      return !hasLeft && this.#astray ? await this.#followAstray(look, this.#astray) : undefined;
    }
    const focused = await look.focusedElement();
    const [window] = await look.receivers() ?? [];
    const hasFocus = focused?.id === stay.element.id;
    // A popup may pass the keys on to its field, as a list of suggestions does. Only the caret tells.
    const isBehindPopup = !hasLeft && (hasFocus ? !!window?.popup : !!focused && isSuggestion(focused, stay));
    const isSame = isBehindPopup ? await stay.hasEchoed(sent) : hasFocus;
    // A popup that has only just come may not have its grab yet.
    this.isEnterBehindPopup = isSame && this.#text[sent] === "\n" && (isBehindPopup || await look.showsPopup());
    const { takes } = stay.probe;
    const isSplit = takes === "paragraph" && this.#text[sent - 1] === "\n";
    if (hasLeft && (!isSame || takes === "line" || isSplit)) {
      await this.#readBack(stay, sent - 1, isSplit);
      await this.#enter(look);
    } else if (!isSame && takes === "paragraph" && focused?.role === stay.element.role) {
      // A word processor makes its paragraphs anew as it lays them out.
      this.#readings.push(UNREAD);
      await this.#enter(look);
    } else if (!isSame) {
      const to = hasFocus ? undefined : focused;
      const arrived = await this.#readDiverted(look, stay, to);
      await this.#enter(look);
      return { from: stay.element, to, typed: this.#piece(stay.from, sent), arrived };
    } else if (takes === "line" ? this.#text[sent] === "\n" : takes === "lines" && this.#isLastEnter(sent)) {
      // Enter may send the text off and empty the field.
      await this.#readBack(stay, sent);
    }
  }

  async #followAstray(look: Look, { button }: Astray): Promise<Diversion | undefined> {
    const [to, typed] = [await look.focusedElement(), this.#piece(this.#read, look.sent)];
    if (!to || this.isEnterBehindPopup) return undefined;
    if (to.id !== button?.id) {
      this.#readings.push(UNREAD);
      await this.#enter(look);
      // A field that has all of it was only late to be named, or has been given the focus by the first key.
      const hasMoved = isPressedBySpace(to) || !button && to.value !== null && !to.clipped && !to.value.includes(typed);
      return hasMoved ? { from: button, to, typed, arrived: undefined } : undefined;
    }
    if (typed.trim() === "") return undefined;
    this.lostOn = to;
    // A page may take every key for itself.
    const isPressNext = this.#text[look.sent] === " " && !isBrowser((await look.receivers())?.[0]);
    return isPressNext ? { from: to, to, typed, arrived: undefined } : undefined;
  }

  /** Before a Tab and after it. */
  async #followTab({ sent, showsPopup, focusedElement, tree }: Look): Promise<void> {
    const holders = this.#focusedBehindPopup;
    const isBehindPopup = this.#text[sent] === "\t" && this.#stay?.probe.takes !== "lines" && await showsPopup();
    this.#focusedBehindPopup = isBehindPopup
      ? (await tree())?.filter(({ states }) => states.includes("focused"))
      : undefined;
    const now = holders && await focusedElement();
    this.wasTabTaken ||= !!holders?.some(({ id }) => id === now?.id);
  }

  /** Once all has gone out. */
  async finish(look: Look): Promise<Typed> {
    const [stay, total] = [this.#stay, this.#text.length];
    const last = this.#text[total - 1];
    const end = leaves(last) && (stay?.probe.takes !== "lines" || this.#read === total - 1) ? total - 1 : total;
    if (!stay) await this.#readFieldless(look, end, end < total);
    else if (end > this.#read || total === 0) {
      const isSplit = end < total && last === "\n" && stay.probe.takes === "paragraph";
      const hasFocus = leaves(last) || await stay.hasFocus(total, true) !== false;
      const focused = hasFocus ? stay.element : await look.focusedElement();
      if (focused && (hasFocus || isSuggestion(focused, stay))) {
        const isTabbedOut = last === "\t" && await stay.hasFocus(total, true) === false;
        await this.#readBack(stay, isTabbedOut ? total - 1 : end, isSplit);
      } else if (stay.probe.takes === "paragraph") this.#readings.push(UNREAD);
      else await this.#readDiverted(look, stay, focused);
    }
    const differing = this.#readings.find(({ verified }) => verified === false);
    const isUnread = this.#readings.length === 0 || this.#readings.some(({ verified }) => verified === null);
    const holds = (differing ?? this.#readings.at(-1))?.holds ?? null;
    return {
      verified: differing ? false : isUnread ? null : true,
      ...holds === null ? {} : { holds: shorten(holds, HOLDS_LIMIT) },
      moves: this.#moves,
    };
  }

  #isLastEnter(index: number): boolean {
    return index === this.#text.length - 1 && this.#text[index] === "\n";
  }

  async #enter(look: Look): Promise<void> {
    const { sent, signal } = look;
    const [[window] = [], element] = await Promise.all([look.receivers(), look.focusedElement()]);
    [this.#stay, this.#cell, this.#read] = [undefined, undefined, sent];
    const tree = element ? undefined : await look.tree();
    this.#astray = Astray.of(element, tree);
    if (sent === 0 && !element && !tree) this.wasAllSelected = null;
    if (window && element?.role === "cell" && element.value !== null) {
      this.#cell = { element, windowId: window.id, from: sent };
    }
    const probe = element && await look.ask((elements) => elements.probe(element, signal));
    if (!window || !element || !probe?.takes || element.role === "terminal") return;
    const stay = this.#stay = new Stay(element, window.id, sent, probe, signal);
    stay.pausesAtSpaces = probe.takes === "line";
    const replaces = sent === 0 && this.action.replaces === true && probe.takes !== "paragraph";
    const caret = await stay.begin((caret) => !replaces || isAllSelected(caret));
    // Rich text counts its paragraphs, not its characters.
    if (replaces && caret && (element.role === "password field" || await probe.text() !== null)) {
      this.wasAllSelected = isAllSelected(caret);
    }
  }

  #piece(from: number, to: number): string {
    return this.#text.slice(from, to).join("");
  }

  async #readBack(stay: Stay, to: number, isSplit = false): Promise<void> {
    if (!this.action.readsBack || to <= this.#read && this.#text.length > 0) return;
    this.#readings.push(await stay.read(this.#piece(stay.from, to), { isSplit }));
    this.#read = to;
  }

  /** Gives how much of the text has arrived. A code that ran on through the next boxes has arrived whole. */
  async #readDiverted(look: Look, stay: Stay, focused: Element | undefined): Promise<number | undefined> {
    const { sent } = look;
    if (focused) this.#moves.push({ to: focused, sent });
    const typed = this.#piece(stay.from, sent);
    const reading = await this.#readRunOn(stay, look) ?? await stay.read(typed, { waits: false });
    this.#readings.push(reading);
    const gained = reading.verified ? sent - stay.from : stay.gained(reading);
    return gained === undefined ? undefined : stay.from + gained;
  }

  #readRunOn(stay: Stay, look: Asking & Pick<Look, "sent">): Promise<Reading | undefined> {
    const { sent } = look;
    if (this.#runOn?.sent !== sent) {
      this.#runOn = { sent, reading: readRunOn(this.#piece(stay.from, sent), stay, look) };
    }
    return this.#runOn.reading;
  }

  /** For text that went to no field. */
  async #readFieldless(look: Look, to: number, isEntered: boolean): Promise<void> {
    const [cell, astray] = [this.#cell, this.#astray];
    const typed = this.#piece(cell?.from ?? this.#read, to);
    if (!this.action.readsBack || typed === "") return;
    if (cell) return void this.#readings.push(await readCell(typed, cell.element, isEntered, look));
    if (isEntered) return void this.#readings.push(UNREAD);
    const element = await look.focusedElement();
    if (element && element.id === astray?.button?.id && typed.trim() !== "") this.lostOn = element;
    this.#readings.push(await readOpened(typed, astray, look));
  }
}
