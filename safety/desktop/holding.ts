// Keys and a button that stay down from one action to the next.
import { DeskError, usageError } from "../../backends/errors.ts";
import { modifierOf, withModifiers } from "../../backends/keys.ts";
import type { Button, Grip, KeyCombo, Modifier, Point } from "../../backends/types.ts";
import { heldError } from "../person/holds.ts";
import { stopInForce } from "../person/stop.ts";
import type { Action } from "../types.ts";

export const LONGEST_HOLD_MS = 30_000;
const CHECK_EVERY_MS = 40;
const PRESSES_BUTTONS = /^(Return|KP_Enter|space)$/;

export type Held =
  | { key: KeyCombo; undo: AsyncDisposable }
  | { button: Button; from: Point; at: Point; undo: Grip };

export class Holding {
  readonly #held = new Map<Held, { since: number; seat: Disposable }>();
  #timer: ReturnType<typeof setInterval> | undefined;
  /** Why ccdesk has let go by itself, until the caller has been told. */
  #lapse: string | undefined;
  #releasing: Promise<unknown> = Promise.resolve();

  constructor(private readonly screen: string | null) {}

  get keys(): KeyCombo[] {
    return [...this.#held.keys()].flatMap((held) => "key" in held ? [held.key] : []);
  }

  get modifiers(): Modifier[] {
    return this.keys.flatMap((key) => modifierOf(key) ?? []);
  }

  get button(): Extract<Held, { button: Button }> | undefined {
    return this.#held.keys().find((held) => "button" in held);
  }

  get isEmpty(): boolean {
    return this.#held.size === 0;
  }

  /** It keeps `seat` until it is let go. */
  add(held: Held, seat: Disposable): void {
    this.#held.set(held, { since: performance.now(), seat });
    this.#timer ??= setInterval(() => this.#check(), CHECK_EVERY_MS);
  }

  /** In the reverse order of pressing. A button goes back to where it went down, unless its grip has been told to drop. */
  release(isMeant: (held: Held) => boolean = () => true): Promise<unknown> {
    const leaving = [...this.#held].filter(([held]) => isMeant(held));
    const stack = new AsyncDisposableStack();
    for (const [held, { seat }] of leaving) {
      this.#held.delete(held);
      stack.use(seat);
      stack.use(held.undo);
    }
    if (this.isEmpty) this.#timer = void clearInterval(this.#timer);
    const released = this.#releasing.then(() => stack.disposeAsync());
    this.#releasing = released.catch(() => {});
    return released;
  }

  /** What comes after a lapse would go out without what the caller takes to be down. */
  async requireNoLapse(): Promise<void> {
    await this.#releasing;
    const why = this.#lapse;
    this.#lapse = undefined;
    if (!why) return;
    throw new DeskError("timeout", `What was held down has been let go, because ${why}`, {
      hint: "Nothing more was sent. Look at the app, and press it again.",
    });
  }

  /** The action as the app would get it, with what is down. Throws for one that cannot go out meanwhile. */
  apply(action: Action, isAgent: boolean): Action {
    const { modifiers, keys, button } = this;
    const refuse = (what: string, held: string): DeskError =>
      usageError(`Cannot ${what} while ${held} is held down`, "Let it go first, with --up.");
    const isPress = action.kind === "click" || action.kind === "scroll" || action.kind === "drag" && !action.resumes;
    if (button && isPress) throw refuse(action.kind, `the ${button.button} button`);
    if (action.kind === "text" && keys.length > 0) throw refuse("type a text", "a key");
    const mayMoveFocus = isPress || action.kind === "element" || action.kind === "window" ||
      action.kind === "keys" && action.combos.some(({ key }) => key === "Tab");
    // It repeats, and would press whatever got the focus.
    if (isAgent && mayMoveFocus && keys.some(({ key }) => PRESSES_BUTTONS.test(key))) {
      throw refuse("move the focus", "Enter or Space");
    }
    if (action.kind === "keys") {
      return { ...action, combos: action.combos.map((combo) => withModifiers(combo, modifiers)) };
    }
    return "hold" in action ? { ...action, hold: [...new Set([...action.hold, ...modifiers])] } : action;
  }

  #check(): void {
    const isLate = this.#held.values().some(({ since }) => performance.now() - since > LONGEST_HOLD_MS);
    const why = stopInForce()
      ? "of STOP"
      : heldError(this.screen, false)
      ? "a person was being asked or took over"
      : isLate && `a hold lasts at most ${LONGEST_HOLD_MS / 1000} s`;
    if (!why) return;
    this.#lapse = why;
    // Where that fails, the desktop has gone.
    this.release().catch(() => {});
  }
}
