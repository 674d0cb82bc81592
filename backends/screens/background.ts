// The private screen named `background`, which starts when it is first wanted.

export const BACKGROUND = "background";

export async function backgroundScreen(signal: AbortSignal): Promise<string> {
  const { isRunning, readScreen } = await import("./state_file.ts");
  const record = readScreen(BACKGROUND);
  if (!record || !isRunning(record)) {
    await (await import("./life_cycle.ts")).startScreen(BACKGROUND, {}, true, signal);
  }
  return BACKGROUND;
}
