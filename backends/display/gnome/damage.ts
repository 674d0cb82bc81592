// A picture costs the Shell a PNG, so waits look again only after it has painted. It does not say which part.
import type { Damage } from "../../types.ts";
import type { Gnome } from "./desktop.ts";
import type { Extension } from "./shell.ts";

export function createDamage(gnome: Gnome, extension: Extension): Damage {
  return {
    async watch(onDamage, signal) {
      const screen = { x: 0, y: 0, ...(await gnome.layout(signal)).size };
      const ended = new AbortController();
      const follow = async (known: number): Promise<never> => {
        for (;;) {
          const count = await extension.ask<number>("NextFrame", known, ended.signal);
          if (count !== known && !ended.signal.aborted) onDamage(screen);
          known = count;
        }
      };
      // After a failure the watcher takes a picture, and that says what is wrong.
      follow(await extension.ask<number>("NextFrame", null, signal)).catch(() =>
        ended.signal.aborted || onDamage(screen)
      );
      return { [Symbol.dispose]: () => ended.abort() };
    },
  };
}
