import { boot } from "./boot.ts";
import { holdAccessibilityName } from "./bus_services.ts";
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
  await using starting = new AsyncDisposableStack();
  const { record } = starting.use(await boot(plan, signal));
  starting.use(await holdAccessibilityName(record, signal));
  const owned = starting.move();
  return { name, record, [Symbol.asyncDispose]: () => owned.disposeAsync() };
}
