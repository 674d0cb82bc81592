// A virtual keyboard is given its keymap through a descriptor, so wtype makes it. Each run of wtype builds a keymap of
// its own: the keysyms of its arguments, then those of its stdin, on key codes that count from 1.
import { DeskError } from "../../errors.ts";
import { characterOfKeysym, keysymOfCharacter } from "../../keys.ts";
import { requireProgram } from "../../os/packages.ts";
import { listProcesses } from "../../os/processes.ts";
import { runProgram } from "../../os/programs.ts";
import { NEVER_ABORTED, withDeadline } from "../../os/wait.ts";
import { oneLine } from "../../text.ts";
import type { KeyCombo, Modifier, WindowInfo } from "../../types.ts";
import type { Wayland } from "../wayland/client.ts";
import { Selections } from "../wayland/clipboard.ts";
import { usKeyCode, usKeyOf } from "../wayland/key_codes.ts";
import type { KeyboardDevice } from "../wayland/keyboard.ts";
import { pasteText, requireFocusStayed } from "../wayland/paste.ts";
import type { Seat } from "../wayland/seat.ts";
import { settle } from "../wayland/settle.ts";

export type Keys = Omit<KeyboardDevice, "prepare" | "layout">;

/** wtype takes over 4 ms for each. */
const PIECE_CHARACTERS = 20;
/** Codes 2 to 13. Chromium takes a character on code 1 for Escape, and one on code 14 for BackSpace. */
const PIECE_KEYS = 12;
/** The key beside the left Shift of an ISO keyboard, which shortcuts do not use. */
const SPARE_CODE = 86;
const LEFT_TAB = 0xfe20;
/** Characters for private use, which no shortcut is bound to. */
const FIRST_FILLER = 0x10f0000;
/** More than a pipe holds, even with pages of 64 KiB. wtype skips NULs. */
const PIPE_FULL = 2 ** 20 + 2 ** 17;
const LIMIT_MS = 10_000;

/** Arguments that use up the key codes before `code`. Each is the release of a key that is not down. */
function fillersBefore(code: number): string[] {
  return Array.from({ length: code - 1 }, (_, index) => ["-p", hex(FIRST_FILLER + index)]).flat();
}

function hex(keysym: number): string {
  return `0x${keysym.toString(16)}`;
}

function modifierArgs(flag: "-M" | "-m", modifiers: Modifier[]): string[] {
  return modifiers.flatMap((modifier) => [flag, modifier === "super" ? "logo" : modifier]);
}

/**
 * wtype's keys have one level, so the key itself must be what Shift would make of it. But sway matches its own shortcuts
 * by the small letter, and apps match Ctrl+Shift+1 by the digit.
 */
function keysymToSend({ modifiers, key, keysym }: KeyCombo): number {
  if (!modifiers.includes("shift") || modifiers.includes("super")) return keysym;
  if (key === "Tab") return LEFT_TAB;
  const character = characterOfKeysym(keysym) ?? "";
  const shifted = modifiers.length === 1 && usKeyOf(character)?.shifted || character.toUpperCase();
  return [...shifted].length === 1 ? keysymOfCharacter(shifted) : keysym;
}

/** `whileDown` comes between the press and the release. */
export function chordArgs(combo: KeyCombo, whileDown: string[] = []): string[] {
  const key = hex(keysymToSend(combo));
  return [
    // Compositors and games may go by a key's code, so it gets the one that it has on a US keyboard.
    ...fillersBefore(usKeyCode(combo) ?? SPARE_CODE),
    ...modifierArgs("-M", combo.modifiers),
    ...["-P", key, ...whileDown, "-p", key],
    ...modifierArgs("-m", combo.modifiers),
    // GTK runs no binding for the last keysym of a keymap.
    ...["-p", "VoidSymbol"],
  ];
}

function pieceLength(characters: string[]): number {
  const keys = new Set<string>();
  const end = characters.findIndex((each, index) => keys.add(each).size > PIECE_KEYS || index === PIECE_CHARACTERS);
  return end < 0 ? characters.length : end;
}

/** An X app asks for the keymap when it reads a key, and the keymap may leave with wtype. */
function lingering(receiver: WindowInfo | null): string[] {
  return receiver?.instance ? ["-s", "50"] : [];
}

function isWide(character: string): boolean {
  return character.length > 1;
}

/** On Wayland, Chromium and Electron keep 16 bits of a key's character. They are known by their helper processes. */
async function mayBeChromium(receiver: WindowInfo | null, signal: AbortSignal): Promise<boolean> {
  if (receiver?.instance) return false;
  if (!receiver?.pid) return true;
  const pid = String(receiver.pid);
  // With the app itself, so that an empty list means that nothing is known.
  const commands = await listProcesses(["-p", pid, "--ppid", pid], ["args"], signal);
  return commands.length === 0 || commands.some((command) => command.includes("--type="));
}

function failure(stderr: string): DeskError {
  return new DeskError("unavailable", `wtype failed: ${oneLine(stderr.trim()) || "it did not say why"}`, {
    hint: "Where the compositor has no virtual keyboard, install ydotool and set CCDESK_YDOTOOL=1.",
  });
}

export function wtypeKeyboard(
  desktopEnv: Record<string, string>,
  wayland: Wayland,
  seat: Seat,
): Keys & AsyncDisposable {
  // In any other encoding wtype drops what is not ASCII.
  const env = { ...desktopEnv, LC_ALL: "C.UTF-8" };
  const program = (): string => requireProgram("wtype", "Typing");

  /** To its end, whatever happens meanwhile: killed between a press and its release, it would leave the key down. */
  const run = async (args: string[], signal: AbortSignal, text?: string): Promise<void> => {
    const input = text === undefined ? undefined : new TextEncoder().encode(text);
    signal.throwIfAborted();
    const { code, stderr } = await runProgram(program(), args, { signal: NEVER_ABORTED, env, input });
    if (code !== 0) throw failure(stderr);
  };

  /** Runs the arguments up to `-`, and the rest at disposal, or when this process dies and so closes the pipe. */
  const pause = async (args: string[], signal: AbortSignal): Promise<AsyncDisposable> => {
    const streams = { stdin: "piped", stdout: "null", stderr: "piped" } as const;
    const child = new Deno.Command(program(), { args, env, clearEnv: true, detached: true, ...streams }).spawn();
    const [writer, ended] = [child.stdin.getWriter(), child.output()];
    const late = (): DeskError => {
      child.kill("SIGKILL");
      return new DeskError("timeout", `wtype did not answer within ${LIMIT_MS / 1000} s`, { hint: "Try again." });
    };
    await using stack = new AsyncDisposableStack();
    stack.defer(async () => {
      await withDeadline(writer.close().catch(() => {}).then(() => ended), LIMIT_MS, NEVER_ABORTED, late);
    });
    // The write can end only once wtype reads, and so tells that the compositor has all that came before the `-`.
    const reads = writer.write(new Uint8Array(PIPE_FULL)).then(() => true, () => false);
    if (await withDeadline(reads, LIMIT_MS, signal, late)) return stack.move();
    throw failure(new TextDecoder().decode((await ended).stderr));
  };

  const tap: NonNullable<Keys["tap"]> = async (combo, receiver, signal) => {
    if (!desktopEnv.HYPRLAND_INSTANCE_SIGNATURE) {
      return await run([...chordArgs(combo), ...lingering(receiver)], signal);
    }
    // Hyprland takes the keymap back as wtype leaves, and GTK looks a shortcut up by the last one that it has read.
    signal.throwIfAborted();
    await using _keymap = await pause([...chordArgs(combo), "-"], NEVER_ABORTED);
    // The key has gone out, and the caller's own wait tells of a frozen app.
    await settle(receiver, signal).catch(() => {});
  };
  let standIn: AsyncDisposable | undefined;
  return {
    forgetsHeld: true,
    async ready(signal) {
      if (await wayland.seatHas("keyboard", signal)) return;
      // Apps ask for the keyboard when the seat gets its first, and miss the keys that come before they have.
      await standIn?.[Symbol.asyncDispose]();
      standIn = await pause(["-p", "VoidSymbol", "-"], signal);
      await settle(await seat.receiver(null, signal), signal);
    },
    async type(characters, receiver, signal) {
      // As the last keysym of its keymap, a space would not press a button.
      if (characters.length === 1 && characters[0] === " ") {
        await tap({ modifiers: [], key: "space", keysym: 0x20 }, receiver, signal);
        return 1;
      }
      const wideAt = characters.findIndex(isWide);
      const mustPaste = wideAt >= 0 && await mayBeChromium(receiver, signal);
      if (mustPaste && wideAt === 0) {
        // With what joins them into one emoji, and no more: clipboard managers keep what is pasted.
        const count = [...characters.join("").match(/^[\u{10000}-\u{10ffff}\u200d\ufe0f]+/u)![0]].length;
        const press = async (chord: KeyCombo): Promise<void> => {
          await requireFocusStayed(seat, receiver, signal);
          await tap(chord, receiver, signal);
          // Cut short, the app would paste the person's own clipboard, which is put back next.
          await settle(receiver, NEVER_ABORTED);
        };
        await pasteText(new Selections(desktopEnv), characters.slice(0, count).join(""), receiver, press, signal);
        return count;
      }
      const count = pieceLength(mustPaste ? characters.slice(0, wideAt) : characters);
      // On stdin, since anyone can read a program's arguments.
      await run([...fillersBefore(2), "-", ...lingering(receiver)], signal, characters.slice(0, count).join(""));
      return count;
    },
    tap,
    down: (combo, _receiver, signal) => pause(chordArgs(combo, ["-"]), signal),
    hold: (modifiers, signal) =>
      pause([...fillersBefore(2), ...modifierArgs("-M", modifiers), "-", ...modifierArgs("-m", modifiers)], signal),
    [Symbol.asyncDispose]: async () => await standIn?.[Symbol.asyncDispose](),
  };
}
