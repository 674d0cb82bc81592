import { boot } from "./boot.ts";
import { DEFAULT_OPTIONS, withOptions } from "./options.ts";
import type { ScreenOptions, ScreenState } from "./state_file.ts";

export interface HeadlessScreen extends AsyncDisposable {
  name: string;
  record: ScreenState;
}

/** A screen with a fresh name and HOME, which ends on disposal, and with this process however that ends. */
export async function startHeadless(
  options: Partial<ScreenOptions>,
  signal: AbortSignal,
  namePrefix = "mcp",
): Promise<HeadlessScreen> {
  const name = `${namePrefix}-${crypto.randomUUID().slice(0, 8)}`;
  const plan = { name, options: withOptions(DEFAULT_OPTIONS, options), named: false, lasting: false };
  return { name, ...await boot(plan, signal) };
}
