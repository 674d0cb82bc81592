// The last resort. ydotool 1.x writes to the kernel, so it reaches whichever session is on the console, and it knows
// neither the keyboard's layout nor where the pointer is.
import { DeskError } from "../../errors.ts";
import { characterOfKeysym, formatCombo } from "../../keys.ts";
import { requireProgram } from "../../os/packages.ts";
import { runProgram } from "../../os/programs.ts";
import { NEVER_ABORTED } from "../../os/wait.ts";
import { oneLine } from "../../text.ts";
import type { KeyCombo } from "../../types.ts";
import { Selections } from "../wayland/clipboard.ts";
import { MODIFIER_CODES, usKeyCode, usKeyOf } from "../wayland/key_codes.ts";
import { pasteText, requireFocusStayed } from "../wayland/paste.ts";
import type { PointerDevice, PointerEvent } from "../wayland/pointer.ts";
import type { Seat } from "../wayland/seat.ts";
import { settle } from "../wayland/settle.ts";
import type { Keys } from "./wtype.ts";

const FIRST_BUTTON = 272;
const [PRESS, RELEASE] = [0x40, 0x80];

async function ydotool(env: Record<string, string>, args: (string | number)[]): Promise<void> {
  const program = requireProgram("ydotool", "Input on this compositor");
  const { code, text, stderr } = await runProgram(program, args.map(String), { signal: NEVER_ABORTED, env });
  if (code === 0) return;
  const message = `ydotool failed: ${oneLine((stderr || text).trim())}`;
  throw new DeskError("unavailable", message, { hint: "It must be version 1.0 or later, with ydotoold running." });
}

/** Before 1.0, `key` takes names, and types the digits of a key's code. */
async function requireRecent(env: Record<string, string>, signal: AbortSignal): Promise<void> {
  const program = requireProgram("ydotool", "Input on this compositor");
  const { text, stderr } = await runProgram(program, ["help"], { signal, env });
  if (!/\brecorder\b/.test(text + stderr)) return;
  throw new DeskError("unavailable", "This ydotool is older than 1.0", { hint: "Install a later one." });
}

function codesOf(combo: KeyCombo): number[] {
  const code = usKeyCode(combo);
  if (code === undefined) {
    throw new DeskError("unavailable", `ydotool has no key for ${formatCombo(combo)}`, {
      hint: "It knows the keys of a US keyboard. For text, use `ccdesk type`.",
    });
  }
  const shift = usKeyOf(characterOfKeysym(combo.keysym))?.needsShift ? ["shift" as const] : [];
  return [...new Set([...combo.modifiers, ...shift])].map((modifier) => MODIFIER_CODES[modifier]).concat(code);
}

export function ydotoolKeyboard(env: Record<string, string>, seat: Seat): Keys {
  const presses = (codes: number[]): string[] => codes.map((code) => `${code}:1`);
  const releases = (codes: number[]): string[] => codes.toReversed().map((code) => `${code}:0`);
  const tap = (combo: KeyCombo): Promise<void> =>
    ydotool(env, ["key", ...presses(codesOf(combo)), ...releases(codesOf(combo))]);
  const down = async (codes: number[]): Promise<AsyncDisposable> => {
    await ydotool(env, ["key", ...presses(codes)]);
    return { [Symbol.asyncDispose]: () => ydotool(env, ["key", ...releases(codes)]) };
  };
  return {
    ready: (signal) => requireRecent(env, signal),
    // Its own typing assumes a US layout, and drops what that lacks.
    async type(characters, receiver, signal) {
      const press = async (chord: KeyCombo): Promise<void> => {
        await requireFocusStayed(seat, receiver, signal);
        await tap(chord);
        await settle(receiver, NEVER_ABORTED);
      };
      await pasteText(new Selections(env), characters.join(""), receiver, press, signal);
      return characters.length;
    },
    tap,
    down: (combo) => down(codesOf(combo)),
    hold: (modifiers) => down(modifiers.map((modifier) => MODIFIER_CODES[modifier])),
  };
}

function pointerArgs(event: PointerEvent): (string | number)[] {
  if (event.type === "button") {
    return ["click", `0x${(event.code - FIRST_BUTTON | (event.isDown ? PRESS : RELEASE)).toString(16)}`];
  }
  if (event.type === "move") return ["mousemove", "--absolute", "-x", event.point.x, "-y", event.point.y];
  // The kernel's wheel counts upwards.
  return [
    "mousemove",
    "--wheel",
    "-x",
    event.axis === "x" ? event.step : 0,
    "-y",
    event.axis === "y" ? -event.step : 0,
  ];
}

export function ydotoolPointer(env: Record<string, string>): PointerDevice {
  return {
    ready: (_point, signal) => requireRecent(env, signal),
    async send(events, { monitors }) {
      // It moves to the top left corner, and from there by the point. With several monitors that corner could be any.
      if (monitors.length > 1) {
        throw new DeskError("unavailable", "ydotool cannot aim the pointer on more than one monitor", {
          hint: "Use `ccdesk key` and `ccdesk type`, or a private screen.",
        });
      }
      for (const event of events) await ydotool(env, pointerArgs(event));
    },
  };
}
