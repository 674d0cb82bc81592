// What ccdesk may do to windows and workspaces.
/* global Main, Meta */
import { boxesOf, findWindow, pidOf, shell } from "./scene.js";

function now() {
  return shell.display.get_current_time_roundtrip();
}

/** From GNOME 49 on, maximizing takes no directions. */
function bothWays(window) {
  return window.get_maximized ? [Meta.MaximizeFlags.BOTH] : [];
}

function restore(window) {
  if (window.minimized) window.unminimize();
  if (window.is_fullscreen()) window.unmake_fullscreen();
  if (window.maximized_horizontally || window.maximized_vertically) window.unmaximize(...bothWays(window));
}

const REQUESTS = {
  activate: (window) => Main.activateWindow(window, now()),
  minimize: (window) => window.can_minimize() && window.minimize(),
  maximize(window) {
    window.unminimize();
    if (window.is_fullscreen()) window.unmake_fullscreen();
    window.maximize(...bothWays(window));
  },
  fullscreen(window) {
    window.unminimize();
    window.make_fullscreen();
  },
  restore,
  close: (window) => window.delete(now()),
  kill(window) {
    if (!pidOf(window)) throw new Error("that window's process is not known");
    window.kill();
  },
  send: (window, { workspace }) => window.change_workspace_by_index(workspace - 1, false),
  place(window, { box }) {
    const { geometry, frame } = boxesOf(window);
    const outer = (name) => (box[name] ?? geometry[name]) + frame[name] - geometry[name];
    window.move_resize_frame(true, outer("x"), outer("y"), outer("width"), outer("height"));
  },
};

export function arrange(id, request) {
  if (!Object.keys(REQUESTS).includes(request.type)) throw new Error(`There is no request ${request.type}`);
  const window = findWindow(id);
  if (window) REQUESTS[request.type](window, request);
}

export function workspaces() {
  const manager = shell.workspace_manager;
  const count = manager.get_n_workspaces();
  const { x, y, width, height } = manager.get_active_workspace().get_work_area_all_monitors();
  return {
    current: manager.get_active_workspace_index() + 1,
    count,
    names: Array.from({ length: count }, (_, index) => Meta.prefs_get_workspace_name(index)),
    workArea: { x, y, width, height },
  };
}

export function viewWorkspace(number) {
  shell.workspace_manager.get_workspace_by_index(number - 1)?.activate(now());
}
