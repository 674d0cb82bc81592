// KWin takes key codes, and sends its keymap only through a descriptor. Xwayland has been sent it, and tells.
import { DeskError } from "../../errors.ts";
import { characterOfKeysym, formatCombo, keysymOfCharacter } from "../../keys.ts";
import type { KeyCombo, Modifier } from "../../types.ts";
import { MODIFIER_CODES, namedKeyCode, usKeyCode } from "../wayland/key_codes.ts";
import type { Connection } from "../x11/connection.ts";
import { listDevices } from "../x11/input/devices.ts";
import { Layout, type Stroke } from "../x11/input/layout.ts";
import { type Key, Xkb } from "../x11/input/xkb.ts";
import { getAtomName } from "../x11/requests.ts";
import { Body, query } from "../x11/wire.ts";
import type { Session } from "./session.ts";

/** X counts key codes from 8 where the kernel counts from 0. */
const X_OFFSET = 8;
const PURPOSE = "Reading the keyboard layout";
const SYMBOLS_NAME = 1 << 2;

/** The keypad's characters depend on Num Lock, which is not known. */
function isInMainBlock({ keycode }: Key): boolean {
  const code = keycode - X_OFFSET;
  return code <= 53 || code === 57 || code === 86 || code === 89;
}

/** The codes of the keys to press, in order. Without a layout, only the keys that are the same on all are known. */
export class Keymap {
  constructor(private readonly layout?: Layout, private readonly group = 0) {}

  #find(keysym: number): Stroke | undefined {
    const isCharacter = characterOfKeysym(keysym) !== undefined;
    return this.layout?.find(keysym, { mods: 0, group: this.group }, (key) => !isCharacter || isInMainBlock(key));
  }

  modifiers(modifiers: Modifier[]): number[] {
    return [...new Set(modifiers)].map((modifier) => {
      const keycode = this.layout?.keyFor(modifier, this.group, 0);
      return keycode === undefined ? MODIFIER_CODES[modifier] : keycode - X_OFFSET;
    });
  }

  /** Undefined when the layout in use has no key for it. */
  character(character: string): number[] | undefined {
    const stroke = this.#find(keysymOfCharacter(character));
    if (stroke?.group !== this.group || stroke.lockedMods !== 0) return undefined;
    return [...this.modifiers(stroke.held), stroke.keycode - X_OFFSET];
  }

  chord(combo: KeyCombo): number[] {
    const { keysym, modifiers } = combo;
    const character = characterOfKeysym(keysym) ?? "";
    const isShortcut = modifiers.some((modifier) => ["ctrl", "alt", "super"].includes(modifier));
    // Under a layout with no Latin letters, apps match a shortcut by the key's letter in a layout that has them.
    const goesByPlace = isShortcut && /^[a-z]$/.test(character) && this.layout !== undefined;
    // So they would read ctrl+ц as ctrl+w, which is not the chord that the guards were shown.
    const isMisread = isShortcut && /(?!\p{Script=Latin})[\p{L}\p{M}]/u.test(character);
    const stroke = isMisread ? undefined : this.#find(keysym);
    if (stroke && (stroke.group === this.group || goesByPlace)) {
      return [...this.modifiers([...modifiers, ...stroke.held]), stroke.keycode - X_OFFSET];
    }
    const code = goesByPlace ? usKeyCode(combo) : namedKeyCode(keysym);
    if (code !== undefined) return [...this.modifiers(modifiers), code];
    const why = this.layout ? "the keyboard layout has no such key" : "the keyboard layout is not known";
    throw new DeskError("unavailable", `Cannot press ${formatCombo(combo)}: ${why}`, {
      hint: this.layout ? "For text, use `ccdesk type`." : UNKNOWN_LAYOUT_HINT,
    });
  }
}

const UNKNOWN_LAYOUT_HINT =
  "ccdesk reads it from Xwayland. Set DISPLAY as the desktop has it, and choose layouts in System Settings, not with setxkbmap.";

/** setxkbmap changes Xwayland's keymap and not KWin's. It names one like pc+de, where KWin's has no plus sign. */
async function isKWins(x11: Connection, device: number, signal: AbortSignal): Promise<boolean> {
  const { opcode } = await x11.requireExtension("XKEYBOARD", PURPOSE, signal);
  const body = new Body().u16(device, 0).u32(SYMBOLS_NAME);
  const atom = await x11.ask(query("XkbGetNames", opcode, 17, body, (reply) => reply.u32(32)), signal);
  return atom === 0 || !(await x11.ask(getAtomName(atom), signal)).includes("+");
}

export class Keymaps {
  #opened: { x11: Connection; xkb: Xkb } | undefined;

  constructor(private readonly session: Session) {}

  async #open(signal: AbortSignal): Promise<{ x11: Connection; xkb: Xkb; device: number } | undefined> {
    const x11 = await this.session.xwayland.connection(signal);
    if (!x11) return undefined;
    const xkb = this.#opened?.x11 === x11 ? this.#opened.xkb : await Xkb.open(x11, signal);
    this.#opened = { x11, xkb };
    // The server's other keyboards start with a US keymap, whatever KWin's is.
    const devices = await listDevices(x11, PURPOSE, signal);
    const device = devices.find(({ name }) => name.startsWith("xwayland-keyboard"))?.id;
    return device !== undefined && await isKWins(x11, device, signal) ? { x11, xkb, device } : undefined;
  }

  /** As it is now: Plasma can give each window a layout of its own. */
  async current(signal: AbortSignal): Promise<Keymap> {
    const call = { path: "/Layouts", interface: "org.kde.KeyboardLayouts", member: "getLayout" };
    // With a single layout there is no such object.
    const [open, [group] = [0]] = await Promise.all([
      this.#open(signal),
      this.session.kwin.call<[number]>(call, signal),
    ]);
    if (!open) return new Keymap();
    const getKeymap = open.xkb.getKeymap();
    // A request's first argument is its keyboard.
    getKeymap.bytes.set(new Body().u16(open.device).octets, 4);
    return new Keymap(Layout.of(await open.x11.ask(getKeymap, signal)), group);
  }

  async names(signal: AbortSignal): Promise<string[]> {
    const open = await this.#open(signal);
    return await open?.xkb.groupNames(open.x11, signal) ?? [];
  }
}
