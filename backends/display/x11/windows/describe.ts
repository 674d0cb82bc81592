import { type Box, intersect, sameBox } from "../../../geometry.ts";
import type { WindowInfo } from "../../../types.ts";
import { decodeCompoundText, decodeString, decodeUtf8 } from "../encodings.ts";
import { ATOM, type Geometry, getAttributes, getGeometry, type Property, translate } from "../requests.ts";
import { type Atoms, type Role, STATE_ATOMS, TYPE_ROLES } from "./atoms.ts";
import { ancestry, clientOf, readProperty, type Survey } from "./survey.ts";

/** A window, with what only this backend needs to know of it. */
export interface XWindow {
  window: number;
  /** The root's child that holds it. */
  top: number;
  info: WindowInfo;
  role: Role;
  /** It or its frame puts pixels on the screen. */
  isDrawn: boolean;
  /** False while the manager animates it: the frame is then not around it. */
  isAtRest: boolean;
  /** Its app draws the frame and the shadow, and changes them only after the manager has changed its state. */
  hasOwnFrame: boolean;
  /** An app's window that is open, though perhaps minimized or on another workspace. */
  isOpen: boolean;
}

function formatId(window: number): string {
  return `0x${window.toString(16)}`;
}

const ALL_WORKSPACES = 0xffffffff;
const ICONIC = 3;
const HAS_SIZE_STEP = 1 << 6;

/** Extents are left, right, top and bottom. A sign of -1 takes them off. */
function grow(box: Box, extents: number[], sign: 1 | -1): Box {
  if (extents.length !== 4) return box;
  const [left, right, top, bottom] = extents.map((extent) => sign * extent);
  const grown = { x: box.x - left, y: box.y - top, width: box.width + left + right, height: box.height + top + bottom };
  return grown.width > 0 && grown.height > 0 ? grown : box;
}

function withBorder({ x, y, width, height, border }: Geometry): Box {
  return { x, y, width: width + 2 * border, height: height + 2 * border };
}

function titleOf(modern: Property, legacy: Property, atoms: Atoms): string {
  const decodeLegacy = legacy.type === atoms.COMPOUND_TEXT ? decodeCompoundText : decodeString;
  return (decodeUtf8(modern.bytes) || decodeLegacy(legacy.bytes)).replace(/\0.*/s, "");
}

function roleOf(types: number[], atoms: Atoms): Role | undefined {
  const names = Object.keys(TYPE_ROLES) as (keyof typeof TYPE_ROLES)[];
  const name = types.map((type) => names.find((name) => atoms[name] === type)).find(Boolean);
  return name && TYPE_ROLES[name];
}

/** Throws an `XError` when the window has gone. `active` is left false, and a popup's owner is as its app gave it. */
export async function describe(survey: Survey, window: number, knownTop?: number): Promise<XWindow> {
  const { x11, signal, atoms, manager } = survey;
  survey.follow(window);
  const text = (property: number): Promise<Property> => readProperty(survey, window, property);
  const numbers = async (property: number): Promise<number[]> => (await text(property)).numbers;
  const readTop = async () => {
    const top = knownTop ?? (await ancestry(survey, window)).pop() ?? window;
    const [geometry, { viewable }] = await Promise.all([
      x11.ask(getGeometry(top), signal),
      x11.ask(getAttributes(top), signal),
    ]);
    return { id: top, box: withBorder(geometry), viewable };
  };
  const [top, attributes, size, origin, modernTitle, legacyTitle, classNames, ...lists] = await Promise.all([
    readTop(),
    x11.ask(getAttributes(window), signal),
    x11.ask(getGeometry(window), signal),
    x11.ask(translate(window, x11.root, { x: 0, y: 0 }), signal),
    text(atoms._NET_WM_NAME),
    text(ATOM.WM_NAME),
    text(ATOM.WM_CLASS),
    numbers(atoms._NET_WM_STATE),
    numbers(atoms._NET_WM_WINDOW_TYPE),
    numbers(atoms._GTK_FRAME_EXTENTS),
    numbers(atoms._NET_FRAME_EXTENTS),
    numbers(ATOM.WM_NORMAL_HINTS),
    numbers(atoms.WM_STATE),
    numbers(atoms._NET_WM_PID),
    numbers(atoms._NET_WM_DESKTOP),
    numbers(ATOM.WM_TRANSIENT_FOR),
    manager?.name === "i3" ? numbers(atoms.I3_FLOATING_WINDOW) : [],
  ]);
  const [flags, types, shadow, extents, hints, [legacyState], [pid], [desktop], [transientFor], [floating]] = lists;

  const buffer = { ...origin.point, width: size.width, height: size.height };
  const geometry = grow(buffer, shadow, -1);
  // A frame can have a shadow or an unseen grip of its own, which its extents leave out.
  const outer = top.id !== window && extents.length === 4 && intersect(grow(buffer, extents, 1), top.box) || top.box;

  const isManaged = survey.listed.has(window) || top.id !== window;
  const isManagers = manager !== null && clientOf(survey, window) === clientOf(survey, manager.window);
  const owner = transientFor && transientFor !== x11.root && transientFor !== window ? formatId(transientFor) : null;
  let role = roleOf(types, atoms) ?? "normal";
  if (role === "normal" && owner) role = "dialog";
  if ((role === "normal" || role === "dialog") && (attributes.overrideRedirect || attributes.inputOnly)) role = "popup";
  // Its title bars, grips and task bar, but not its menus and prompts.
  if (isManagers && (isManaged ? desktop === ALL_WORKSPACES : types.length === 0)) role = "shell";
  const kind = role === "notice" || role === "menu" ? "popup" : role;

  const states = Object.entries(STATE_ATOMS).filter(([, atom]) => flags.includes(atoms[atom])).map(([name]) => name);
  // i3 calls a covered tab hidden, and others call a window on another workspace iconic: minimized takes both.
  const isHidden = manager ? flags.includes(atoms._NET_WM_STATE_HIDDEN) : legacyState === ICONIC;
  const isMinimized = isHidden && !states.includes("shaded") && manager?.name !== "i3" &&
    (legacyState === ICONIC || !attributes.viewable);
  if (isMaximized(flags, survey)) states.unshift("maximized");
  if (isMinimized) states.unshift("minimized");
  if (floating) states.push("floating");
  if (role === "notice" || role === "menu") states.push(role);

  const [instance, className = ""] = decodeString(classNames.bytes).split("\0");
  const hasStep = (hints[0] & HAS_SIZE_STEP) !== 0 && (hints[9] > 1 || hints[10] > 1);
  // A compositing manager keeps the windows that it has put away mapped, for its previews.
  const isPutAway = isMinimized || (isManaged && legacyState === ICONIC && !states.includes("shaded"));
  const isOnScreen = (box: Box): boolean => !isPutAway && intersect(box, survey.screen) !== null;
  return {
    window,
    top: top.id,
    role,
    isDrawn: top.viewable && !attributes.inputOnly && isOnScreen(outer),
    isAtRest: !top.viewable || sameBox(intersect(buffer, top.box) ?? top.box, buffer),
    hasOwnFrame: shadow.length > 0,
    isOpen: (kind === "normal" || kind === "dialog") && (isManaged || attributes.viewable),
    info: {
      id: formatId(window),
      title: titleOf(modernTitle, legacyTitle, atoms),
      class: className,
      instance,
      // An app in a sandbox writes the pid that it has in there.
      pid: survey.pids.get(clientOf(survey, window)) ?? (pid || null),
      geometry,
      frame: sameBox(outer, buffer) ? geometry : outer,
      buffer,
      ...hasStep && { sizeStep: { width: hints[9] || 1, height: hints[10] || 1 } },
      workspace: manager && desktop !== undefined && desktop !== ALL_WORKSPACES ? desktop + 1 : null,
      active: false,
      states,
      kind,
      shown: attributes.viewable && isOnScreen(geometry),
      owner,
      client: formatId(clientOf(survey, window)),
    },
  };
}

function isMaximized(flags: number[], { atoms, manager }: Survey): boolean {
  // bspwm has only fullscreen. i3 has no such state either, but flags a tile that happens to be alone.
  if (manager?.name === "bspwm") return flags.includes(atoms._NET_WM_STATE_FULLSCREEN);
  return manager?.name !== "i3" && flags.includes(atoms._NET_WM_STATE_MAXIMIZED_HORZ) &&
    flags.includes(atoms._NET_WM_STATE_MAXIMIZED_VERT);
}
