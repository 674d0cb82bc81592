// Why a window has no tree, and what to do about it.
import { listProcesses } from "../os/processes.ts";
import { quote } from "../text.ts";
import type { DesktopAddress, Tree, WindowInfo } from "../types.ts";
import type { Maker } from "./toolkits/libraries.ts";

export type Absence = NonNullable<Tree["absent"]>;

const OTHER_WAYS = "Meanwhile `ccdesk click-text` and `ccdesk screenshot` work on its pixels.";
/** An app may be busy for this long after its window has opened. */
const STARTING_S = 15;

export function busIsOff({ screen }: DesktopAddress): Absence {
  const step = screen === null ? "Run `ccdesk a11y enable`, then start the app again." : "Restart the screen.";
  return { reason: "the accessibility bus is off", fix: `${step} ${OTHER_WAYS}` };
}

export function onlyAFrame(isBrowser: boolean): Absence {
  const step = isBrowser
    ? "Start Chromium and Electron apps with --force-renderer-accessibility, as `ccdesk launch` does."
    : "Otherwise it draws its own controls.";
  return { reason: "its tree is only a frame", fix: `If it is still starting, look again. ${step} ${OTHER_WAYS}` };
}

async function isStarting({ pid }: WindowInfo, signal: AbortSignal): Promise<boolean> {
  const [seconds] = pid === null ? [] : await listProcesses(["-p", String(pid)], ["etimes"], signal);
  return Number(seconds) < STARTING_S;
}

export async function unpublished(
  window: WindowInfo,
  { maker, isOnBus, address }: { maker: Maker | undefined; isOnBus: boolean; address: DesktopAddress },
  signal: AbortSignal,
): Promise<Absence> {
  const app = `its app ${quote(window.class || window.title)}`;
  if (maker?.never) {
    return { reason: `${app} is made with ${maker.name}, which publishes none`, fix: OTHER_WAYS, final: true };
  }
  if (maker?.bridge) {
    const reason = `${app} is made with ${maker.name}, and lacks its bridge to the accessibility bus`;
    return { reason, fix: `${maker.bridge.advice} Then start the app again. ${OTHER_WAYS}` };
  }
  const starting = (isOnBus || maker) && await isStarting(window, signal) ? { starting: true } as const : {};
  const reason = isOnBus ? "its app publishes no tree for this window" : `${app} is missing from the accessibility bus`;
  const step = isOnBus || maker && address.screen !== null
    ? "If it is still starting, look again."
    : address.screen === null
    ? "Run `ccdesk a11y enable`, then start the app again."
    : "";
  const others = maker || isOnBus ? "" : "Terminals such as xterm, games and Wine never publish a tree.";
  return { reason, fix: [step, others, OTHER_WAYS].filter(Boolean).join(" "), ...starting };
}
