// The XKB requests in use, and their bytes.
import { DeskError } from "../../../errors.ts";
import type { Connection } from "../connection.ts";
import { getAtomName } from "../requests.ts";
import { Body, type Packet, padded, type Query, query, type Request, request } from "../wire.ts";
import { listDevices } from "./devices.ts";

const CORE_KEYBOARD = 0x100;
const [KEY_TYPES, KEY_SYMS, KEY_ACTIONS] = [1, 2, 16];
const [SLOW_KEYS, BOUNCE_KEYS] = [2, 4];
const GROUP_NAMES = 1 << 12;

/** Which level of a key each set of modifiers chooses. */
export interface KeyType {
  /** The modifiers that count. */
  mask: number;
  levels: Map<number, number>;
}

/** What is printed on a key. */
export interface KeySymbols {
  /** The index of the key's type in each of four groups. */
  types: number[];
  /** The number of groups in the low four bits; above them, what happens in a group that the key lacks. */
  groupInfo: number;
  width: number;
  /** `width` for each group. */
  keysyms: number[];
}

/** What the server itself does on a key, such as setting or locking modifiers. */
export interface KeyAction {
  kind: number;
  mods: number;
}

export const SET_MODS = 1;
/** Setting, latching and locking the modifiers, then the same for the group. */
export const STATE_ACTIONS = [SET_MODS, 2, 3, 4, 5, 6];

export interface Key extends KeySymbols {
  keycode: number;
  /** One for each keysym, or none. */
  actions: KeyAction[];
}

export interface Keymap {
  types: KeyType[];
  /** For consecutive keycodes. */
  keys: Key[];
}

export interface Locks {
  mods: number;
  group: number;
}

export interface KeyboardState {
  device: number;
  locks: Locks;
  latchedMods: number;
}

/** Sets the locked modifiers under `mask`, and the group unless it is null. */
export interface LockChange {
  mask: number;
  mods: number;
  group: number | null;
}

export function decodeKeymap(reply: Packet): Keymap {
  let at = 40;
  const types = Array.from({ length: reply.u8(15) }, (): KeyType => {
    const [mask, entryCount, hasPreserve] = [reply.u8(at), reply.u8(at + 5), reply.u8(at + 6)];
    const entries = reply.list(at + 8, entryCount, 8, (entry) => entry).filter((entry) => reply.u8(entry));
    at += 8 + entryCount * (hasPreserve ? 12 : 8);
    // Of two entries for the same modifiers, the first one holds.
    return { mask, levels: new Map(entries.reverse().map((entry) => [reply.u8(entry + 1), reply.u8(entry + 2)])) };
  });
  const keys = Array.from({ length: reply.u8(20) }, (_, index): Key => {
    const [types, groupInfo, width] = [[...reply.slice(at, 4)], reply.u8(at + 4), reply.u8(at + 5)];
    const keysyms = reply.u32s(at + 8, reply.u16(at + 6));
    at += 8 + 4 * keysyms.length;
    return { keycode: reply.u8(17) + index, types, groupInfo, width, keysyms, actions: [] };
  });
  const actionCounts = reply.slice(at, reply.u8(24));
  if (actionCounts.length > keys.length) throw new RangeError("A keymap has actions for more keys than it has");
  at += padded(actionCounts.length);
  actionCounts.forEach((count, index) => {
    keys[index].actions = reply.list(at, count, 8, (each) => ({ kind: reply.u8(each), mods: reply.u8(each + 2) }));
    at += 8 * count;
  });
  return { types, keys };
}

export class Xkb {
  #known: { bytes: Uint8Array; keymap: Keymap } | undefined;

  /** `device` is the XTEST keyboard. Its keymap is the one that apps read fake keys by, and may be unlike a person's. */
  private constructor(
    private readonly opcode: number,
    private readonly device = CORE_KEYBOARD,
    /** For an agent with a keyboard of its own: the person's, which apps read its keys by. */
    readonly persons?: number,
  ) {}

  static async open(x11: Connection, signal: AbortSignal): Promise<Xkb> {
    const [{ opcode }, devices] = await Promise.all([
      x11.requireExtension("XKEYBOARD", "Sending keys", signal),
      listDevices(x11, "Sending keys", signal),
    ]);
    const [, core] = await Promise.all([
      x11.ask(query("XkbUseExtension", opcode, 0, new Body().u16(1, 0), () => {}), signal),
      x11.ask(new Xkb(opcode).getState(), signal),
    ]);
    // An agent's own keyboard is not the first, and apps read its keys by the keymap of the first all the same.
    const first = devices.find(({ kind }) => kind === "master keyboard");
    if (first && first.id !== core.device) return new Xkb(opcode, first.id, first.id);
    const device = devices.find(({ isXtest, master }) => isXtest && master === core.device);
    if (device) return new Xkb(opcode, device.id);
    throw new DeskError("unavailable", `The X display ${x11.name} has no XTEST keyboard`, {
      hint: "Turn the XTEST extension on in the X server, or use a private screen.",
    });
  }

  getState(keyboard = CORE_KEYBOARD): Query<KeyboardState> {
    return query("XkbGetState", this.opcode, 4, new Body().u16(keyboard), (reply) => {
      return { device: reply.u8(1), latchedMods: reply.u8(10), locks: { mods: reply.u8(11), group: reply.u8(13) } };
    });
  }

  setLocks({ mask, mods, group }: LockChange, keyboard = CORE_KEYBOARD): Request {
    const body = new Body().u16(keyboard).u8(mask, mods & mask, group === null ? 0 : 1, group ?? 0);
    return request("XkbLatchLockState", this.opcode, 5, body.skip(6));
  }

  clearLatches(): Request {
    return request("XkbLatchLockState", this.opcode, 5, new Body().u16(CORE_KEYBOARD).skip(4).u8(0xff).skip(5));
  }

  /** The name of the accessibility aid that would drop quick keys, if one is on. */
  getKeyFilter(): Query<string | undefined> {
    return query("XkbGetControls", this.opcode, 6, new Body().u16(this.device), (reply) => {
      return reply.u32(56) & SLOW_KEYS ? "Slow Keys" : reply.u32(56) & BOUNCE_KEYS ? "Bounce Keys" : undefined;
    });
  }

  /** The same object for as long as the keymap stays the same. */
  getKeymap(): Query<Keymap> {
    const body = new Body().u16(this.device, KEY_TYPES | KEY_SYMS | KEY_ACTIONS).skip(20);
    return query("XkbGetMap", this.opcode, 8, body, (reply) => {
      const bytes = reply.bytes.subarray(4);
      if (!this.#known?.bytes.every((byte, index) => byte === bytes[index])) {
        this.#known = { bytes, keymap: decodeKeymap(reply) };
      }
      return this.#known.keymap;
    });
  }

  /** Changes the XTEST keyboard alone. It is one request, since every app reloads its keymap after each. */
  setSymbols({ keys }: Keymap, changes: Map<number, KeySymbols>): Request {
    const [first, last] = [Math.min(...changes.keys()), Math.max(...changes.keys())];
    const range = keys.filter(({ keycode }) => keycode >= first && keycode <= last)
      .map((key) => changes.get(key.keycode) ?? key);
    const total = range.reduce((count, { keysyms }) => count + keysyms.length, 0);
    const body = new Body().u16(this.device, KEY_SYMS, 0).u8(keys[0].keycode, keys.at(-1)!.keycode, 0, 0)
      .u8(first, range.length).u16(total).skip(18);
    for (const { types, groupInfo, width, keysyms } of range) {
      body.u8(...types, groupInfo, width).u16(keysyms.length).u32(...keysyms);
    }
    return request("XkbSetMap", this.opcode, 9, body);
  }

  /** Such as "English (US)", for each group of the keyboard that was last used. */
  async groupNames(x11: Connection, signal: AbortSignal): Promise<string[]> {
    const body = new Body().u16(CORE_KEYBOARD, 0).u32(GROUP_NAMES);
    const names = query("XkbGetNames", this.opcode, 17, body, (reply) => reply.u32s(32, reply.u32(4)));
    return await Promise.all((await x11.ask(names, signal)).map((atom) => x11.ask(getAtomName(atom), signal)));
  }
}
