// Which window is where, in the stage's coordinates. The head that source.ts writes supplies the libraries.
/* global Clutter, Gio, GLib, Main, Meta, Shell */

const TYPES = Meta.WindowType;
const MENUS = [TYPES.DROPDOWN_MENU, TYPES.POPUP_MENU, TYPES.COMBO];
const POPUPS = [...MENUS, TYPES.TOOLTIP, TYPES.NOTIFICATION, TYPES.DND, TYPES.OVERRIDE_OTHER, TYPES.SPLASHSCREEN];
const ANIMATED = ["opacity", "scale-x", "translation-x", "x", "y"];
const STILL_LIMIT_MS = 1500;
const SHELL_ID = "shell";

export const SHELL_PID = new Gio.Credentials().get_unix_pid();
export const shell = Shell.Global.get();

export function pause(ms) {
  return new Promise((resolve) => GLib.timeout_add(GLib.PRIORITY_DEFAULT_IDLE, ms, () => (resolve(), false)));
}

function idOf(window) {
  return `0x${window.get_id().toString(16)}`;
}

/** An app on a socket that the Shell made for it, as the portal is, has the Shell's own pid. */
export function pidOf(window) {
  const pid = window.get_pid();
  return pid > 0 && pid !== SHELL_PID ? pid : null;
}

function plainBox({ x, y, width, height }) {
  return { x, y, width, height };
}

function drawnBox(actor) {
  const [[x, y], [width, height]] = [actor.get_transformed_position(), actor.get_transformed_size()];
  return { x, y, width, height };
}

function encloses(outer, inner) {
  return inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width &&
    inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height;
}

function shownWithin(actor) {
  return actor.get_children().filter((child) => child.mapped).flatMap((child) => [child, ...shownWithin(child)]);
}

/** Topmost first. */
function windowActors() {
  return shell.get_window_actors().filter((actor) => !actor.is_destroyed()).reverse();
}

function kindOf(window) {
  const type = window.get_window_type();
  if (POPUPS.includes(type) || window.is_override_redirect()) return "popup";
  if (type === TYPES.DESKTOP || type === TYPES.DOCK) return "shell";
  return type === TYPES.DIALOG || type === TYPES.MODAL_DIALOG || window.get_transient_for() ? "dialog" : "normal";
}

export function isX11(window) {
  return window.get_client_type() === Meta.WindowClientType.X11;
}

function statesOf(window) {
  const states = {
    minimized: window.minimized,
    maximized: window.maximized_horizontally && window.maximized_vertically,
    fullscreen: window.is_fullscreen(),
    modal: window.get_window_type() === TYPES.MODAL_DIALOG,
    above: window.is_above(),
    sticky: window.is_on_all_workspaces(),
  };
  return Object.keys(states).filter((name) => states[name]);
}

/** The frame and the content differ only where Mutter draws the title bar, which it does for X11 apps alone. */
export function boxesOf(window) {
  const frame = window.get_frame_rect();
  const buffer = isX11(window) ? window.frame_rect_to_client_rect(frame) : window.get_buffer_rect();
  const geometry = isX11(window) && encloses(frame, buffer) ? buffer : frame;
  return { geometry: plainBox(geometry), frame: plainBox(frame), buffer: plainBox(buffer) };
}

function describe(actor) {
  const window = actor.meta_window;
  const [owner, pid] = [window.get_transient_for(), pidOf(window)];
  // A Wayland menu has no class of its own.
  const named = window.get_wm_class() ? window : window.find_root_ancestor();
  return {
    id: idOf(window),
    title: window.get_title() ?? "",
    class: named.get_wm_class() ?? "",
    instance: isX11(window) ? window.get_wm_class_instance() ?? "" : "",
    pid,
    ...boxesOf(window),
    workspace: window.is_on_all_workspaces() ? null : (window.get_workspace()?.index() ?? 0) + 1,
    active: window === shell.display.focus_window && !shellHasKeys(),
    states: statesOf(window),
    kind: kindOf(window),
    shown: actor.mapped && !window.minimized,
    owner: owner ? idOf(owner) : null,
    client: pid ? String(pid) : idOf(window.find_root_ancestor()),
  };
}

/** Another place where a window shows, as a popup of that window. */
function likeness(window, actor, name) {
  const box = drawnBox(actor);
  const own = { id: `${window.id}-${name}`, kind: "popup", owner: window.id, title: "", active: false, states: [] };
  return { ...window, ...own, shown: true, geometry: box, frame: box, buffer: box };
}

/** GTK 3 draws popovers and tooltips on surfaces that are no windows, and may reach beyond their own. */
function overhangs(actor, window) {
  if (!window.shown || actor.scale_x !== 1) return [];
  const juts = (box) => box.width > 0 && !encloses(window.buffer, box) && !encloses(box, window.geometry);
  return shownWithin(actor).filter((part) => part.reactive && juts(drawnBox(part)))
    .map((part, index) => likeness(window, part, `part${index}`));
}

/** The overview and the window switcher show small copies of windows. */
function previews(actors, windows) {
  if (!actors.some((actor) => actor.has_mapped_clones())) return [];
  return shownWithin(shell.stage).filter((each) => each instanceof Clutter.Clone).flatMap((clone, number) => {
    const window = windows[actors.indexOf(clone.source)];
    return window ? [likeness(window, clone, `preview${number}`)] : [];
  });
}

/** Newer versions of Mutter hold the input for an app's own menu with an actor that is no part of the Shell. */
function isShells(actor) {
  return actor !== null && !String(actor).includes("ClutterInputOnlyActor");
}

/** The overview, or a menu or a dialog of the Shell's, is open. */
function shellHasGrab() {
  return Main.modalCount > 0 || isShells(shell.stage.get_grab_actor());
}

export function shellHasKeys() {
  return shellHasGrab() || shell.stage.key_focus !== shell.stage && isShells(shell.stage.key_focus);
}

function describeShell(box) {
  const names = { id: SHELL_ID, title: "GNOME Shell", class: "gnome-shell", instance: "", client: SHELL_ID };
  const rest = { pid: null, workspace: null, active: false, states: [], kind: "shell", shown: true, owner: null };
  return { ...names, ...rest, geometry: box, frame: box, buffer: box };
}

/** The id of what a click would reach, by Mutter's own picking, which knows of shapes and of the Shell's banners. */
function idAt(x, y) {
  if (shellHasGrab()) return SHELL_ID;
  let actor = shell.stage.get_actor_at_pos(Clutter.PickMode.REACTIVE, x, y);
  const isBare = actor === shell.stage || actor instanceof Meta.BackgroundActor;
  while (actor && !(actor instanceof Meta.WindowActor)) actor = actor.get_parent();
  // While an app's menu is open, a click on another app only closes it.
  const holderPid = shell.display.focus_window?.get_pid();
  const menu = windowActors().find(({ mapped, meta_window: window }) =>
    mapped && MENUS.includes(window.get_window_type()) && window.get_pid() === holderPid
  );
  if (menu && actor?.meta_window.get_pid() !== holderPid) return idOf(menu.meta_window);
  return actor ? idOf(actor.meta_window) : isBare ? null : SHELL_ID;
}

/** With a point, also what is there. */
export function scene(point) {
  const actors = windowActors();
  const windows = actors.map(describe);
  const covered = shellHasGrab() ? shell.stage : Main.layoutManager.panelBox;
  const focus = shell.display.focus_window;
  return {
    windows: [
      ...previews(actors, windows),
      { ...describeShell(drawnBox(covered)), shown: covered.mapped },
      ...windows.flatMap((window, index) => [...overhangs(actors[index], window), window]),
    ],
    focused: shellHasKeys() ? SHELL_ID : focus ? idOf(focus) : null,
    at: point ? idAt(point.x, point.y) : null,
  };
}

export function findWindow(id) {
  return windowActors().map((actor) => actor.meta_window).find((window) => idOf(window) === id);
}

function isMoving(actor) {
  return actor.is_destroyed() || ANIMATED.some((name) => actor.get_transition(name));
}

/** A window that is being animated is not drawn where it is said to be, and takes clicks where it is drawn. */
export async function whenStill() {
  const end = Date.now() + STILL_LIMIT_MS;
  const isSwitching = () => Main.wm._workspaceAnimation?._switchData;
  while (Main.overview.animationInProgress || isSwitching() || shell.get_window_actors().some(isMoving)) {
    if (Date.now() > end) return;
    await pause(10);
  }
}
