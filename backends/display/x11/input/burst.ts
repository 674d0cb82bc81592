import type { Modifier } from "../../../types.ts";
import type { Request } from "../wire.ts";
import type { Layout, Stroke } from "./layout.ts";
import type { KeyboardState, LockChange, Locks, Xkb } from "./xkb.ts";
import { type FakeInput, uninterrupted } from "./xtest.ts";

/**
 * While its tree is watched, Qt shows each key to the accessibility bus before it handles it, except for a shortcut. An Alt
 * that is overtaken by its letter then closes the menu that the letter has opened.
 */
const ALT_LEAD_MS = 25;

/**
 * Key events for one write, after which the keys, the locks and the group are as they were found. Each event carries the
 * state of its own moment, so the app reads them rightly however late.
 */
export class Burst {
  readonly #requests: Request[] = [];
  readonly #found: Locks;
  #locks: Locks;
  #changedMods = 0;
  #changedGroup = false;
  /** In the order in which they are to be released. */
  #down: number[] = [];

  constructor(
    private readonly fake: FakeInput,
    private readonly xkb: Xkb,
    readonly layout: Layout,
    state: KeyboardState,
    /** Of the person's keyboard, when this is an agent's own. */
    private readonly persons?: KeyboardState,
  ) {
    this.#found = this.#locks = state.locks;
    // Apps get the XTEST keyboard's keymap with its first event, and Qt then fetches the locks afresh. This gets that
    // over with before any lock is changed.
    this.#idle(0);
    if (state.latchedMods) this.#requests.push(xkb.clearLatches());
  }

  /** Where to look for the next keysym: staying in a group spares the desktop a change of layout for every space. */
  get locks(): Locks {
    return { mods: this.#found.mods, group: this.#locks.group };
  }

  hold(modifiers: Modifier[], locks = this.#found): void {
    const keys: number[] = [];
    let [mods, lockedMods] = [locks.mods, locks.mods];
    for (const modifier of new Set(modifiers)) {
      const keycode = this.layout.keyFor(modifier, locks.group, mods);
      // Virtual machines and games follow the keys, not the state, so locking the modifier is the second choice.
      if (keycode === undefined) lockedMods |= this.layout.maskOf(modifier);
      else keys.push(keycode);
      mods |= this.layout.maskOf(modifier);
    }
    this.#lock(locks);
    for (const keycode of keys) this.#press(keycode);
    this.#lock({ mods: lockedMods, group: locks.group });
  }

  press(stroke: Stroke, modifiers: Modifier[] = [], { isMnemonic = false } = {}): void {
    this.hold([...modifiers, ...stroke.held], { mods: stroke.lockedMods, group: stroke.group });
    if (this.#down.includes(stroke.keycode)) return;
    if (isMnemonic) this.#idle(ALT_LEAD_MS);
    this.#pressAsShown(stroke, modifiers);
    // A window switcher closes when Alt is released, and at first hears keys only for as long as Tab is down.
    if (modifiers.includes("alt") || modifiers.includes("super")) this.#down.push(this.#down.shift()!);
  }

  release(): void {
    for (const keycode of this.#down.splice(0)) this.#requests.push(this.fake.key(keycode, false));
  }

  /** For keys that stay down: the requests so far, and what undoes them. */
  unfinished(): { requests: Request[]; keys: number[]; locks: LockChange } {
    return {
      requests: this.persons ? uninterrupted(this.#requests) : this.#requests,
      keys: this.#down,
      locks: this.#restoration(),
    };
  }

  finish(): Request[] {
    this.release();
    if (this.#changedMods || this.#changedGroup) this.#requests.push(this.xkb.setLocks(this.#restoration()));
    // GNOME locks its own group again as soon as it hears of another.
    // Another agent must not find the person's keyboard as it is for an instant.
    return this.#changedGroup || this.persons ? uninterrupted(this.#requests) : this.#requests;
  }

  /** Releasing a key that is not down reaches no app. */
  #idle(ms: number): void {
    this.#requests.push(this.fake.key(this.layout.keymap.keys[0].keycode, false, ms));
  }

  #press(keycode: number): void {
    this.#requests.push(this.fake.key(keycode, true));
    this.#down.unshift(keycode);
  }

  /**
   * Qt and other users of xkbcommon ignore a key event's own modifiers and group, and go by those of the person's keyboard.
   * So that one has them locked for the instant of the press.
   */
  #pressAsShown({ keycode, held, lockedMods, group }: Stroke, modifiers: Modifier[]): void {
    const { persons, xkb } = this;
    const mods = [...modifiers, ...held].reduce((all, modifier) => all | this.layout.maskOf(modifier), lockedMods);
    if (!persons || (mods === persons.locks.mods && group === persons.locks.group)) return this.#press(keycode);
    const show = (locks: Locks): Request => {
      const change = { ...locks, mask: mods ^ persons.locks.mods };
      return xkb.setLocks(group === persons.locks.group ? { ...change, group: null } : change, persons.device);
    };
    this.#requests.push(show({ mods, group }));
    this.#press(keycode);
    this.#requests.push(show(persons.locks));
  }

  #lock(locks: Locks): void {
    const mask = locks.mods ^ this.#locks.mods;
    const group = locks.group === this.#locks.group ? null : locks.group;
    if (mask === 0 && group === null) return;
    this.#requests.push(this.xkb.setLocks({ mask, mods: locks.mods, group }));
    this.#changedMods |= mask;
    this.#changedGroup ||= group !== null;
    this.#locks = locks;
  }

  #restoration(): LockChange {
    return { mask: this.#changedMods, mods: this.#found.mods, group: this.#changedGroup ? this.#found.group : null };
  }
}
