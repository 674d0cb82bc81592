import { NEVER_ABORTED } from "../../../os/wait.ts";
import { mayBeCursor } from "../agents/cursor_registry.ts";
import type { Connection } from "../connection.ts";
import { ATOM, EVENT, EVENT_MASK, getProperty, queryTree } from "../requests.ts";
import { eventCode } from "../wire.ts";
import { windowAtoms } from "./atoms.ts";

const TREE_EVENTS: number[] = [EVENT.map, EVENT.unmap, EVENT.configure, EVENT.circulate, EVENT.reparent];

export async function watchWindows(x11: Connection, onChange: () => void, signal: AbortSignal): Promise<Disposable> {
  const atoms = await windowAtoms(x11, signal);
  // Not every property: a toolkit rewrites its user time on each key.
  const properties = new Set([
    ATOM.WM_NAME,
    ATOM.WM_CLASS,
    atoms.WM_STATE,
    atoms._GTK_FRAME_EXTENTS,
    atoms._NET_ACTIVE_WINDOW,
    atoms._NET_CLIENT_LIST,
    atoms._NET_CURRENT_DESKTOP,
    atoms._NET_NUMBER_OF_DESKTOPS,
    atoms._NET_WM_DESKTOP,
    atoms._NET_WM_NAME,
    atoms._NET_WM_STATE,
  ]);
  const followed = new Map<number, Disposable>();
  let isWatching = true;

  /** Titles and focus are told only to those who ask on each window. */
  const followWindows = async (signal: AbortSignal): Promise<void> => {
    const [list, { children }] = await Promise.all([
      x11.ask(getProperty(x11.root, atoms._NET_CLIENT_LIST, 2 ** 20), signal),
      x11.ask(queryTree(x11.root), signal),
    ]);
    if (!isWatching) return;
    const windows = new Set([...list.numbers, ...children]);
    for (const [window, selection] of followed) {
      if (!windows.has(window) && followed.delete(window)) selection[Symbol.dispose]();
    }
    for (const window of windows) {
      if (!followed.has(window)) followed.set(window, x11.selectEvents(window, EVENT_MASK.property | EVENT_MASK.focus));
    }
    await x11.sync(signal);
  };

  using watch = new DisposableStack();
  watch.defer(() => {
    isWatching = false;
    for (const selection of followed.values()) selection[Symbol.dispose]();
  });
  watch.use(x11.selectEvents(x11.root, EVENT_MASK.substructure | EVENT_MASK.property));
  watch.use(x11.listen((event) => {
    const code = eventCode(event);
    // Byte 8 holds the property of a property event, and the window of a tree event.
    const subject = event.u32(8);
    if (TREE_EVENTS.includes(code) && mayBeCursor(x11, subject)) return;
    const isChange = code === EVENT.property
      ? properties.has(subject)
      : code === EVENT.focusIn || code === EVENT.focusOut ||
        (TREE_EVENTS.includes(code) && subject !== x11.hiddenWindow());
    if (isChange) onChange();
    if (
      (code === EVENT.map && !followed.has(subject)) || (code === EVENT.property && subject === atoms._NET_CLIENT_LIST)
    ) {
      // A new window may be renamed before it is followed. A failure here shows in the caller's next look.
      followWindows(NEVER_ABORTED).then(() => isWatching && onChange(), () => {});
    }
  }, onChange));
  await followWindows(signal);
  return watch.move();
}
