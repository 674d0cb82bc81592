// Looks again whenever a desktop or an app says that something has changed.
import { passOver } from "../../backends/errors.ts";
import { sleep, Wakeup } from "../../backends/os/wait.ts";
import type { Element, WindowInfo } from "../../backends/types.ts";
import { sameWindow } from "../../backends/window_state.ts";
import type { Desk } from "../../safety/types.ts";
import { wholeTreeOf } from "../shared/changes/whole_tree.ts";
import { isDialogOf } from "../shared/windows/find.ts";
import { amongWindows, type Happening, inTree } from "./happenings.ts";

/** Notifications announce nothing, and some toolkits not all. */
const [LOOK_EVERY_MS, ALL_TREES_EVERY_MS] = [250, 1000];
const SHORTEST_REST_MS = 10;

interface Followed {
  window: WindowInfo;
  tree: Element[] | undefined;
  isStale: boolean;
  watch: Disposable | undefined;
}

/** Until the time is up, or the end of the `only` window. It first tells that it is ready. */
export async function follow(
  desk: Desk,
  only: WindowInfo | undefined,
  tell: (happenings: Happening[]) => Promise<void>,
  { signal, endsAt }: { signal: AbortSignal; endsAt: number },
): Promise<void> {
  const wakeup = new Wakeup();
  const followed = new Map<string, Followed>();
  using held = new DisposableStack();
  held.use(await desk.watchWindows(wakeup.notify));
  held.defer(() => followed.forEach(({ watch }) => watch?.[Symbol.dispose]()));
  const listWindows = async (): Promise<WindowInfo[]> => {
    const all = await desk.windows();
    return all.filter((each) =>
      !desk.isForbidden(each) && (!only || sameWindow(each, only) || isDialogOf(each, only, all))
    );
  };
  const lookInto = async (window: WindowInfo, isDue: boolean): Promise<Happening[]> => {
    const entry = followed.get(window.id) ?? { window, tree: undefined, isStale: true, watch: undefined };
    followed.set(window.id, entry);
    if (!entry.isStale && !isDue) return [];
    entry.isStale = false;
    const onChange = (): void => (entry.isStale = true, wakeup.notify());
    entry.watch ??= await desk.elements(window).then((elements) => elements.watch(onChange, signal)).catch(
      passOver(signal),
    );
    const [before, after] = [entry.tree, await wholeTreeOf(desk, window, signal)];
    // A toolkit takes a window's tree away before the window itself.
    if (!after?.length) return [];
    entry.tree = after;
    return before ? inTree(window, before, after) : [];
  };

  let [windows, notifiedUntil, sweptAt] = [await listWindows(), Date.now(), performance.now()];
  await Promise.all(windows.map((window) => lookInto(window, true)));
  await tell([{ kind: "ready" }]);
  while (performance.now() < endsAt && (!only || windows.length > 0)) {
    await wakeup.wait(Math.min(LOOK_EVERY_MS, endsAt - performance.now()), signal);
    const [start, before] = [performance.now(), windows];
    const isDue = start - sweptAt > ALL_TREES_EVERY_MS;
    if (isDue) sweptAt = start;
    windows = await listWindows();
    await tell(amongWindows(before, windows));
    for (const [id, { window, watch }] of followed) {
      if (windows.some((each) => sameWindow(each, window))) continue;
      watch?.[Symbol.dispose]();
      followed.delete(id);
    }
    await tell((await Promise.all(windows.map((window) => lookInto(window, isDue)))).flat());
    const notifications = only ? [] : await desk.notifications(notifiedUntil);
    notifiedUntil = notifications.at(-1)?.timeMs ?? notifiedUntil;
    await tell(
      notifications.map(({ title, body }) => ({
        kind: "notification",
        text: [title, body].filter(Boolean).join(": "),
      })),
    );
    // An app that never rests gets half of the time.
    await sleep(Math.max(SHORTEST_REST_MS, Math.min(ALL_TREES_EVERY_MS, performance.now() - start)), signal);
  }
}
