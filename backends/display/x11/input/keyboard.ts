// Every click loads this file for `prepare`, so all that needs the keymap is behind an import.
import type { Keyboard } from "../../../types.ts";
import { mend } from "./journal.ts";
import { releaseHeldKeys, type Seat } from "./seat.ts";

export function createKeyboard(seat: Seat): Keyboard {
  return {
    async prepare(signal) {
      await mend(seat, signal);
      await releaseHeldKeys(seat.x11, signal);
    },
    type: async (text, options, pacing) => (await import("./typing.ts")).typeText(seat, text, options, pacing),
    press: async (combos, options, pacing) => (await import("./chords.ts")).pressChords(seat, combos, options, pacing),
    hold: async (modifiers, signal) => {
      if (modifiers.length === 0) return new AsyncDisposableStack();
      return await (await import("./chords.ts")).holdModifiers(seat, modifiers, signal);
    },
    async layout(signal) {
      const xkb = await (await import("./xkb.ts")).Xkb.open(seat.x11, signal);
      const [names, state] = await Promise.all([
        xkb.groupNames(seat.x11, signal),
        seat.x11.ask(xkb.getState(), signal),
      ]);
      return names.map((name, group) => names.length > 1 && group === state.locks.group ? `${name} (active)` : name)
        .join(", ");
    },
  };
}
