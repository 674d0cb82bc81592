// Keys for what the layout has. Other text goes in through the Shell's input method, or else by a paste.
import { DeskError } from "../../errors.ts";
import { keysymOfCharacter, parseCombo } from "../../keys.ts";
import { NEVER_ABORTED, once, sleep, until } from "../../os/wait.ts";
import type { Keyboard, KeyCombo, Modifier, WindowInfo } from "../../types.ts";
import type { SelectionStore } from "../wayland/clipboard.ts";
import { createKeyboard } from "../wayland/keyboard.ts";
import { settle } from "../wayland/settle.ts";
import type { Control } from "./control.ts";
import type { Gnome, SeatState } from "./desktop.ts";
import { Layouts, sourcesInUse, type Stroke } from "./layouts.ts";
import type { InputEvent } from "./remote.ts";

const KEYS_AT_ONCE = 32;
/** A Wayland message holds 4,096 bytes. */
const COMMITTED_AT_ONCE = 500;
const CAPS_LOCK = 0x2;
/** Shift, Ctrl, Alt, Super and AltGr. */
const HELD_MODIFIERS = 0x1 | 0x4 | 0x8 | 0x40 | 0x80;
const LET_GO_LIMIT_MS = 2000;
/** Without the extension, nothing tells when a key is back from it. */
const IBUS_MS = 25;

function presses(strokes: Stroke[]): InputEvent[] {
  return strokes.map(({ type, code }) => ({ type, code, isDown: true }));
}

function releases(strokes: Stroke[]): InputEvent[] {
  return strokes.toReversed().map(({ type, code }) => ({ type, code, isDown: false }));
}

function taps(strokes: Stroke[]): InputEvent[] {
  return strokes.flatMap((stroke) => [...presses([stroke]), ...releases([stroke])]);
}

function modifierStrokes(modifiers: Modifier[]): Stroke[] {
  return modifiers.map((modifier) => ({ type: "keysym", code: parseCombo(modifier).keysym }));
}

export function gnomeKeyboard(gnome: Gnome, control: Control, selections: () => Promise<SelectionStore>): Keyboard {
  const { extension, shell, stateDir } = gnome;
  const modifiersNow = async (signal: AbortSignal): Promise<number | undefined> =>
    (await extension?.ask<SeatState>("Seat", null, signal))?.modifiers;
  // Asked for each piece, since a chord or a change of window can switch the layout.
  const layouts = async (signal: AbortSignal): Promise<Layouts> =>
    Layouts.of(await sourcesInUse(gnome, signal), stateDir, signal);
  const chord = async (combo: KeyCombo, signal: AbortSignal): Promise<Stroke[]> => {
    return [...modifierStrokes(combo.modifiers), (await layouts(signal)).forChord(combo)];
  };
  const runsIBus = once(() => shell.bus.hasOwner("org.freedesktop.IBus", { signal: NEVER_ABORTED }));
  const waitForIBus = async (): Promise<void> => {
    if (await runsIBus()) await sleep(IBUS_MS, NEVER_ABORTED).then(() => gnome.wayland.sync(NEVER_ABORTED));
  };
  const send = async (events: InputEvent[]): Promise<void> => {
    await control.send(events);
    // The keys have gone out, so a failure here must not keep them from being counted, or let go.
    await (extension ? extension.ask("DrainKeys", null, NEVER_ABORTED) : waitForIBus()).catch(() => {});
  };
  const hold = async (strokes: Stroke[]): Promise<AsyncDisposable> => {
    await send(presses(strokes)).catch(async (error: unknown) => {
      // Some of them may have been taken.
      await send(releases(strokes)).catch(() => {});
      throw error;
    });
    return { [Symbol.asyncDispose]: () => send(releases(strokes)) };
  };
  /** A key comes back from IBus with the modifiers of that later moment, so those change only while none is on its way. */
  const strike = async (strokes: Stroke[]): Promise<void> => {
    if (strokes.length === 1 && !strokes[0].isShifted) return await send(taps(strokes));
    await using _held = await hold(strokes);
  };
  const tap = async (combo: KeyCombo, signal: AbortSignal): Promise<void> => await strike(await chord(combo, signal));
  const mayHaveCapsLock = async (signal: AbortSignal): Promise<boolean> => {
    const modifiers = await modifiersNow(signal);
    if (modifiers !== undefined) return (modifiers & CAPS_LOCK) !== 0;
    return await (await control.remote(signal)).hasCapsLock(signal) ?? true;
  };

  /** The app may sleep while it waits for the Shell, so it is watched again once the Shell has had its turn. */
  const converse = async (receiver: WindowInfo | null, signal: AbortSignal): Promise<void> => {
    await settle(receiver, signal);
    await gnome.wayland.sync(signal);
    await settle(receiver, signal);
  };
  const insert = async (characters: string[], receiver: WindowInfo | null, signal: AbortSignal): Promise<number> => {
    // Keys take another way than this text, and an app keeps only the last of two commits that it reads together.
    await settle(receiver, signal);
    const part = characters.slice(0, COMMITTED_AT_ONCE);
    if (await extension?.ask<boolean>("CommitText", part.join(""), signal)) {
      await converse(receiver, NEVER_ABORTED);
      return part.length;
    }
    const { pasteText, requireFocusStayed } = await import("../wayland/paste.ts");
    await pasteText(await selections(), characters.join(""), receiver, async (combo) => {
      await converse(receiver, signal);
      await requireFocusStayed(gnome, receiver, signal);
      await tap(combo, signal);
      await converse(receiver, NEVER_ABORTED);
    }, signal);
    return characters.length;
  };

  return createKeyboard({
    async prepare(signal) {
      await shell.requireUnlocked(signal);
      // Here, before the guards look: the portal's dialog takes the focus, and the stop button shifts the top bar.
      await control.remote(signal);
      await extension?.ask("Still", null, signal);
      const areLetGo = async () => ((await modifiersNow(signal) ?? 0) & HELD_MODIFIERS) === 0 || undefined;
      if (await until(areLetGo, { limitMs: LET_GO_LIMIT_MS, signal })) return;
      throw new DeskError("user_active", "A modifier key is being held down, so nothing was sent", {
        hint: "Let go of it, and try again.",
      });
    },
    layout: async (signal) => (await sourcesInUse(gnome, signal)).map(([, id]) => id).join(", "),
    ready: (signal) => control.ready("keyboard", null, signal),
    async type(characters, receiver, signal) {
      const [known, isCapsLocked] = await Promise.all([layouts(signal), mayHaveCapsLock(signal)]);
      const strokes = characters.slice(0, KEYS_AT_ONCE).map((character) => {
        const hasCase = character.toLowerCase() !== character.toUpperCase();
        return isCapsLocked && hasCase ? undefined : known.forText(keysymOfCharacter(character));
      });
      if (!strokes.every((stroke) => stroke !== undefined)) return await insert(characters, receiver, signal);
      const shiftedAt = await runsIBus() ? strokes.findIndex(({ isShifted }) => isShifted) : -1;
      if (shiftedAt === 0) return await strike([strokes[0]]).then(() => 1);
      const run = shiftedAt < 0 ? strokes : strokes.slice(0, shiftedAt);
      await send(taps(run));
      return run.length;
    },
    tap: (combo, _receiver, signal) => tap(combo, signal),
    down: async (combo, _receiver, signal) => hold(await chord(combo, signal)),
    hold: (modifiers) => hold(modifierStrokes(modifiers)),
  }, gnome);
}
