// Hyprland's lists of clients, monitors and layer surfaces as windows. It does not list popups.
import { area, centre, contains, intersect } from "../../geometry.ts";
import type { Box, WindowInfo } from "../../types.ts";
import { type Layout, toScreen } from "../wayland/outputs.ts";
import type { Scene } from "../wlroots/tiler.ts";

export const HIDING_PLACE = "special:ccdesk-minimized";

interface Workspace {
  /** From 0.57 a special workspace has none. */
  id?: number;
  name: string;
}

interface Client {
  address: string;
  mapped: boolean;
  hidden: boolean;
  /** From 0.55; false for a group's other tabs, and under a fullscreen window. */
  visible?: boolean;
  at: [number, number];
  size: [number, number];
  workspace: Workspace;
  monitor: number;
  floating: boolean;
  class: string;
  title: string;
  pid: number;
  xwayland: boolean;
  pinned: boolean;
  /** 1 is maximized and 2 fullscreen. Before 0.42 it is a boolean, and a `fullscreenMode` of 1 is maximized. */
  fullscreen: number | boolean;
  fullscreenMode?: number;
  /** Has had several names. Without any, a floating window is taken to be above a fullscreen one. */
  allowedOverFullscreen?: boolean;
  overFullscreen?: boolean;
  /** Counts up as windows open. */
  stableId?: string;
}

export interface HyprMonitor {
  id: number;
  name: string;
  focused: boolean;
  activeWorkspace: Workspace;
  specialWorkspace: Workspace;
  /** Left, top, right, bottom. */
  reserved: [number, number, number, number];
}

interface Layer {
  address: string;
  x: number;
  y: number;
  w: number;
  h: number;
  namespace: string;
  pid?: number;
  alpha?: number;
}

export interface Answers {
  /** From the bottom to the top. */
  clients: Client[];
  monitors: HyprMonitor[];
  layers: Record<string, { levels: Record<string, Layer[]> }>;
  activewindow: { address?: string };
}

/** Hyprland keeps a window active while a layer surface has the keyboard, and does not say when one has. These take it. */
const LAUNCHERS = /rofi|wofi|fuzzel|launcher|anyrun|walker|vicinae|^(d|be|w)?menu$|logout_dialog/i;

function fullscreenState({ fullscreen, fullscreenMode }: Client): "fullscreen" | "maximized" | undefined {
  if (!fullscreen) return undefined;
  return fullscreen === 1 || fullscreen === true && fullscreenMode === 1 ? "maximized" : "fullscreen";
}

function boxOf({ at: [x, y], size: [width, height] }: Client): Box {
  return { x, y, width, height };
}

function windowAt(box: Box, id: string, pid = 0): Omit<WindowInfo, "title" | "class" | "kind" | "shown"> {
  return {
    ...{ id, geometry: box, frame: box, buffer: box, pid: pid > 0 ? pid : null, client: pid > 0 ? String(pid) : "" },
    ...{ instance: "", workspace: null, active: false, states: [], owner: null },
  };
}

export function sceneOf({ clients, monitors, layers, activewindow }: Answers, layout: Layout): Scene {
  const open = clients.filter(({ mapped }) => mapped);
  const isOnShow = ({ name }: Workspace): boolean =>
    monitors.some((monitor) => monitor.activeWorkspace.name === name || monitor.specialWorkspace.name === name);
  const isSpecial = ({ name }: Workspace): boolean => name.startsWith("special");
  // A workspace with only a name has a negative id or none, and is given a number after the others.
  const workspaces = [...open.map(({ workspace }) => workspace), ...monitors.map((each) => each.activeWorkspace)]
    .filter((workspace) => !isSpecial(workspace));
  const unnumbered = workspaces.filter(({ id = 0 }) => id < 1)
    .sort((a, b) => (b.id ?? 0) - (a.id ?? 0) || a.name.localeCompare(b.name));
  const named = [...new Set(unnumbered.map(({ name }) => name))];
  const highest = Math.max(10, ...workspaces.map(({ id = 0 }) => id));
  const numberOf = ({ id = 0, name }: Workspace): number => id > 0 ? id : highest + named.indexOf(name) + 1;

  const isUnderFullscreen = (client: Client): boolean =>
    !client.fullscreen && !client.pinned &&
    // In the scrolling layout a fullscreen column may have been scrolled away.
    open.some((other) =>
      other.fullscreen && other.workspace.name === client.workspace.name &&
      contains(boxOf(other), centre(boxOf(client)))
    ) &&
    !(client.floating && (client.allowedOverFullscreen ?? client.overFullscreen ?? true));
  // A column of the scrolling layout may lie beyond its monitor, and is not drawn on the next one.
  const drawnPart = (client: Client): Box | null => {
    const name = monitors.find(({ id }) => id === client.monitor)?.name;
    const [box, monitor] = [toScreen(boxOf(client), layout), layout.monitors.find((each) => each.name === name)];
    return client.floating || !monitor ? box : intersect(box, monitor);
  };
  const depth = (client: Client): number =>
    client.pinned ? 0 : (isSpecial(client.workspace) ? 1 : 4) + (client.fullscreen ? 1 : client.floating ? 0 : 2);
  const windows = open.toReversed().sort((a, b) => depth(a) - depth(b)).map((client): WindowInfo => {
    const { workspace } = client;
    const isMinimized = workspace.name === HIDING_PLACE && !isOnShow(workspace);
    const states = [isMinimized && "minimized", fullscreenState(client), client.floating && "floating"];
    const frame = drawnPart(client);
    return {
      ...windowAt(toScreen(boxOf(client), layout), client.address, client.pid),
      ...frame && { frame },
      title: client.title,
      class: client.class,
      instance: client.xwayland ? client.class || "xwayland" : "",
      workspace: client.pinned || isSpecial(workspace) ? null : numberOf(workspace),
      active: client.address === activewindow.address,
      states: [...states, client.pinned && "sticky"].filter((state) => typeof state === "string"),
      kind: "normal",
      shown: frame !== null && !client.hidden && client.visible !== false && (client.pinned || isOnShow(workspace)) &&
        !isUnderFullscreen(client),
    };
  });

  const layersOn = (level: number): WindowInfo[] =>
    Object.values(layers).flatMap(({ levels }) => levels[level]?.toReversed() ?? [])
      .filter(({ alpha, pid }) => alpha !== 0 && pid !== -1)
      .map(({ address, x, y, w: width, h: height, namespace, pid }) => ({
        ...windowAt(toScreen({ x, y, width, height }, layout), address, pid),
        ...{ title: namespace, class: namespace, kind: "shell", shown: true },
      }));
  // Bars and notification centres lay see-through surfaces over a whole monitor, and let clicks through them.
  const takesClicks = (layer: WindowInfo): boolean =>
    LAUNCHERS.test(layer.class) || !layout.monitors.some((monitor) => area(layer.frame) > 0.8 * area(monitor));
  const isCovered = (layer: WindowInfo): boolean =>
    !LAUNCHERS.test(layer.class) &&
    windows.some((each) =>
      each.shown && each.states.includes("fullscreen") && contains(each.frame, centre(layer.frame))
    );
  const above = [...layersOn(3), ...layersOn(2).filter((layer) => !isCovered(layer))].filter(takesClicks);

  const areaOf = (monitor: HyprMonitor | undefined): Box => {
    const box = layout.monitors.find(({ name }) => name === monitor?.name) ?? { x: 0, y: 0, ...layout.size };
    const [left, top, right, bottom] = monitor?.reserved ?? [0, 0, 0, 0];
    return { x: box.x + left, y: box.y + top, width: box.width - left - right, height: box.height - top - bottom };
  };
  const current = monitors.find(({ focused }) => focused) ?? monitors.at(0);
  return {
    windows: [...above, ...windows, ...layersOn(1), ...layersOn(0)],
    focused: above.find((layer) => LAUNCHERS.test(layer.class)) ?? windows.find(({ active }) => active) ?? null,
    // Where nothing counts them, tiles are taken to be older than what floats.
    openingOrder: new Map(
      open.map((each) => [each.address, each.stableId ? parseInt(each.stableId, 16) : +each.floating]),
    ),
    workspace: current ? numberOf(current.activeWorkspace) : 1,
    workspaceNames: new Map(workspaces.map((workspace) => [numberOf(workspace), workspace.name])),
    workArea: areaOf(current),
    workAreaOf: ({ frame }) => areaOf(monitors.find((each) => contains(areaOf(each), centre(frame))) ?? current),
  };
}
