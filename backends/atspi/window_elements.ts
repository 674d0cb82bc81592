import { focusedIn, subtreeOf } from "../subtree.ts";
import type { Box, Element, Tree, TreeOptions, WindowElements, WindowInfo } from "../types.ts";
import { type Absence, onlyAFrame } from "./absence.ts";
import { correctOwnFocus, correctPageFocus } from "./bar_focus.ts";
import { correctSharedFocus, unfocus } from "./shared_focus.ts";
import { blanksIn, hasScrolledBlank, rowViewsAmong, suspectsIn } from "./blanks.ts";
import { readCache } from "./cache.ts";
import { fieldText } from "./content.ts";
import { type Frame, type Frames } from "./frames.ts";
import { openGrid, textInside } from "./grid.ts";
import { inspect } from "./inspect.ts";
import { needsLabel } from "./labels.ts";
import { innerField, listElements, wording, wordsInside } from "./listing.ts";
import { OBJECT_EVENTS } from "./news.ts";
import { cellKey, findNode, parseKey } from "./node.ts";
import { BUSY_MS } from "./objects.ts";
import { isOverlaid } from "./overlay.ts";
import { isRenamed, readHandling } from "./perform.ts";
import { openProbe } from "./probe.ts";
import { readScroller } from "./reveal.ts";
import { has, NAMED_BY_CONTENT } from "./roles.ts";
import { readRows } from "./rows.ts";
import { cursorNear } from "./sheet_cursor.ts";
import { knownPopups, searchForPopups } from "./unlisted_popups.ts";
import { Walk } from "./walk.ts";
import { windowedViewsIn } from "./windowed.ts";

const DRAWS_ONLY_ITS_VIEW = "A part of the page draws only the lines near its view: `ccdesk read --scroll` reads on.";

const SCROLLS_UNPUBLISHED =
  "A part that the app draws itself has more than is in view: `ccdesk read --scroll` reads on.";

function subtree(elements: Element[], id: string): Element[] {
  return subtreeOf(elements, id).map((element, _, [root]) => ({ ...element, depth: element.depth - root.depth }));
}

async function readTree(frame: Frame, { root, page, offscreen, details }: TreeOptions): Promise<Tree> {
  const walk = new Walk(frame, { offscreen, details, known: await readCache(frame.remote) });
  const nodes = await walk.from([frame.path, ...frame.popups]);
  const [window, ...popups] = nodes;
  if (window && frame.remote.app.toolkit.keepsPageFocus) correctPageFocus(frame, window);
  if (window && frame.remote.app.toolkit.sharesFocus) correctSharedFocus(frame, window);
  let elements = listElements([...window ? [{ ...window, role: "(window)" as const }] : [], ...popups], frame.idPrefix);
  const { correctElement, drawsRows, isBrowser = false } = frame.remote.app.toolkit;
  if (correctElement) elements = elements.map(correctElement);
  if (elements.length === 0) return { elements, omitted: [], absent: onlyAFrame(isBrowser) };
  const document = findNode(window ? [window] : [], (node) => node.isWebDocument && !node.offscreen);
  const loading = document ? !document.box || has(document.states, "busy") : isBrowser;
  if (page) {
    if (!document) {
      const fix = "If the page is still loading, look again. Otherwise ask for the whole window.";
      return { elements: [], omitted: [], absent: { reason: "it shows no web document", fix } };
    }
    elements = subtree(elements, frame.idPrefix + document.key);
  }
  if (root) elements = subtree(elements, root);
  const within = root ? findNode(nodes, ({ key }) => frame.idPrefix + key === root) : page ? document : window;
  const listed = new Set(elements.map(({ id }) => id.slice(frame.idPrefix.length)));
  const blanks = within ? blanksIn(within, listed, drawsRows) : [];
  const windowed = within && document && offscreen && !walk.hasOffscreen ? windowedViewsIn(within, listed) : [];
  const partial = walk.partial.map((path) => frame.idPrefix + path).filter((id) =>
    elements.some((each) => each.id === id)
  );
  const drawnRows = drawsRows && within ? rowViewsAmong(blanks, within) : [];
  const omitted = windowed.length > 0 ? [...walk.omitted, DRAWS_ONLY_ITS_VIEW] : walk.omitted;
  if (within && offscreen && blanks.length > 0 && await hasScrolledBlank(frame, blanks, within)) {
    omitted.push(SCROLLS_UNPUBLISHED);
  }
  return {
    elements,
    omitted,
    hasOffscreen: walk.hasOffscreen,
    loading,
    blanks,
    drawnRows,
    suspects: within ? suspectsIn(within, blanks) : [],
    partial,
    windowed,
    modals: frame.modals,
  };
}

async function refreshElement(frame: Frame, id: string): Promise<Element | null> {
  const inspected = await inspect(frame, id);
  if (!inspected) return null;
  if (frame.remote.app.toolkit.keepsPageFocus) await correctOwnFocus(frame, inspected.node, inspected.ancestors);
  if (frame.remote.app.focusProxies?.has(inspected.node.path)) unfocus(inspected.node);
  const [element] = listElements([inspected.node], frame.idPrefix, true);
  if (element?.id !== id) return null;
  if (!needsLabel(element)) return frame.remote.app.toolkit.correctElement?.(element) ?? element;
  // Its name comes from what stands around it.
  const { elements } = await readTree(frame, { offscreen: inspected.node.offscreen });
  return elements.find((each) => each.id === id) ?? element;
}

async function readCursor(frame: Frame, id: string): Promise<Element | null> {
  const { remote, idPrefix } = frame;
  const { path, cell } = parseKey(id.slice(idPrefix.length));
  if (!cell) return null;
  const [states, cursor] = await Promise.all([remote.states(path), cursorNear(remote, path, cell)]);
  // A cell is called focused for being the cursor, wherever the keyboard is.
  if (!cursor || !states || !has(states, "focused")) return null;
  return await refreshElement(frame, idPrefix + cellKey(path, cursor.row, cursor.column));
}

async function readText(frame: Frame, id: string): Promise<string | null> {
  const node = (await inspect(frame, id))?.node;
  if (!node || node.role === "password field") return null;
  const field = innerField(node) ?? node;
  if (field.role === "text field" || field.role === "terminal") {
    return await fieldText(frame.remote, field.path);
  }
  if (node.key !== node.path) return node.text;
  if (field.role === "cell" && !frame.remote.app.toolkit.misnamesCells) return textInside(frame.remote, node.path);
  return node.value ?? (wording(node) || node.name || NAMED_BY_CONTENT.has(node.role) && wordsInside(node) || null);
}

async function readFocused(shown: Tree, readAll: () => Promise<Tree | null>): Promise<Element | null> {
  const found = focusedIn(shown.elements);
  // A field that has been scrolled out of view still takes the keys.
  if (found && found.role !== "document" || !shown.hasOffscreen) return found ?? null;
  return focusedIn((await readAll())?.elements ?? []) ?? null;
}

export function windowElements(
  frames: Frames,
  window: WindowInfo,
  stack: () => Promise<WindowInfo[]>,
): WindowElements {
  async function popupBoxes(): Promise<Box[]> {
    const popups = (await stack()).filter(({ kind, client, states }) =>
      kind === "popup" && client === window.client && !states.includes("notice")
    );
    return popups.map(({ buffer }) => buffer);
  }

  /** No popup window tells that the app has opened a menu. */
  function isBlind({ remote, onX11 }: Frame): boolean {
    return !onX11 && !window.instance && window.active && !!remote.app.toolkit.hidesContextMenus;
  }

  async function findFrame(signal: AbortSignal, silenceMs?: number): Promise<Frame | Absence> {
    const frame = await frames.find(window, signal, silenceMs);
    if (!("remote" in frame)) return frame;
    const { remote, placement } = frame;
    const hasUnlisted = remote.app.popupCandidates.paths.size > 0;
    const unlisted = hasUnlisted
      ? await knownPopups(remote, isBlind(frame) ? "unlisted" : await popupBoxes(), placement.scale)
      : [];
    return { ...frame, popups: [...new Set([...frame.popups, ...unlisted])], popupBoxes };
  }

  async function withFrame<Value>(
    signal: AbortSignal,
    read: (frame: Frame) => Promise<Value>,
    silenceMs?: number,
  ): Promise<Value | null> {
    const frame = await findFrame(signal, silenceMs);
    return "remote" in frame ? read(frame) : null;
  }

  async function tree(options: TreeOptions, signal: AbortSignal, maySearch = true): Promise<Tree> {
    const frame = await findFrame(signal, options.patient ? BUSY_MS : undefined);
    if (!("remote" in frame)) return { elements: [], omitted: [], absent: frame };
    const mayHaveUnlisted = maySearch && !options.root && !options.page && frame.remote.app.toolkit.firstObjectNumber;
    const [read, popups] = await Promise.all([readTree(frame, options), mayHaveUnlisted ? popupBoxes() : []]);
    const isUnexplained = (popups.length > 0 || !!mayHaveUnlisted && isBlind(frame)) &&
      !read.elements.some(({ floating }) => floating);
    return isUnexplained && await searchForPopups(frame.remote) ? await tree(options, signal, false) : read;
  }

  return {
    tree,
    refresh: (id, signal) => withFrame(signal, (frame) => refreshElement(frame, id), BUSY_MS),
    text: (id, signal) => withFrame(signal, (frame) => readText(frame, id), BUSY_MS),
    textRuns: (id, signal) =>
      withFrame(signal, async (frame) => (await import("./text_runs.ts")).readRuns(frame, id), BUSY_MS),
    isRenamed: (id, signal) => withFrame(signal, (frame) => isRenamed(frame, id), BUSY_MS),
    handling: (id, signal) => withFrame(signal, (frame) => readHandling(frame, id), BUSY_MS),
    probe: (element, signal) => withFrame(signal, (frame) => openProbe(frame, window.pid, element)),
    scroller: (id, signal) => withFrame(signal, (frame) => readScroller(frame, id), BUSY_MS),
    rows: (id, signal) => withFrame(signal, (frame) => readRows(frame, id), BUSY_MS),
    grid: (id, signal) => withFrame(signal, (frame) => openGrid(frame, id), BUSY_MS),
    focused: (shown, signal) =>
      readFocused(shown, () => withFrame(signal, (frame) => readTree(frame, { offscreen: true }))),
    cursorNear: (id, signal) => withFrame(signal, (frame) => readCursor(frame, id), BUSY_MS),
    isOverlaid: (id, point, signal, options) =>
      withFrame(signal, (frame) => isOverlaid(frame, window.pid, id, point, options?.isCaughtUp), BUSY_MS),
    async watch(onChange, signal) {
      const [directory, frame] = await Promise.all([frames.directory(signal), frames.find(window, signal)]);
      if (!directory) return Object.assign(new DisposableStack(), { isOnBus: false });
      // An app that is not on the bus yet could be any sender.
      const sender = "remote" in frame ? frame.remote.app.name : undefined;
      await directory.askForEvents([...OBJECT_EVENTS, "text-changed", "selection-changed"], signal);
      const filter = { sender, interface: "org.a11y.atspi.Event.Object" };
      return Object.assign(await directory.bus.subscribe(filter, onChange, signal), { isOnBus: !!sender });
    },
  };
}
