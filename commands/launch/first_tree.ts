// The tree that an agent gets with a launch, so that its next call can act.
import { isDeskError, passOver } from "../../backends/errors.ts";
import { until } from "../../backends/os/wait.ts";
import type { WindowInfo } from "../../backends/types.ts";
import { isBrowser } from "../../backends/window_state.ts";
import type { Context, Reply } from "../kit/define.ts";

/** An app joins the accessibility bus in its own time. One whose toolkit is too plain to answer a ping never will. */
const TREE_WAIT = { likely: "3s", unlikely: "300ms" };
const PAGE_LIMIT_MS = 10_000;
const ADDRESS = /^(--app=)?(https?|file|data):|\.x?html?$/i;

/** A browser shows its window, and then an empty document, before the page that it was asked for. */
async function awaitPage(window: WindowInfo, context: Context): Promise<void> {
  const { signal } = context;
  const elements = await (await context.desk()).elements(window);
  await until(async () => {
    const page = await elements.tree({ page: true }, signal).catch(passOver(signal, "timeout"));
    return (page?.elements.length ?? 0) > 1 || undefined;
  }, { limitMs: Math.min(PAGE_LIMIT_MS, context.waitMs(Infinity)), signal });
}

/** Undefined, with a note, when it cannot be read: the app has started, and an agent that saw a failure would start it again. */
export async function firstTree(
  window: WindowInfo,
  { argv, answersPings }: { argv: string[]; answersPings: boolean },
  context: Context,
): Promise<Reply | undefined> {
  const timeout = answersPings ? TREE_WAIT.likely : TREE_WAIT.unlikely;
  const read = (): Promise<Reply> => context.call({ tool: "tree", window: window.id, timeout });
  try {
    let tree = await read();
    if (!tree.data.absent && isBrowser(window) && argv.some((word) => ADDRESS.test(word))) {
      await awaitPage(window, context);
      tree = await read();
    }
    tree.pictures.forEach((picture) => context.attach(picture));
    return tree;
  } catch (error) {
    if (!isDeskError(error) || context.signal.aborted) throw error;
    context.note(`Its tree could not be read: ${error.message}`);
  }
}
