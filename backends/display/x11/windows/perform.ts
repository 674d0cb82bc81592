import { until, Wakeup } from "../../../os/wait.ts";
import type { Box, WindowInfo, WindowRequest } from "../../../types.ts";
import { isMet, sameWindow } from "../../../window_state.ts";
import type { Connection } from "../connection.ts";
import { pingWindow } from "../ping.ts";
import { killClient, mapWindow, placeWindow, raiseWindow, sendMessage, setInputFocus } from "../requests.ts";
import { type Request, unlessGone, XError } from "../wire.ts";
import { describe, type XWindow } from "./describe.ts";
import { GRACE_MS, managerCaughtUp, managerMessage } from "./manager.ts";
import { readScene } from "./scene.ts";
import { readProperty, type Survey, takeSurvey } from "./survey.ts";
import { watchWindows } from "./watch.ts";

/** An app may save its files before it lets its window go. */
const CLOSE_LIMIT_MS = 3000;
/** Tells the manager that a person asked, through a pager, so that its guard against focus stealing stands aside. */
const FROM_PAGER = 2;
const ICONIC = 3;
const QUIET_MS = 120;
/** No frame is thicker. A window that lands further from where it was sent has been put there on purpose. */
const MAX_FRAME_PIXELS = 150;

export async function performRequest(
  x11: Connection,
  env: Record<string, string>,
  id: string,
  request: WindowRequest,
  signal: AbortSignal,
): Promise<WindowInfo | null> {
  const survey = await takeSurvey(x11, signal);
  const before = await readScene(survey);
  const target = before.find(({ info, isOpen }) => isOpen && info.id === id);
  if (!target) return null;

  const isDoneByBspc = survey.manager?.name === "bspwm" &&
    await (await import("./bspwm.ts")).performOnBspwm(survey, env, target, request);
  if (!isDoneByBspc) await unlessGone(ask(survey, target, request));

  let after: XWindow | undefined;
  const hasEnded = async (): Promise<true | undefined> => {
    const scene = await readScene(await takeSurvey(x11, signal));
    after = scene.find(({ info, isOpen }) => isOpen && sameWindow(info, target.info));
    if (!after || (isMet(request, after.info) && after.isAtRest)) return true;
    // A modal dialog takes the focus in its window's place, and a new one asks whether to close.
    const dialogs = scene.filter(({ info, isOpen }) => isOpen && info.owner === id && info.active);
    if (request.type === "activate") return dialogs.some(({ info }) => info.states.includes("modal")) || undefined;
    const isNew = ({ window }: XWindow): boolean => !before.some((each) => each.window === window);
    return (request.type === "close" && dialogs.some(isNew)) || undefined;
  };
  if (!await hasEnded()) {
    const wakeup = new Wakeup();
    using _watch = await watchWindows(x11, wakeup.notify, signal);
    const limitMs = request.type === "close" ? CLOSE_LIMIT_MS : request.type === "activate" ? 2 * GRACE_MS : GRACE_MS;
    await until(hasEnded, { limitMs, signal, wakeup });
  }
  return after?.info ?? null;
}

async function tell({ x11, signal }: Survey, requests: Request[]): Promise<void> {
  await x11.run(requests, signal);
  await managerCaughtUp(x11, signal);
}

async function changeState(survey: Survey, { window, hasOwnFrame }: XWindow, requests: Request[]): Promise<void> {
  const { x11, signal } = survey;
  await tell(survey, requests);
  if (!hasOwnFrame) return;
  // The app drops or regains its shadow with its next picture, the manager resizes it for that, and neither says when
  // it has finished. Until then its box is off by the shadow.
  const stirred = new Wakeup();
  using _watch = await watchWindows(x11, stirred.notify, signal);
  await pingWindow(x11, window, GRACE_MS, signal);
  const end = performance.now() + 2 * GRACE_MS;
  while (await stirred.wait(QUIET_MS, signal) && performance.now() < end) await managerCaughtUp(x11, signal);
}

async function supports(survey: Survey, atom: number): Promise<boolean> {
  const { manager, x11, atoms } = survey;
  return manager !== null && (await readProperty(survey, x11.root, atoms._NET_SUPPORTED)).numbers.includes(atom);
}

/** The messages that change a window's states. */
function stateMessages({ x11, atoms }: Survey, { window, info }: XWindow) {
  const change = (isOn: boolean, first: number, second = 0): Request =>
    managerMessage(x11, window, atoms._NET_WM_STATE, [Number(isOn), first, second, FROM_PAGER]);
  return {
    maximized: (isOn: boolean) => change(isOn, atoms._NET_WM_STATE_MAXIMIZED_HORZ, atoms._NET_WM_STATE_MAXIMIZED_VERT),
    fullscreen: (isOn: boolean) => change(isOn, atoms._NET_WM_STATE_FULLSCREEN),
    unshade: change(false, atoms._NET_WM_STATE_SHADED),
    // Mapping is the older way back; a manager that keeps minimized windows mapped needs the newer.
    show: info.states.includes("minimized")
      ? [mapWindow(window), managerMessage(x11, window, atoms._NET_ACTIVE_WINDOW, [FROM_PAGER])]
      : [],
  };
}

async function ask(survey: Survey, target: XWindow, request: WindowRequest): Promise<void> {
  const { x11, signal, atoms } = survey;
  const { window } = target;
  const { maximized, fullscreen, unshade, show } = stateMessages(survey, target);
  switch (request.type) {
    case "activate":
      return await activate(survey, target);
    case "minimize":
      return await tell(survey, [managerMessage(x11, window, atoms.WM_CHANGE_STATE, [ICONIC])]);
    case "maximize":
      return await changeState(survey, target, [...show, fullscreen(false), maximized(true)]);
    case "fullscreen":
      return await changeState(survey, target, [...show, fullscreen(true)]);
    case "restore":
      return await changeState(survey, target, [...show, fullscreen(false), maximized(false), unshade]);
    case "send":
      return await tell(survey, [
        managerMessage(x11, window, atoms._NET_WM_DESKTOP, [request.workspace - 1, FROM_PAGER]),
      ]);
    case "place":
      return isMet(request, target.info) ? undefined : await place(survey, target, request.box);
    case "close":
      return await close(survey, window);
    case "kill":
      // BadValue: it has just gone by itself.
      return await x11.run([killClient(window)], signal).catch(ignore("BadValue"));
  }
}

function ignore(kind: string): (error: unknown) => void {
  return (error) => {
    if (!(error instanceof XError && error.kind === kind)) throw error;
  };
}

async function activate(survey: Survey, { window, info }: XWindow): Promise<void> {
  const { x11, signal, atoms } = survey;
  if (!await supports(survey, atoms._NET_ACTIVE_WINDOW)) {
    await tell(survey, [mapWindow(window), raiseWindow(window)]);
    // BadMatch: it is still not viewable.
    return await x11.run([setInputFocus(window)], signal).catch(ignore("BadMatch"));
  }
  // Some managers would fetch the window to this workspace, or only flash it, unless the view goes there first.
  const view = !info.shown && info.workspace !== null
    ? [managerMessage(x11, x11.root, atoms._NET_CURRENT_DESKTOP, [info.workspace - 1])]
    : [];
  await tell(survey, [...view, managerMessage(x11, window, atoms._NET_ACTIVE_WINDOW, [FROM_PAGER])]);
}

async function close(survey: Survey, window: number): Promise<void> {
  const { x11, signal, atoms } = survey;
  const protocols = await readProperty(survey, window, atoms.WM_PROTOCOLS);
  // Straight to the app where it listens: a manager takes a second request as leave to kill one that is slow.
  const request = protocols.numbers.includes(atoms.WM_DELETE_WINDOW)
    ? sendMessage(window, 0, window, atoms.WM_PROTOCOLS, [atoms.WM_DELETE_WINDOW])
    : managerMessage(x11, window, atoms._NET_CLOSE_WINDOW, [0, FROM_PAGER]);
  await x11.run([request], signal);
}

/** `asked` is the content's box. The server and the manager deal in the buffer's, which has the shadow too. */
async function place(survey: Survey, target: XWindow, asked: Partial<Box>): Promise<void> {
  const { x11, atoms } = survey;
  const { window } = target;
  const look = async (): Promise<WindowInfo> => (await describe(survey, window)).info;
  let { info } = target;
  if (info.states.includes("maximized") || info.states.includes("fullscreen")) {
    const { maximized, fullscreen } = stateMessages(survey, target);
    await changeState(survey, target, [fullscreen(false), maximized(false)]);
    info = await look();
  }
  const { geometry, buffer, frame } = info;
  const wanted = { ...geometry, ...asked };
  // With the usual gravity, a position is that of the outermost corner. The window's own gravity is kept, because
  // openbox stores a position given in another, and the window then jumps by its frame at the next change.
  let box = {
    x: wanted.x + Math.min(buffer.x, frame.x) - geometry.x,
    y: wanted.y + Math.min(buffer.y, frame.y) - geometry.y,
    width: wanted.width + buffer.width - geometry.width,
    height: wanted.height + buffer.height - geometry.height,
  };
  const hasMessage = await supports(survey, atoms._NET_MOVERESIZE_WINDOW);
  const flags = 0xf << 8 | FROM_PAGER << 12;
  // Gravities and managers disagree on whether the frame counts, so what a try misses by is taken off the next.
  for (let triesLeft = 3; triesLeft > 0; triesLeft--) {
    const data = [flags, box.x, box.y, box.width, box.height];
    await tell(survey, [
      hasMessage ? managerMessage(x11, window, atoms._NET_MOVERESIZE_WINDOW, data) : placeWindow(window, box),
    ]);
    const landed = (await look()).geometry;
    const [dx, dy] = [wanted.x - landed.x, wanted.y - landed.y];
    if ((dx === 0 && dy === 0) || Math.max(Math.abs(dx), Math.abs(dy)) > MAX_FRAME_PIXELS) return;
    box = { ...box, x: box.x + dx, y: box.y + dy };
  }
}
