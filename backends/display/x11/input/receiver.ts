// X delivers input at once, and an app reads it when it likes. These are the ways to learn that it has.
import { DeskError } from "../../../errors.ts";
import { type Rest, waitUntilAsleep } from "../../../os/asleep.ts";
import { stretched } from "../../../os/crowding.ts";
import { sleep } from "../../../os/wait.ts";
import { quote } from "../../../text.ts";
import type { WindowInfo } from "../../../types.ts";
import { getProperty } from "../requests.ts";
import { unlessGone } from "../wire.ts";
import type { Seat } from "./seat.ts";

/** An app that takes no input for this long is frozen. */
const FROZEN_MS = 10_000;
/** The wait for an app that may be busy with what the input asked of it. Running out is no error. */
const PATIENCE_MS = 1000;
/** The same, where the next input would go astray if it came too early. */
const SETTLE_MS = 3000;
/** For an app that gives no sign at all. */
const BLIND_WAIT_MS = 150;
/** GTK's file chooser enables its button 150 ms after the name last changed, and drops an Enter that comes sooner. */
const FILE_CHOOSER_MS = 170;

/** The app of a window. */
export class Receiver {
  private constructor(
    private readonly seat: Seat,
    readonly window: WindowInfo | null,
    readonly answersPings: boolean,
  ) {}

  static async of(seat: Seat, window: WindowInfo | null, signal: AbortSignal): Promise<Receiver> {
    if (!window) return new Receiver(seat, null, false);
    const atoms = await seat.x11.atoms(["WM_PROTOCOLS", "_NET_WM_PING"], signal);
    const protocols = await unlessGone(seat.x11.ask(getProperty(Number(window.id), atoms.WM_PROTOCOLS), signal));
    return new Receiver(seat, window, protocols?.numbers.includes(atoms._NET_WM_PING) ?? false);
  }

  /** `earlier` spares a question where it is the same window. */
  static async focused(seat: Seat, signal: AbortSignal, earlier?: Receiver): Promise<Receiver> {
    const window = await (await seat.windows()).focused(signal);
    if (earlier && window?.id === earlier.window?.id) return new Receiver(seat, window, earlier.answersPings);
    return await Receiver.of(seat, window, signal);
  }

  /** Gives the app a moment to read its input, where it can say so. True when it has. */
  async catchUp(signal: AbortSignal, limitMs = stretched(PATIENCE_MS)): Promise<boolean> {
    return await this.#ping(limitMs, signal) === "answered";
  }

  /** Before more input: an app that could say that it has read the last, and does not, is an error. */
  async keepPace(signal: AbortSignal): Promise<void> {
    // The focus can be checked only once the app has caught up, and GTK 3 lays a paragraph out again for each key.
    if (await this.#ping(FROZEN_MS, signal) === "silent") throw this.#frozen();
  }

  /** Before the keymap changes under it, when even an app that cannot say must have read every key. */
  async drain(signal: AbortSignal, limitMs = FROZEN_MS): Promise<void> {
    const answer = await this.#ping(limitMs, signal);
    if (answer === "answered") return;
    if (answer === "silent") throw this.#frozen();
    if (await this.#rest(limitMs, signal) === "stuck") throw this.#frozen();
  }

  /** Also waits for what the input set off. A browser passes a shortcut to the page's process before it acts on it. */
  async settle(signal: AbortSignal): Promise<void> {
    if (!this.window || await this.#ping(SETTLE_MS, signal) === "silent") return;
    await this.#rest(SETTLE_MS, signal);
    await this.#ping(SETTLE_MS, signal);
  }

  /** Whether it drops an Enter that comes straight after text. */
  async isSlowToAccept(signal: AbortSignal): Promise<boolean> {
    if (!this.window) return false;
    const { x11 } = this.seat;
    const { WM_WINDOW_ROLE } = await x11.atoms(["WM_WINDOW_ROLE"], signal);
    const role = await unlessGone(x11.ask(getProperty(Number(this.window.id), WM_WINDOW_ROLE), signal));
    return new TextDecoder().decode(role?.bytes) === "GtkFileChooserDialog";
  }

  /** Waits until such an app has looked at the text. */
  async readyForEnter(signal: AbortSignal): Promise<void> {
    await this.catchUp(signal);
    await sleep(FILE_CHOOSER_MS, signal);
    await this.catchUp(signal);
  }

  async #ping(limitMs: number, signal: AbortSignal): Promise<"answered" | "silent" | "unknown"> {
    if (!this.window || !this.answersPings) return "unknown";
    const started = performance.now();
    if (await (await this.seat.windows()).caughtUp(this.window.id, limitMs, signal)) return "answered";
    // An early end means that the window has closed.
    return performance.now() - started < 0.9 * limitMs ? "unknown" : "silent";
  }

  async #rest(limitMs: number, signal: AbortSignal): Promise<Rest> {
    const rest = this.window?.pid ? await waitUntilAsleep(this.window.pid, limitMs, signal) : "unknown";
    if (rest === "unknown") await sleep(BLIND_WAIT_MS, signal);
    return rest;
  }

  #frozen(): DeskError {
    return new DeskError("timeout", `The window ${quote(this.window?.title ?? "", 60)} has stopped taking input`, {
      hint: "Its app is frozen or busy. Wait for it, and check what has arrived before sending more.",
    });
  }
}
