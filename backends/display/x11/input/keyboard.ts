// Every click loads this file for `prepare`, so all that needs the keymap is behind an import.
import type { Keyboard } from "../../../types.ts";
import { queryPointer } from "../requests.ts";
import { mend } from "./journal.ts";
import { releaseHeldKeys, type Seat } from "./seat.ts";
import type { Xkb } from "./xkb.ts";

/** All but Caps Lock and the usual bit of Num Lock. */
const MODIFIERS_BUT_LOCKS = 0xed;

export function createKeyboard(seat: Seat): Keyboard {
  const openXkb = async (signal: AbortSignal): Promise<Xkb> => (await import("./xkb.ts")).Xkb.open(seat.x11, signal);
  return {
    async prepare(signal) {
      await mend(seat, signal);
      const { x11 } = seat;
      const [{ mask }] = await Promise.all([x11.ask(queryPointer(x11.root), signal), releaseHeldKeys(seat, signal)]);
      // Sticky Keys keeps a modifier on after its key is up.
      if (mask & MODIFIERS_BUT_LOCKS) await x11.run([(await openXkb(signal)).clearLatches()], signal);
    },
    type: async (text, options, pacing) => (await import("./typing.ts")).typeText(seat, text, options, pacing),
    press: async (combos, options, pacing) => (await import("./chords.ts")).pressChords(seat, combos, options, pacing),
    down: async (combo, pacing) => (await import("./chords.ts")).holdKey(seat, combo, pacing),
    hold: async (modifiers, signal) => {
      if (modifiers.length === 0) return new AsyncDisposableStack();
      return await (await import("./chords.ts")).holdModifiers(seat, modifiers, signal);
    },
    async layout(signal) {
      const xkb = await openXkb(signal);
      const [names, state] = await Promise.all([
        xkb.groupNames(seat.x11, signal),
        seat.x11.ask(xkb.getState(), signal),
      ]);
      return names.map((name, group) => names.length > 1 && group === state.locks.group ? `${name} (active)` : name)
        .join(", ");
    },
  };
}
