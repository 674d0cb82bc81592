import type { WindowInfo, WindowRequest } from "./types.ts";

/** The states that `restore` undoes. */
export const RESTORED_STATES = ["minimized", "maximized", "fullscreen", "shaded"];

type Identity = Pick<WindowInfo, "id" | "pid">;

/** For windows seen at different times. X11 and Hyprland give a closed window's id to a later one, often the next. */
export function sameWindow(a: Identity | null | undefined, b: Identity): boolean {
  return a?.id === b.id && a.pid === b.pid;
}

/** Some desktops tell which windows there are, but not where. */
export function isPlaced({ geometry }: Pick<WindowInfo, "geometry">): boolean {
  return geometry.width > 0;
}

/** Whether a window, null once it has gone, is as the request wants it. */
export function isMet(request: WindowRequest, window: WindowInfo | null): boolean {
  if (request.type === "close" || request.type === "kill") return window === null;
  if (window === null) return false;
  const is = (state: string): boolean => window.states.includes(state);
  switch (request.type) {
    case "activate":
      return window.active && window.shown;
    case "minimize":
      return is("minimized");
    case "maximize":
      return is("maximized") && !is("minimized");
    case "fullscreen":
      return is("fullscreen") && !is("minimized");
    case "restore":
      return !RESTORED_STATES.some(is);
    case "send":
      return window.workspace === request.workspace;
    case "place": {
      const { geometry, sizeStep = { width: 1, height: 1 } } = window;
      const { x, y, width, height } = { ...geometry, ...request.box };
      return x === geometry.x && y === geometry.y && Math.abs(width - geometry.width) < sizeStep.width &&
        Math.abs(height - geometry.height) < sizeStep.height;
    }
  }
}

/** By its class, since a browser may have no tree. */
export function isBrowser(window: WindowInfo | null | undefined): boolean {
  return /firefox|navigator|librewolf|waterfox|floorp|^zen|chrom|brave|microsoft-edge|vivaldi|opera|epiphany|falkon|browser/i
    .test(window?.class ?? "");
}

/** Impress and Draw begin to drag a slide only once the pointer has also gone sideways. */
export function needsSwerve(window: WindowInfo | null | undefined): boolean {
  return /^libreoffice-(impress|draw)$/.test(window?.class ?? "");
}

const TERMINAL =
  /term(inal|inator|ite)?\b|rxvt|^(konsole|alacritty|kitty|foot|footclient|st|st-256color|tilix|kgx)$|ghostty|ptyxis/i;

export function isTerminal(window: WindowInfo | null | undefined): boolean {
  return TERMINAL.test(window?.class ?? "");
}
