// sway's tree as windows. It holds neither popups nor layer surfaces: panels, launchers, notifications, lock screens.
import { centre, contains, union } from "../../../geometry.ts";
import type { Box, WindowInfo } from "../../../types.ts";
import { toScreen } from "../../wayland/outputs.ts";
import type { Scene } from "../tiler.ts";

export interface Node {
  id: number;
  type: string;
  name: string | null;
  rect: Box;
  window_rect: Box;
  deco_rect: Box;
  layout: string;
  focused: boolean;
  /** Its children's ids, the last one focused first. */
  focus: number[];
  nodes: Node[];
  floating_nodes: Node[];
  fullscreen_mode?: number;
  sticky?: boolean;
  num?: number;
  pid?: number;
  visible?: boolean;
  app_id?: string | null;
  window?: number | null;
  window_properties?: { class?: string; instance?: string; transient_for?: number | null; window_type?: string };
}

interface View {
  node: Node;
  workspace: Node;
  isFloating: boolean;
  isFullscreen: boolean;
  /** Its title is one of several tabs, which are not above it alone. */
  isTab: boolean;
}

const SCRATCHPAD = "__i3_scratch";
/** Stands for whatever has the keyboard when nothing in the tree has. */
export const OVERLAY_ID = "overlay";

function* viewsIn(node: Node, around: Omit<View, "node">): Iterable<View> {
  const isFullscreen = around.isFullscreen || !!node.fullscreen_mode && node.type !== "workspace";
  if (node.pid !== undefined) yield { ...around, node, isFullscreen };
  const isTab = node.layout === "tabbed" || node.layout === "stacked";
  for (const child of node.nodes) yield* viewsIn(child, { ...around, isFullscreen, isTab });
}

/** Topmost first: what is fullscreen, then what floats, from the last to the first, then the tiles. */
function viewsOf(workspaces: Node[]): View[] {
  const plain = { isFullscreen: false, isTab: false };
  const floating = workspaces.flatMap((workspace) =>
    workspace.floating_nodes.flatMap((node) => [...viewsIn(node, { ...plain, workspace, isFloating: true })])
  ).reverse();
  const tiled = workspaces.flatMap((workspace) => [...viewsIn(workspace, { ...plain, workspace, isFloating: false })]);
  const all = [...floating, ...tiled];
  // Beside a fullscreen window, sway shows only its dialogs, and those above it.
  const isAbove = (view: View): boolean =>
    !view.isFullscreen && !!view.node.visible &&
    all.some((other) => other.isFullscreen && other.workspace === view.workspace);
  const rank = (view: View): number => isAbove(view) ? 0 : view.isFullscreen ? 1 : 2;
  return all.toSorted((a, b) => rank(a) - rank(b));
}

function hasFocus(node: Node): boolean {
  return node.focused || node.nodes.some(hasFocus) || node.floating_nodes.some(hasFocus);
}

function describe(view: View, views: View[], origin: Box, numberOf: (workspace: Node) => number): WindowInfo {
  const { node, workspace, isFloating, isFullscreen, isTab } = view;
  const { window_rect: content, window_properties: x11 } = node;
  const rect = toScreen(node.rect, { origin });
  const geometry = { ...content, x: rect.x + content.x, y: rect.y + content.y };
  const titleHeight = isTab ? 0 : node.deco_rect.height;
  const isHidden = workspace.name === SCRATCHPAD;
  const owner = x11?.transient_for ? views.find((other) => other.node.window === x11.transient_for) : undefined;
  const states = { minimized: isHidden, fullscreen: isFullscreen, floating: isFloating, sticky: node.sticky };
  return {
    id: String(node.id),
    title: node.name ?? "",
    class: node.app_id ?? x11?.class ?? "",
    instance: x11 ? x11.instance || x11.class || "xwayland" : "",
    pid: node.pid && node.pid > 0 ? node.pid : null,
    geometry,
    frame: { ...rect, y: rect.y - titleHeight, height: rect.height + titleHeight },
    buffer: geometry,
    workspace: isHidden || node.sticky && isFloating ? null : numberOf(workspace),
    active: node.focused,
    states: Object.entries(states).filter(([, is]) => is).map(([state]) => state),
    kind: owner || x11?.window_type === "dialog" ? "dialog" : "normal",
    shown: !!node.visible && !isHidden,
    owner: owner ? String(owner.node.id) : null,
    client: node.pid && node.pid > 0 ? String(node.pid) : "",
  };
}

/** Its box is not told, so it is taken to cover the screen. */
function overlay({ width, height }: Box): WindowInfo {
  const box = { x: 0, y: 0, width, height };
  return {
    ...{ id: OVERLAY_ID, title: "A launcher, panel or lock screen", class: "", instance: "", pid: null, client: "" },
    ...{ geometry: box, frame: box, buffer: box, workspace: null, owner: null },
    ...{ active: true, shown: true, states: [], kind: "shell" },
  };
}

export function sceneOf(root: Node): Scene & { origin: Box } {
  const outputs = root.nodes.filter(({ name }) => name !== "__i3");
  const origin = outputs.map(({ rect }) => rect).reduce(union, outputs[0]?.rect ?? root.rect);
  const workspaces = outputs.flatMap(({ nodes }) => nodes);
  // A workspace with only a name is given a number after the others.
  const isNumbered = ({ num = 0 }: Node): boolean => num > 0;
  const named = workspaces.filter((each) => !isNumbered(each)).sort((a, b) => a.id - b.id);
  const highest = Math.max(10, ...workspaces.map(({ num = 0 }) => num));
  const numberOf = (workspace: Node): number =>
    isNumbered(workspace) ? workspace.num! : highest + named.indexOf(workspace) + 1;

  const views = viewsOf(root.nodes.flatMap(({ nodes }) => nodes));
  const windows = views.map((view) => describe(view, views, origin, numberOf));
  const onShow = outputs.flatMap(({ nodes, focus }) => nodes.find(({ id }) => id === focus[0]) ?? nodes[0] ?? []);
  const output = outputs.find(({ id }) => id === root.focus[0]);
  const current = workspaces.find(hasFocus) ?? onShow.find((each) => output?.nodes.includes(each)) ?? onShow[0];
  const areaOf = (workspace?: Node): Box => toScreen(workspace?.rect ?? origin, { origin });
  const cover = hasFocus(root) ? undefined : overlay(origin);
  // With a container focused, as after `focus parent`, keys go to no window.
  const focused = cover ?? windows.find(({ active }) => active) ?? null;
  return {
    origin,
    windows: cover ? [cover, ...windows] : windows,
    focused,
    openingOrder: new Map(views.map(({ node }) => [String(node.id), node.id])),
    workspace: current ? numberOf(current) : 1,
    workspaceNames: new Map(workspaces.map((workspace) => [numberOf(workspace), workspace.name ?? ""])),
    workArea: areaOf(current),
    workAreaOf: ({ frame }) => areaOf(onShow.find((each) => contains(areaOf(each), centre(frame))) ?? current),
  };
}
