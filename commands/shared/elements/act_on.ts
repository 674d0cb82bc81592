import { sleep } from "../../../backends/os/wait.ts";
import type { Context } from "../../kit/define.ts";
import { Missed } from "../input/missed.ts";
import { DEFAULT_WAIT_MS } from "../look_until.ts";
import { closeOwnSuggestions } from "./close_menus.ts";
import { Handle } from "./handle.ts";
import { Disabled, locate } from "./locate.ts";
import type { Located, LocateOptions } from "./look.ts";
import { provesEnabled } from "./stale_row.ts";
import { type Target } from "./target.ts";
import { isRef } from "./ref_form.ts";

const PAUSE_MS = 16;

/**
 * Finds an element and acts on it. If it changes before anything has been sent to it, that begins again, until the
 * deadline: a name may then mean another element, and a ref never does.
 */
export async function actOn<Result, DrawnRef extends string = never>(
  target: Target,
  context: Context,
  options: LocateOptions<DrawnRef>,
  act: (handle: Handle) => Promise<Result>,
): Promise<Result | NoInfer<DrawnRef>> {
  const limitMs = options.waitMs ?? context.waitMs(DEFAULT_WAIT_MS);
  const end = performance.now() + limitMs;
  const reveal = async (row: Located): Promise<void> => (await Handle.of(row, context)).reveal();
  const unlessStale = async (error: unknown): Promise<Located> => {
    if (!(error instanceof Disabled)) throw error;
    const row = await Handle.of(error.located, context);
    if (!await provesEnabled(row)) throw error;
    return { ...row.located, element: row.element };
  };
  for (let waitMs = limitMs;; waitMs = Math.max(0, end - performance.now())) {
    const found = await locate(target, context, { ...options, toAct: true, waitMs, reveal }).catch(unlessStale);
    if (typeof found === "string") return found;
    const handle = await Handle.of(found, context);
    // A ref names its window, which is how an agent goes on once its own has closed.
    if (isRef(target.element) && !options.literal && !await handle.desk.pinned()) handle.desk.pin(handle.window);
    try {
      await closeOwnSuggestions(handle);
      return await act(handle);
    } catch (error) {
      if (!(error instanceof Missed)) throw error;
      if (handle.hasActed) throw error.afterInput();
      if (waitMs === 0) throw error;
      await sleep(PAUSE_MS, context.signal);
    }
  }
}
