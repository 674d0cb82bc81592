// The idle protocols have no history: they say when input pauses and when it resumes, from the moment of asking.
import { until, Wakeup } from "../../os/wait.ts";
import type { Idle } from "../../types.ts";
import type { Listener, Wayland } from "./client.ts";
import { ECHO_MS, ownInputEnd } from "./own_input.ts";

export const IDLE_PROTOCOLS = ["ext_idle_notifier_v1", "org_kde_kwin_idle"] as const;

/** Longer than the gap between two reports of a moving mouse. */
const PAUSE_MS = 30;
const IDLED = 0;
const NOTIFIER = { get: 1, getIgnoringInhibitors: 2 } as const;
const KDE_GET_TIMEOUT = 0;
const PURPOSE = "Noticing a person's input";

function subscribe(wayland: Wayland, listener: Listener): void {
  const seat = wayland.require("wl_seat", 1, PURPOSE);
  const standard = wayland.find(IDLE_PROTOCOLS[0]);
  const manager = standard ? wayland.bind(standard, 2) : wayland.require(IDLE_PROTOCOLS[1], 1, PURPOSE);
  const id = wayland.newId(listener);
  if (!standard) return wayland.send(manager, KDE_GET_TIMEOUT, id, seat, PAUSE_MS);
  wayland.send(manager, standard.version >= 2 ? NOTIFIER.getIgnoringInhibitors : NOTIFIER.get, id, PAUSE_MS, seat);
}

/** It vouches only for the time that it has watched, so the first answer is 0. */
export function createIdle(wayland: Wayland, stateDir: string): Idle {
  const changed = new Wakeup();
  let personAt = performance.now();
  let isPaused = false;
  const noteActivity = (agoMs: number): void => {
    if (Date.now() - agoMs > ownInputEnd(stateDir)) personAt = Math.max(personAt, performance.now() - agoMs);
  };
  subscribe(wayland, ({ opcode }) => {
    isPaused = opcode === IDLED;
    noteActivity(isPaused ? PAUSE_MS : 0);
    changed.notify();
  });
  return {
    async personIdleMs(signal) {
      // ccdesk's own input ends with a pause. Activity that outlasts it is a person's.
      await until(async () => {
        await wayland.sync(signal);
        return isPaused || Date.now() > ownInputEnd(stateDir) || undefined;
      }, { limitMs: 2 * ECHO_MS, signal, wakeup: changed });
      if (!isPaused) noteActivity(0);
      return performance.now() - personAt;
    },
  };
}
