// A compositor drops a keysym that its layout lacks, and says nothing. It sends its keymap only as a descriptor, so the
// layout is compiled again here, by the xkbcomp that Xwayland needs too.
import { DeskError } from "../../errors.ts";
import { readState, writeState } from "../../os/files.ts";
import { requireProgram } from "../../os/packages.ts";
import { runProgram } from "../../os/programs.ts";
import { quote } from "../../text.ts";
import { canonicalKeysym } from "../legacy_keysyms.ts";

const XKM = { symbolsSection: 2, groups: 4, hasActions: 0x10, hasBehaviour: 0x20 } as const;
/** XKB's keycodes are the kernel's and this. */
const KEYCODE_OFFSET = 8;

export interface Key {
  /** The layout's own number, which may be older than Unicode. */
  keysym: number;
  /** The kernel's. */
  code: number;
  /** 0 is plain, 1 has Shift, 2 has AltGr, 3 has both. */
  level: number;
}

/** By ccdesk's keysym, the first key that has it: the one that compositors pick. */
export type Keymap = ReadonlyMap<number, Key>;

/** Every keysym of the first group of a compiled keymap, by keycode and then by level. */
function keysOfXkm(bytes: Uint8Array): Key[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const sections = Array.from({ length: bytes[7] }, (_, index) => 12 + 8 * index);
  const entry = sections.find((at) => view.getUint16(at, true) === XKM.symbolsSection);
  if (entry === undefined) return [];
  let at = view.getUint16(entry + 6, true) + 8;
  const skipNames = (mask: number): void => {
    for (let group = 0; group < XKM.groups; group++) {
      if (mask & 1 << group) at += (view.getUint16(at, true) + 5) & ~3;
    }
  };
  skipNames(1);
  const [first, last, namedGroups] = bytes.subarray(at, at += 4);
  skipNames(namedGroups);
  const keys: Key[] = [];
  for (let keycode = first; keycode <= last; keycode++) {
    const [levels, groupInfo, , flags] = bytes.subarray(at, at += 4);
    const count = levels * (groupInfo & 0xf);
    skipNames(flags);
    for (let level = 0; level < Math.min(levels, count); level++) {
      const keysym = view.getUint32(at + 4 * level, true);
      if (keysym !== 0) keys.push({ keysym, code: keycode - KEYCODE_OFFSET, level });
    }
    at += 4 * count + (flags & XKM.hasActions ? 8 * count : 0) + (flags & XKM.hasBehaviour ? 4 : 0);
  }
  return keys;
}

async function compile(symbols: string, signal: AbortSignal): Promise<Key[]> {
  const source = `xkb_keymap { xkb_keycodes { include "evdev+aliases(qwerty)" }; xkb_types { include "complete" };
    xkb_compat { include "complete" }; xkb_symbols { include "pc+${symbols}+inet(evdev)" }; };`;
  const program = requireProgram("xkbcomp", "Knowing the keyboard's layout");
  const input = new TextEncoder().encode(source);
  const { code, stdout } = await runProgram(program, ["-w", "0", "-xkm", "-", "-"], { signal, input });
  return code === 0 && stdout.length > 0 ? keysOfXkm(stdout) : [];
}

/** `layout` reads like "de" or "de(nodeadkeys)". */
export async function loadKeymap(layout: string, stateDir: string, signal: AbortSignal): Promise<Keymap> {
  const cache = `${stateDir}/keymap-${layout}`;
  const isName = /^[\w-]+(\([\w-]+\))?$/.test(layout);
  const known = isName ? readState<Key[]>(cache) : [];
  const keys = known ?? await compile(layout, signal);
  if (keys.length === 0) {
    throw new DeskError("unavailable", `xkbcomp does not know the keyboard layout ${quote(layout, 60)}`, {
      hint: "Choose one of the system's layouts, or use `ccdesk set-value`.",
    });
  }
  if (!known) writeState(cache, keys);
  return new Map(keys.toReversed().map((key) => [canonicalKeysym(key.keysym), key]));
}
