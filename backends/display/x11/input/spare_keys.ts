// What the layout lacks is put on keycodes that nothing uses, for as long as it takes the app to read them.
import { DeskError } from "../../../errors.ts";
import { owe } from "./journal.ts";
import { BORROWED, groupCountOf, isBorrowed } from "./layout.ts";
import type { Seat } from "./seat.ts";
import type { Key, Keymap, KeySymbols, Xkb } from "./xkb.ts";

const SPACE = 0x20;
const [FIRST_DIGIT_KEYCODE, LAST_DIGIT_KEYCODE] = [10, 19];

function lendableKeys({ keys }: Keymap): Key[] {
  const inert = keys.filter(({ actions }) => actions.length === 0);
  const unused = inert.filter((key) => isBorrowed(key) || key.keysyms.every((keysym) => keysym === 0));
  if (unused.length > 0) return unused;
  // Not the media keys, though nobody would miss them: the desktop grabs those by keycode.
  const digits = inert.filter(({ keycode }) => keycode >= FIRST_DIGIT_KEYCODE && keycode <= LAST_DIGIT_KEYCODE);
  if (digits.length > 0) return digits;
  throw new DeskError("unavailable", "The keyboard layout lacks a character, and has no key to lend for it", {
    hint: "Load a usual layout, or paste the text: `ccdesk clipboard set`, then the key ctrl+v.",
  });
}

export class SpareKeys implements AsyncDisposable {
  readonly #debts = new AsyncDisposableStack();

  constructor(private readonly seat: Seat, private readonly xkb: Xkb) {}

  /**
   * Puts as many of the keysyms as fit on spare keys, in place of earlier ones. An app looks a key up when it gets round
   * to the event, in the keymap of that moment, so it must have caught up first.
   */
  async bind(keysyms: Iterable<number>, signal: AbortSignal): Promise<void> {
    const keymap = await this.seat.x11.ask(this.xkb.getKeymap(), signal);
    const keys = lendableKeys(keymap);
    const wanted = new Set<number>();
    for (const keysym of keysyms) if (wanted.add(keysym).size === 2 * keys.length) break;
    const list = [...wanted];
    const used = keys.slice(0, list.length);
    const originals = used.filter((key) => !isBorrowed(key)).map(({ keycode, types, groupInfo, width, keysyms }) => {
      return [keycode, { types, groupInfo, width, keysyms }] as [number, KeySymbols];
    });
    if (originals.length > 0) this.#debts.use(owe(this.seat, { kind: "keymap", originals }));
    const changes = used.map(({ keycode }, index): [number, KeySymbols] => {
      const keysyms = [list[index], list[keys.length + index] ?? list[index]];
      return [keycode, { ...BORROWED, keysyms }];
    });
    await this.seat.x11.run([this.xkb.setSymbols(keymap, new Map(changes))], signal);
  }

  /**
   * The server forgets a locked group that the keyboard in use lacks, so typing would put a person whose own keyboard has
   * more layouts back in their first. The space bar gets that many groups, all alike. It stays so, or the group would be lost then.
   */
  async makeRoomFor(group: number, signal: AbortSignal): Promise<Keymap> {
    const keymap = await this.seat.x11.ask(this.xkb.getKeymap(), signal);
    const space = keymap.keys.find(({ keysyms, actions }) => keysyms[0] === SPACE && actions.length === 0);
    if (!space) return keymap;
    const groups = Array.from({ length: group + 1 }, (_, index) => index % groupCountOf(space));
    const widened = {
      types: space.types.map((_, index) => space.types[groups[index] ?? 0]),
      groupInfo: groups.length,
      width: space.width,
      keysyms: groups.flatMap((each) => space.keysyms.slice(each * space.width, (each + 1) * space.width)),
    };
    await this.seat.x11.run([this.xkb.setSymbols(keymap, new Map([[space.keycode, widened]]))], signal);
    return await this.seat.x11.ask(this.xkb.getKeymap(), signal);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#debts.disposeAsync();
  }
}
