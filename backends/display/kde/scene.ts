// What the script reports, as windows. There is no I/O here.
import { contains, intersect, sameBox } from "../../geometry.ts";
import type { Box, Monitor, Point, WindowInfo, WindowKind } from "../../types.ts";
import { type Layout, layoutOfMonitors, toScreen } from "../wayland/outputs.ts";

/** In KWin's coordinates, which have fractions at some scales. */
export interface Reported {
  id: string;
  caption: string;
  resourceClass: string;
  resourceName: string;
  isX11: boolean;
  /** A layer surface, an input method's or one of KWin's own, whatever type it gives. */
  isLayer?: boolean;
  /** KWin 5.27 alone tells this, and KWin 6 alone `content`. */
  x11Id?: number;
  content?: Box;
  pid: number;
  frame: Box;
  buffer: Box;
  maximizedBox?: Box;
  /** Its place in the stack, from the bottom. */
  height: number;
  /** None when it is on all of them. */
  desktops: number[];
  /** The current desktop of the screen that it is on. */
  shownDesktop: number;
  isInActivity: boolean;
  owner?: string;
  /** The names of KWin's properties that are true. */
  flags: string[];
}

export interface Report {
  monitors: Monitor[];
  /** KWin 6's Show Desktop, which hides windows and leaves their properties as they were. */
  isShowingDesktop?: boolean;
  windows: Reported[];
}

export interface Scene {
  layout: Layout;
  /** Hidden ones too, topmost first. */
  windows: WindowInfo[];
  reportOf(window: WindowInfo): Reported | undefined;
}

const STATE_OF_FLAG = {
  minimized: "minimized",
  fullScreen: "fullscreen",
  modal: "modal",
  keepAbove: "above",
  keepBelow: "below",
  shade: "shaded",
  onAllDesktops: "sticky",
};
/** These take no input: a click goes through them. */
const PASSIVE_FLAGS = ["tooltip", "dndIcon", "onScreenDisplay", "outline"];

export function rounded({ x, y, width, height }: Box): Box {
  return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
}

function kindOf({ flags, owner, resourceClass, isLayer }: Reported): WindowKind {
  const is = (flag: string): boolean => flags.includes(flag);
  if (is("popupWindow") || is("tooltip") || is("dndIcon")) return "popup";
  // A launcher can be a plain window, told apart only by keeping off the task bar.
  const isLauncher = is("skipTaskbar") &&
    (/^(org\.kde\.)?(plasmashell|krunner)$/.test(resourceClass) || !resourceClass);
  if (is("specialWindow") || is("outline") || isLayer || isLauncher) return "shell";
  return is("dialog") || owner !== undefined ? "dialog" : "normal";
}

/** The window behind a chain of submenus. */
function ownerOf(window: Reported, all: Reported[]): string | null {
  let owner = all.find(({ id }) => id === window.owner);
  for (let steps = all.length; steps > 0 && owner && kindOf(owner) === "popup"; steps--) {
    owner = all.find(({ id }) => id === owner?.owner);
  }
  return owner ? idOf(owner) : null;
}

/** Without its braces, which a shell would read. */
function idOf({ id }: Reported): string {
  return id.replace(/[{}]/g, "");
}

function isSweptAside(window: Reported, { isShowingDesktop, windows }: Report): boolean {
  const belongsToDesktop = windows.some(({ pid, flags }) => pid === window.pid && flags.includes("desktopWindow"));
  return !!isShowingDesktop && !belongsToDesktop && ["normal", "dialog"].includes(kindOf(window));
}

function describe(window: Reported, report: Report, layout: Layout): WindowInfo {
  const is = (flag: string): boolean => window.flags.includes(flag);
  const place = (box: Box): Box => toScreen(rounded(box), layout);
  const [frame, buffer] = [place(window.frame), place(window.buffer)];
  // An app's own shadow lies outside the frame, and KWin's title bar outside the buffer.
  const content = window.content ? place(window.content) : intersect(frame, buffer) ?? frame;
  // At a fractional scale X may have it a pixel off from where it is drawn.
  const isFrameless = content.width === frame.width && content.height === frame.height;
  const geometry = isFrameless ? frame : content;
  const isHere = window.desktops.length === 0 || window.desktops.includes(window.shownDesktop);
  const isMaximized = window.maximizedBox && !is("fullScreen") && sameBox(frame, place(window.maximizedBox));
  const pid = window.pid > 0 ? window.pid : null;
  return {
    id: idOf(window),
    // KWin numbers the windows that share a title.
    title: window.caption.replace(/ <\d+>\u200e?$/, ""),
    class: window.resourceClass,
    instance: window.isX11 ? window.resourceName || window.resourceClass || "xwayland" : "",
    pid,
    geometry,
    frame,
    buffer: window.isX11 && sameBox(buffer, frame) ? geometry : buffer,
    workspace: window.desktops.length === 0 ? null : isHere ? window.shownDesktop : window.desktops[0],
    // With no desktop window to take the focus, KWin goes on calling a hidden one active.
    active: is("active") && !isSweptAside(window, report),
    states: [
      ...Object.entries(STATE_OF_FLAG).filter(([flag]) => is(flag)).map(([, state]) => state),
      ...isMaximized ? ["maximized"] : [],
    ],
    kind: kindOf(window),
    shown: isHere && window.isInActivity && !is("minimized") && !is("hidden") && !isSweptAside(window, report),
    owner: ownerOf(window, report.windows),
    client: String(pid ?? window.id),
  };
}

export function sceneOf(report: Report): Scene {
  const layout = layoutOfMonitors(report.monitors);
  const reported = report.windows.toSorted((a, b) => b.height - a.height);
  return {
    layout,
    windows: reported.map((window) => describe(window, report, layout)),
    reportOf: ({ id }) => reported.find((window) => idOf(window) === id),
  };
}

/** What is on the screen and can get input, topmost first. */
export function receiversOf(scene: Scene): WindowInfo[] {
  return scene.windows.filter((window) =>
    window.shown && !scene.reportOf(window)?.flags.some((flag) => PASSIVE_FLAGS.includes(flag))
  );
}

export function windowAt(scene: Scene, point: Point): WindowInfo | null {
  return receiversOf(scene).find(({ frame }) => contains(frame, point)) ?? null;
}

/** A popup of another app than that window's. If it is a menu it takes the input, but KWin does not say whether it is. */
export function rivalPopup(scene: Scene, window: WindowInfo | null): WindowInfo | undefined {
  return receiversOf(scene).find(({ kind, client }) => kind === "popup" && client !== window?.client);
}
