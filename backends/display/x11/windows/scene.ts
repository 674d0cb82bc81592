// Which windows there are, and which would get input. All is read from the server's own tree and focus, never from
// what the window manager says of them, which can lag.
import { intersect } from "../../../geometry.ts";
import type { Point, WindowInfo } from "../../../types.ts";
import { mayBeCursor, readMark } from "../agents/cursor_registry.ts";
import type { Connection } from "../connection.ts";
import { getAttributes, getGeometry, isGrabbed, queryTree, translate } from "../requests.ts";
import { unlessGone } from "../wire.ts";
import { describe, type XWindow } from "./describe.ts";
import { appWindowIn, focusedAppWindow, type Survey, takeSurvey } from "./survey.ts";

/** The managed windows, and all others that are mapped, topmost first. */
export async function readScene(survey: Survey): Promise<XWindow[]> {
  const { x11, signal } = survey;
  const [{ children }, focus, ...listed] = await Promise.all([
    x11.ask(queryTree(x11.root), signal),
    unlessGone(focusedAppWindow(survey)),
    ...[...survey.listed].map((window) => unlessGone(describe(survey, window))),
  ]);
  const frames = new Set(listed.map((each) => each?.top));
  const others = await Promise.all(
    children.filter((top) => !frames.has(top)).map((top) => unlessGone(describeUnlisted(survey, top))),
  );
  const heights = new Map(children.map((top, height) => [top, height]));
  const heightOf = ({ top }: XWindow): number => heights.get(top) ?? children.length;
  // A window that is being framed just now can be met twice.
  const byId = new Map([...others, ...listed].filter((each) => each !== null).map((each) => [each.window, each]));
  const scene = [...byId.values()].sort((a, b) => heightOf(b) - heightOf(a));

  const focused = focus === null ? undefined : byId.get(focus)?.info;
  const infos = scene.map(({ info }) => info);
  for (const info of infos) if (info.kind === "popup") info.owner = ownerOfPopup(info, infos, focused);
  const activeId = focused?.kind === "popup" ? focused.owner : focused?.id;
  for (const info of infos) info.active = info.id === activeId;
  return scene;
}

async function describeUnlisted(survey: Survey, top: number): Promise<XWindow | null> {
  const { x11, signal } = survey;
  if (mayBeCursor(x11, top) && await readMark(x11, top, signal)) return null;
  const [{ viewable, overrideRedirect }, box] = await Promise.all([
    x11.ask(getAttributes(top), signal),
    x11.ask(getGeometry(top), signal),
  ]);
  // Managers and toolkits keep helpers mapped off the screen, and each would cost three more round trips.
  if (overrideRedirect && !intersect(box, survey.screen)) return null;
  // Under a manager that keeps no list, an unmapped frame may hold a minimized window.
  if (!viewable && (survey.manager || overrideRedirect)) return null;
  const window = await appWindowIn(survey, top);
  return viewable || window !== top ? await describe(survey, window, top) : null;
}

/** The window behind a chain of submenus. Older toolkits name none, and then it is their app's window in use. */
function ownerOfPopup(popup: WindowInfo, all: WindowInfo[], focused: WindowInfo | undefined): string | null {
  let owner: WindowInfo | undefined = popup;
  for (let steps = all.length; steps > 0 && owner?.kind === "popup"; steps--) {
    const id: string | null = owner.owner;
    owner = all.find((each) => each.id === id);
  }
  const mayOwn = (each: WindowInfo | undefined): boolean =>
    each !== undefined && each.kind !== "popup" && (each === owner || (each.client === popup.client && each.shown));
  return [owner, focused, ...all].find(mayOwn)?.id ?? null;
}

export function focusedWindow(x11: Connection, signal: AbortSignal): Promise<WindowInfo | null> {
  return steadily(async () => {
    const [survey, grabbed] = await Promise.all([
      takeSurvey(x11, signal),
      x11.ask(isGrabbed("keyboard", x11.hiddenWindow()), signal),
    ]);
    const window = await focusedAppWindow(survey);
    const found = window === null ? null : await describe(survey, window);
    // With no window to give it to, a manager parks the focus on one of its own, off the screen.
    const isParked = found?.role === "shell" && !found.isDrawn;
    return await receiver(survey, isParked ? null : found, window, grabbed);
  });
}

export function windowAt(x11: Connection, point: Point, signal: AbortSignal): Promise<WindowInfo | null> {
  return steadily(async () => {
    const [survey, grabbed, { child: top }] = await Promise.all([
      takeSurvey(x11, signal),
      x11.ask(isGrabbed("pointer", x11.hiddenWindow()), signal),
      x11.ask(translate(x11.root, x11.root, point), signal),
    ]);
    // The request carries 16 bits, so a point far outside would wrap onto the screen.
    if (Math.abs(point.x) > 0x7fff || Math.abs(point.y) > 0x7fff) return null;
    const [found, focus] = await Promise.all([
      top === 0 ? null : appWindowIn(survey, top).then((window) => describe(survey, window, top)),
      focusedAppWindow(survey),
    ]);
    // A button that is down is a grab too, but of the window that it was pressed in.
    return await receiver(survey, found, focus, grabbed && !survey.isButtonDown);
  });
}

/** Who gets input that is aimed at `found`. Only a popup or a grab makes it worth reading all the other windows. */
async function receiver(
  survey: Survey,
  found: XWindow | null,
  focus: number | null,
  isGrabbed: boolean,
): Promise<WindowInfo | null> {
  if (!isGrabbed && found?.info.kind !== "popup") return found && { ...found.info, active: found.window === focus };
  const scene = await readScene(survey);
  const aimed = scene.find(({ window }) => window === found?.window)?.info ?? found?.info ?? null;
  // The server does not say who holds a grab. It is taken for the app's own while that has a menu open, or nobody has.
  const height = scene.findIndex(({ info }) => info === aimed);
  const above = !isGrabbed ? [] : height < 0 ? scene : scene.slice(0, height + 1);
  const menus = above.filter(({ role, info }) => (role === "popup" || role === "menu") && info.shown);
  const own = menus.find(({ info }) => info.client === aimed?.client)?.info;
  if (!own) return menus[0]?.info ?? aimed;
  return aimed && aimed.kind !== "popup" ? { ...aimed, popup: own } : aimed;
}

/** Looks again when the window closed halfway through the look: another one then has its place. */
async function steadily(look: () => Promise<WindowInfo | null>): Promise<WindowInfo | null> {
  for (let triesLeft = 5; triesLeft > 0; triesLeft--) {
    const seen = await unlessGone(look().then((info) => ({ info })));
    if (seen) return seen.info;
  }
  return null;
}
