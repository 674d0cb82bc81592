// Whether an object is shown, out of view or hidden, and where it is.
import { type Box, centre, contains, intersect, isInside, type Point } from "../geometry.ts";
import type { Cached } from "./cache.ts";
import type { Frame } from "./frames.ts";
import { coverOf } from "./inner_windows.ts";
import type { Node } from "./node.ts";
import type { Objects } from "./objects.ts";
import { type Placement, placePopover, toScreen } from "./placement.ts";
import {
  FRAME,
  GRIDS,
  has,
  isEnabled,
  PANEL,
  POPUP_MENU,
  type Role,
  roleOf,
  roleSet,
  SET_APART,
  SPREADSHEET,
  WEB_DOCUMENT,
  withState,
} from "./roles.ts";
import { isShownSeam } from "./seam.ts";

/** What a node takes from those above it. */
export interface Scope {
  /** Where it can be seen; undefined for anywhere, null for nowhere. */
  clip: Box | null | undefined;
  /** In a table, where its cells can be seen, if that is less. */
  body?: Box | null;
  /** In a table, how far its headers are from where they are said to be. */
  headerShift?: Point;
  /** Another document of the window lies over this much. */
  cover?: Box;
  /** A box of a page that probably scrolls. What lies wholly outside it and is showing has merely overflowed. */
  scroller: Box | null;
  placement: Placement;
  parentRole: Role;
  parentBox: Box | null;
  /** From the corner of its parent's parent to that of its parent. */
  parentOffset: Point | null;
  /** Of the button or combo box that it is in, with no popover between. */
  openerBox: Box | null;
  inDocument: boolean;
  inWebDocument: boolean;
  inSpreadsheet: boolean;
  /** Its parent makes its cells on request. */
  inGrid: boolean;
  /** Here, what is visible but not showing is out of view, not hidden. */
  scrolls: boolean;
  floating: Node["floating"];
  /** In a container that is disabled, which its own states do not say. */
  disabled: boolean;
  /** In a window or a popover whose true place is not known. */
  unplaced: boolean;
  /** What has a place in it is shown, whatever its states say. */
  showsChildren: boolean;
  /** How many more levels to search, in what is out of view, for something that is pinned to the view. */
  lookahead: number;
}

export type Sight =
  & Pick<
    Node,
    | "role"
    | "states"
    | "box"
    | "view"
    | "placement"
    | "offscreen"
    | "floating"
    | "isWebDocument"
    | "isPopup"
    | "isSetApart"
  >
  & {
    /** For its children. */
    inner: Scope;
  };

const UNLISTED = roleSet("(scroll bar)", "(separator)");
const CLIPPING = roleSet("(viewport)", "(window)", "dialog", "document", "table", "tree");
const HIDDEN_CONTROLS = roleSet("check box", "radio button", "switch", "toggle button", "slider");
const HOLDS_MORE = /^(\(.*\)|group|table|tree|list)$/;
/** In square pixels, with what rounding adds. */
const PINHOLE = 4;
const [POPOVER_ROLES, OPENERS] = [roleSet("list", "group"), roleSet("combo box", "button", "toggle button")];

export function outermost({ placement, popups, unplaced }: Frame, toplevel: string): Scope {
  return {
    clip: undefined,
    scroller: null,
    placement,
    parentRole: "(window)",
    parentBox: null,
    parentOffset: null,
    openerBox: null,
    inDocument: false,
    inWebDocument: false,
    inSpreadsheet: false,
    inGrid: false,
    scrolls: false,
    floating: popups.includes(toplevel),
    disabled: false,
    unplaced,
    showsChildren: false,
    lookahead: 0,
  };
}

async function holdsOnlyAControl(remote: Objects, path: string): Promise<boolean> {
  const [child, another] = await remote.children(path);
  return !!child && !another && HIDDEN_CONTROLS.has(roleOf(await remote.role(child) ?? 0));
}

/** A notebook with no tab bar is a stack of pages, through which only its app may go. */
async function isInShownTabBar({ remote, coordinates }: Frame, tab: string): Promise<boolean> {
  const bar = await remote.parent(tab);
  const current = bar && await remote.askPath(bar, "Selection", "GetSelectedChild", "i", 0);
  return !!current && current !== tab && !!await remote.extents(current, coordinates);
}

/** What has been read of an object ahead of the look at it. */
export type Known = Partial<Cached & { extents: Box | null }>;

/** Undefined for what is hidden, has gone, or is never listed. */
export async function look(frame: Frame, path: string, scope: Scope, known: Known = {}): Promise<Sight | undefined> {
  const { remote, coordinates } = frame;
  const { toolkit } = remote.app;
  const states = known.states ?? await remote.states(path);
  if (!states || has(states, "defunct") || known.role !== undefined && UNLISTED.has(roleOf(known.role))) {
    return undefined;
  }
  // A grid may take `visible` from a cell that is out of view.
  const fillsView = toolkit.hidesWhatIsScrolledAway && scope.parentRole === "(viewport)" && !!scope.parentBox;
  let showing = has(states, "showing") || (toolkit.omitsShowing || fillsView) && has(states, "visible");
  showing ||= !scope.inDocument && !scope.inGrid && await isShownSeam(frame, path, states);
  if (!showing && !has(states, "visible") && !scope.inGrid) return undefined;
  // One that has nothing inside it, or takes the keyboard, may draw for itself.
  const isPlain = showing && known.name === "" && known.childCount !== 0 && !has(states, "focusable") &&
    ["(box)", "group"].includes(roleOf(known.role ?? 0));
  const [number, extents, name] = await Promise.all([
    known.role ?? remote.role(path),
    isPlain || "extents" in known ? known.extents : remote.extents(path, coordinates),
    toolkit.popoverName ? remote.name(path) : "",
  ]);
  let role = roleOf(number ?? 0);
  if (number === undefined || UNLISTED.has(role)) return undefined;
  // Qt and GTK 4 call what opens a menu an item; GTK 3 calls it the menu.
  const isMenu = role === "menu" && !scope.inWebDocument;
  if (role === "menu item" && scope.parentRole === "menu bar") role = "menu";

  if (toolkit.buttonsHoldMenuItems && scope.parentRole === "toggle button" && role.startsWith("menu")) {
    scope = { ...scope, floating: true, clip: undefined, scrolls: false };
  }
  role = toolkit.roleInside?.(role, scope.parentRole) ?? role;
  const isEditor = scope.inWebDocument && role === "(block)" && has(states, "editable") && has(states, "focusable");
  if (isEditor) role = "text field";

  // A page may hide a real control in a box of one pixel, behind one that it draws itself.
  const isPinhole = scope.inWebDocument && role === "(block)" && !!extents &&
    extents.width * extents.height <= PINHOLE &&
    !!scope.parentBox && !!scope.clip && !!intersect(scope.parentBox, scope.scroller ?? scope.clip) &&
    await holdsOnlyAControl(remote, path);
  showing ||= isPinhole || scope.showsChildren && !!extents;

  const { parentRole, parentBox, parentOffset } = scope;
  const sighting = {
    frame,
    path,
    role,
    states,
    extents,
    placement: scope.placement,
    parentRole,
    parentBox,
    parentOffset,
  };
  if (await toolkit.isHidden?.(sighting)) return undefined;
  let [placement, unplaced] = [toolkit.place?.(sighting) ?? scope.placement, scope.unplaced];
  // Where popovers have no name, one is known by reaching out of what opened it.
  const reachesOut = POPOVER_ROLES.has(role) && !!extents && !!scope.openerBox &&
    toScreen(extents, placement).height > 1.5 * scope.openerBox.height;
  const isPopover = toolkit.popoverName !== undefined && (isMenu || reachesOut || toolkit.popoverName.test(name));
  if (isPopover && extents) {
    const placed = placePopover(extents, placement, await frame.popupBoxes?.() ?? []);
    [placement, unplaced] = [placed ?? placement, !placed];
  }

  const { x: dx = 0, y: dy = 0 } = scope.headerShift ?? {};
  const shifted = extents &&
    { ...extents, x: extents.x + (role === "column header" ? dx : 0), y: extents.y + (role === "row header" ? dy : 0) };
  const box = shifted && !unplaced
    ? toScreen(shifted, placement)
    : fillsView && extents === null
    ? scope.parentBox
    : null;
  const floats = isMenu || isPopover;
  const outer = floats
    ? undefined
    : scope.body === undefined || role.endsWith("header") || role === "(box)"
    ? scope.clip
    : scope.body;
  const unscrolled = box && (outer === undefined ? box : outer && intersect(box, outer));
  const view = unscrolled && scope.scroller && intersect(unscrolled, scope.scroller) || unscrolled;
  const isInner = toolkit.stacksDocuments && number === FRAME && parentRole === "(box)";
  const cover = floats ? undefined : isInner && await coverOf(frame, path, placement) || scope.cover;
  if (cover && view && (HOLDS_MORE.test(role) ? isInside(view, cover) : contains(cover, centre(view)))) {
    return undefined;
  }
  // GTK 3 calls every cell showing, and gives a place only to those that are.
  const isOutside = box ? view === null : scope.inGrid && extents === null;
  // A notebook's other pages, and a closed menu's items, are visible too.
  const mayScroll = scope.inWebDocument || scope.inGrid || scope.scrolls && scope.parentRole !== "tab" ||
    scope.parentRole === "table" && has(states, "transient") && !!extents;
  const mayBeTab = role === "tab" && toolkit.hidesWhatIsScrolledAway;
  if (!showing && !mayScroll && !(mayBeTab && await isInShownTabBar(frame, path))) return undefined;

  const clips = box && (CLIPPING.has(role) || toolkit.clipsChildren && role !== "menu item" && role !== "menu");
  const opens = floats || role === "combo box" || role === "menu";
  const isWebDocument = number === WEB_DOCUMENT;
  const inWebDocument = scope.inWebDocument || isWebDocument;
  const isInset = toolkit.insetsPopovers && number === PANEL && has(states, "modal") || toolkit.insetsMenus && isMenu;
  const isChoices = role === "list" && scope.parentRole === "combo box" && !inWebDocument;
  const inner: Scope = {
    clip: opens && !scope.inWebDocument ? undefined : clips ? view : scope.clip,
    // Browsers let the keyboard reach a box that scrolls.
    scroller: inWebDocument && role === "(block)" && has(states, "focusable") ? view : scope.scroller,
    cover,
    placement,
    parentRole: role,
    parentBox: box,
    parentOffset: box && parentBox && { x: box.x - parentBox.x, y: box.y - parentBox.y },
    openerBox: OPENERS.has(role) ? box : floats ? null : scope.openerBox,
    inDocument: scope.inDocument || role === "document",
    inWebDocument,
    inSpreadsheet: scope.inSpreadsheet || number === SPREADSHEET,
    inGrid: GRIDS.has(role) && !inWebDocument && (has(states, "managesDescendants") || !!toolkit.makesCellsOnRequest),
    scrolls: !opens && (scope.scrolls || role === "(viewport)" && !!toolkit.hidesWhatIsScrolledAway),
    floating: isInset ? "inset" : floats || isChoices || scope.floating,
    disabled: scope.disabled || !isEnabled(states) && !!toolkit.disablesOnlyItself?.(role, scope.inWebDocument),
    unplaced: unplaced || isMenu && !!toolkit.misplacesItems?.({ isPopup: number === POPUP_MENU, onX11: frame.onX11 }),
    showsChildren: isPinhole || isMenu && !!await toolkit.isOpenMenu?.(sighting),
    lookahead: 0,
  };
  const offscreen = !showing || isOutside;
  return {
    role,
    states: scope.disabled ? withState(withState(states, "enabled", false), "sensitive", false) : states,
    box,
    view: offscreen ? null : view,
    placement,
    offscreen,
    floating: scope.floating,
    isWebDocument,
    isPopup: number === POPUP_MENU,
    isSetApart: SET_APART.includes(number),
    inner,
  };
}
