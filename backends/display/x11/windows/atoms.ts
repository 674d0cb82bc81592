import type { Connection } from "../connection.ts";

/** Each state's name in a result. A window is maximized only with both of the atoms for that. */
export const STATE_ATOMS = {
  fullscreen: "_NET_WM_STATE_FULLSCREEN",
  modal: "_NET_WM_STATE_MODAL",
  above: "_NET_WM_STATE_ABOVE",
  below: "_NET_WM_STATE_BELOW",
  sticky: "_NET_WM_STATE_STICKY",
  shaded: "_NET_WM_STATE_SHADED",
  urgent: "_NET_WM_STATE_DEMANDS_ATTENTION",
} as const;

/** A `menu` is a popup that says it is one, and a `notice` one that never holds the keyboard or the pointer. */
export type Role = "normal" | "dialog" | "shell" | "popup" | "menu" | "notice";

export const TYPE_ROLES = {
  _NET_WM_WINDOW_TYPE_NORMAL: "normal",
  _NET_WM_WINDOW_TYPE_DIALOG: "dialog",
  _NET_WM_WINDOW_TYPE_DESKTOP: "shell",
  _NET_WM_WINDOW_TYPE_DOCK: "shell",
  _NET_WM_WINDOW_TYPE_DROPDOWN_MENU: "menu",
  _NET_WM_WINDOW_TYPE_POPUP_MENU: "menu",
  _NET_WM_WINDOW_TYPE_COMBO: "popup",
  _NET_WM_WINDOW_TYPE_TOOLTIP: "notice",
  _NET_WM_WINDOW_TYPE_NOTIFICATION: "notice",
  _NET_WM_WINDOW_TYPE_SPLASH: "notice",
  _NET_WM_WINDOW_TYPE_DND: "notice",
} as const satisfies Record<string, Role>;

const NAMES = [
  ...Object.values(STATE_ATOMS),
  ...Object.keys(TYPE_ROLES) as (keyof typeof TYPE_ROLES)[],
  "COMPOUND_TEXT",
  "I3_FLOATING_WINDOW",
  "WM_CHANGE_STATE",
  "WM_DELETE_WINDOW",
  "WM_PROTOCOLS",
  "WM_STATE",
  "_GTK_FRAME_EXTENTS",
  "_NET_ACTIVE_WINDOW",
  "_NET_CLIENT_LIST",
  "_NET_CLOSE_WINDOW",
  "_NET_CURRENT_DESKTOP",
  "_NET_DESKTOP_NAMES",
  "_NET_FRAME_EXTENTS",
  "_NET_MOVERESIZE_WINDOW",
  "_NET_NUMBER_OF_DESKTOPS",
  "_NET_SUPPORTED",
  "_NET_SUPPORTING_WM_CHECK",
  "_NET_WM_DESKTOP",
  "_NET_WM_NAME",
  "_NET_WM_PID",
  "_NET_WM_STATE",
  "_NET_WM_STATE_HIDDEN",
  "_NET_WM_STATE_MAXIMIZED_HORZ",
  "_NET_WM_STATE_MAXIMIZED_VERT",
  "_NET_WM_WINDOW_TYPE",
  "_NET_WORKAREA",
] as const;

export type Atoms = Record<typeof NAMES[number], number>;

export function windowAtoms(x11: Connection, signal: AbortSignal): Promise<Atoms> {
  return x11.atoms(NAMES, signal);
}
