import type { Point } from "../geometry.ts";

export type Button = "left" | "middle" | "right" | "back" | "forward";
export type Modifier = "ctrl" | "alt" | "shift" | "super" | "altgr";

/** A chord in one spelling, whatever the user wrote. */
export interface KeyCombo {
  /** Each once, in the order of `Modifier`. */
  modifiers: Modifier[];
  /** The X keysym's name: `Return`, `F4`, `BackSpace`, and a letter in lower case. */
  key: string;
  keysym: number;
}

/** How a long input is kept in check. */
export interface Pacing {
  signal: AbortSignal;
  /**
   * Awaited between the pieces of an input (a few characters, a repeat, a step of a drag), with how many have gone out,
   * once the app has read them. It throws to stop the input, and the driver then lets go of all that it holds; a
   * keyboard puts its last count into the error's `details.sent`.
   *
   * During a longer pause it is also awaited every 50 ms as `waiting`. The app may then be behind, and nothing is sent
   * before a plain checkpoint, which can repeat a count.
   */
  checkpoint(sent: number, stage?: "waiting"): Promise<void>;
  /** Whether that character of a text could press something, so that the focus must be known just before it. */
  pausesBefore?(index: number): boolean;
  /** To call when the app has said that it has read all of the input, by a driver that then waits for more. */
  onRead?(): void;
}

export interface ClickOptions {
  button: Button;
  count: number;
  /** How long the button stays down each time. */
  holdMs?: number;
  /** Awaited while the button is first down. If it throws, the button is let go far away, which calls most presses off. */
  whilePressed?(): Promise<void>;
}

/** A button that is down. Disposal lets it go where it went down: halfway, it would drop its load on whatever lies there. */
export interface Grip extends AsyncDisposable {
  /** Through each point in turn, as a hand would. */
  carry(path: Point[], durationMs: number, pacing: Pacing): Promise<void>;
  /** Has disposal let it go where it is. */
  dropHere(): void;
}

export interface Pointer {
  position(signal: AbortSignal): Promise<Point>;
  moveTo(point: Point, signal: AbortSignal): Promise<void>;
  /** Moves to where a button is about to be pressed, and so not while one is down. */
  approach(point: Point, signal: AbortSignal): Promise<void>;
  click(point: Point, options: ClickOptions, pacing: Pacing): Promise<void>;
  /** Presses the button at the first point. The others are where it will go, and are refused now if it cannot. */
  grip(points: Point[], button: Button, pacing: Pacing): Promise<Grip>;
  /** In wheel steps; positive is right and down. */
  scroll(point: Point, steps: { dx: number; dy: number }, pacing: Pacing): Promise<void>;
}

export interface Keyboard {
  /** Before any input: mends what a killed call left behind, and waits briefly for held modifiers to be let go. */
  prepare(signal: AbortSignal): Promise<void>;
  /** Exactly this text, or an error. `checkpoint` counts characters. */
  type(text: string, options: { delayMs?: number }, pacing: Pacing): Promise<void>;
  /** Each combo in turn, `repeat` times over. `checkpoint` counts combos. */
  press(combos: KeyCombo[], options: { repeat: number; holdMs: number }, pacing: Pacing): Promise<void>;
  hold(modifiers: Modifier[], signal: AbortSignal): Promise<AsyncDisposable>;
  /** Keeps a key down until disposal. */
  down(combo: KeyCombo, pacing: Pacing): Promise<AsyncDisposable>;
  /** Each input comes from a keyboard of its own, on which the modifiers that another holds do not count. */
  readonly forgetsHeld?: boolean;
  /** The layouts in use, for people to read. */
  layout(signal: AbortSignal): Promise<string>;
}

export interface Idle {
  /** Since a person last used a keyboard or a mouse. Input from ccdesk does not count. */
  personIdleMs(signal: AbortSignal): Promise<number>;
}
