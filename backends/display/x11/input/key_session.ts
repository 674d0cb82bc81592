import { DeskError } from "../../../errors.ts";
import { hasHelpers } from "../../../os/asleep.ts";
import { NEVER_ABORTED } from "../../../os/wait.ts";
import { Burst } from "./burst.ts";
import { owe } from "./journal.ts";
import { Layout } from "./layout.ts";
import { Receiver } from "./receiver.ts";
import { releaseHeldKeys, type Seat, strayKeys } from "./seat.ts";
import { SpareKeys } from "./spare_keys.ts";
import { Xkb } from "./xkb.ts";
import { type FakeInput, fakeInput } from "./xtest.ts";

/** How long an aborted call keeps borrowed keys for an app that has yet to read them. */
const PARTING_MS = 500;

/** One call's use of the keyboard. Disposal gives borrowed keys back. */
export class KeySession implements AsyncDisposable {
  readonly #spare: SpareKeys;
  /** The app that may not yet have read keys that were borrowed. */
  #behind: Receiver | undefined;
  readonly #hasHelpers = new Map<number, boolean>();

  private constructor(
    private readonly seat: Seat,
    private readonly fake: FakeInput,
    private readonly xkb: Xkb,
    private readonly signal: AbortSignal,
  ) {
    this.#spare = new SpareKeys(seat, xkb);
  }

  static async open(seat: Seat, signal: AbortSignal): Promise<KeySession> {
    const [fake, xkb] = await Promise.all([fakeInput(seat.x11, signal), Xkb.open(seat.x11, signal)]);
    const filter = await seat.x11.ask(xkb.getKeyFilter(), signal);
    if (!filter) return new KeySession(seat, fake, xkb, signal);
    throw new DeskError("unavailable", `${filter} is on, so the X server would drop keys`, {
      hint: "Turn it off in the desktop's accessibility settings, or use `ccdesk set-value`.",
    });
  }

  /** Whether borrowed keys have been sent that their app may not have read. */
  get hasUnreadKeys(): boolean {
    return this.#behind !== undefined;
  }

  /** Starts from the keyboard as it is now: a person may switch the layout or lean on a key at any time. */
  async burst(onWaited: () => Promise<void> = async () => {}): Promise<Burst> {
    const { seat: { x11 }, xkb, signal } = this;
    while (true) {
      const [held, keymap, state, persons] = await Promise.all([
        strayKeys(this.seat, signal),
        x11.ask(xkb.getKeymap(), signal),
        x11.ask(xkb.getState(), signal),
        xkb.persons === undefined ? undefined : x11.ask(xkb.getState(xkb.persons), signal),
      ]);
      if (held.length === 0) {
        const layout = Layout.of(keymap);
        const { group } = state.locks;
        const fitting = group < layout.groupCount ? layout : Layout.of(await this.#spare.makeRoomFor(group, signal));
        return new Burst(this.fake, xkb, fitting, state, persons);
      }
      await releaseHeldKeys(this.seat, signal);
      await onWaited();
      if ((await strayKeys(this.seat, signal)).some((keycode) => held.includes(keycode))) {
        throw new DeskError("user_active", "A key is being held down, and would change what is sent", {
          hint: "Let go of it, and try again.",
        });
      }
    }
  }

  /** `reader` is the app that gets it, when any of its keys is borrowed. */
  async send(burst: Burst, reader?: Receiver): Promise<void> {
    this.signal.throwIfAborted();
    this.#behind = reader ?? this.#behind;
    await this.seat.x11.run(burst.finish(), NEVER_ABORTED);
  }

  /** Sends a burst whose keys stay down until disposal. */
  async sendHeld(burst: Burst, reader?: Receiver): Promise<AsyncDisposable> {
    const { requests, keys, locks } = burst.unfinished();
    this.signal.throwIfAborted();
    this.#behind = reader ?? this.#behind;
    await using held = new AsyncDisposableStack();
    const own = keys.filter((key) => !this.seat.heldKeys.has(key));
    own.forEach((key) => this.seat.heldKeys.add(key));
    held.defer(() => own.forEach((key) => this.seat.heldKeys.delete(key)));
    held.use(owe(this.seat, { kind: "keys", keys, locks }));
    await this.seat.x11.run(requests, this.signal);
    return held.move();
  }

  /** Returns once every borrowed key that was sent has been read. */
  async drain(signal = this.signal): Promise<void> {
    await this.#behind?.drain(signal);
    this.#behind = undefined;
  }

  /** A browser answers a ping once it has passed the keys on to the page's process, which may be far behind. */
  async waitForPage(receiver: Receiver, signal: AbortSignal): Promise<void> {
    const pid = receiver.window?.pid;
    if (!pid) return;
    if (!this.#hasHelpers.has(pid)) this.#hasHelpers.set(pid, await hasHelpers(pid, signal));
    if (this.#hasHelpers.get(pid)) await receiver.settle(signal);
  }

  /** Makes as many of these keysyms available as fit, from the first. */
  async borrow(keysyms: Iterable<number>): Promise<void> {
    await this.drain();
    await this.#spare.bind(keysyms, this.signal);
    // Chromium takes keys on one connection and their meaning from GTK's, which must have had its turn after that.
    const receiver = await Receiver.focused(this.seat, this.signal);
    if (await receiver.catchUp(this.signal)) await receiver.catchUp(this.signal);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await using _spare = this.#spare;
    // The call has already failed if anything is still unread, and that failure is the one to report.
    await this.#behind?.drain(NEVER_ABORTED, PARTING_MS).catch(() => {});
  }
}

export function keymapNotTaken(): DeskError {
  return new DeskError("no_effect", "The X server did not keep the key that was lent for a character", {
    hint: "Another program keeps changing the keymap. Paste the text instead: `ccdesk clipboard set`, then ctrl+v.",
  });
}
