// The private screen named `background`, which starts when it is first wanted.
import type { Conversation } from "../../kit/define.ts";

export const BACKGROUND = "background";

/** The servers that may move between the person's desktop and the background, and whether each is in it now. */
export const movableServers = new WeakMap<Conversation, { isInBackground: boolean }>();

export async function backgroundScreen(signal: AbortSignal): Promise<string> {
  const { isRunning, readScreen } = await import("../../../backends/screens/state_file.ts");
  const record = readScreen(BACKGROUND);
  if (!record || !isRunning(record)) {
    await (await import("../../../backends/screens/life_cycle.ts")).startScreen(BACKGROUND, {}, true, signal);
  }
  return BACKGROUND;
}
