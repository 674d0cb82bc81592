// Mutter has one idle time for all input, ccdesk's too.
import { until } from "../../os/wait.ts";
import type { Idle } from "../../types.ts";
import { ECHO_MS, ownInputEnd } from "../wayland/own_input.ts";
import type { Gnome } from "./desktop.ts";

const IDLE_TIME = {
  destination: "org.gnome.Mutter.IdleMonitor",
  path: "/org/gnome/Mutter/IdleMonitor/Core",
  interface: "org.gnome.Mutter.IdleMonitor",
  member: "GetIdletime",
};
/** Longer than the gap between two reports of a moving mouse. */
const PAUSE_MS = 30;

export function createIdle({ shell, stateDir }: Gnome): Idle {
  let personAt = 0;
  return {
    async personIdleMs(signal) {
      // ccdesk's own input ends with a pause. Activity that outlasts it is a person's.
      await until(async () => {
        const askedAt = Date.now();
        const idleMs = Number((await shell.call<[bigint]>(IDLE_TIME, signal))[0]);
        const isPerson = askedAt - idleMs > ownInputEnd(stateDir);
        if (isPerson) personAt = askedAt - idleMs;
        return isPerson || idleMs >= PAUSE_MS || undefined;
      }, { limitMs: 2 * ECHO_MS, signal, everyMs: PAUSE_MS / 2 });
      return Date.now() - personAt;
    },
  };
}
