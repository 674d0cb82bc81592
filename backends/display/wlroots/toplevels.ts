// river, labwc, Wayfire and the like tell their windows' titles, states and focus, but not their boxes or processes.
import { DeskError } from "../../errors.ts";
import { until } from "../../os/wait.ts";
import type { WindowInfo, WindowRequest, Windows } from "../../types.ts";
import { isMet } from "../../window_state.ts";
import type { Wayland } from "../wayland/client.ts";
import { isLockerRunning } from "../wayland/lock.ts";
import type { Compositor } from "./compositor.ts";

const MANAGER = "zwlr_foreign_toplevel_manager_v1";
const NEW_TOPLEVEL = 0;
const EVENT = { title: 0, appId: 1, state: 4, done: 5, closed: 6, parent: 7 } as const;
const REQUEST = {
  maximize: 0,
  unmaximize: 1,
  minimize: 2,
  unminimize: 3,
  activate: 4,
  close: 5,
  destroy: 7,
  fullscreen: 8,
  unfullscreen: 9,
} as const;
const STATES = ["maximized", "minimized", "active", "fullscreen"];
const NOWHERE = { x: 0, y: 0, width: 0, height: 0 };

interface Toplevel {
  handle: number;
  id?: string;
  title: string;
  appId: string;
  states: string[];
  parent: number;
}

function untold(what: string): DeskError {
  return new DeskError("unavailable", `This compositor does not tell ${what}`, {
    hint: "Work from `ccdesk screenshot` and screen pixels, or use a private screen.",
  });
}

/**
 * A handle means nothing to the next connection, so a window is named by what it is called when first seen. An id that
 * is out of date then finds no window, or one of the same app and title.
 */
function idFor({ appId, title }: Toplevel, others: Toplevel[]): string {
  let hash = 0x811c9dc5;
  for (const character of `${appId}\0${title}`) hash = Math.imul(hash ^ character.codePointAt(0)!, 0x1000193);
  for (;; hash++) {
    const id = `0x${(hash >>> 0).toString(16)}`;
    if (!others.some((other) => other.id === id)) return id;
  }
}

function createWindows(wayland: Wayland): Windows {
  const toplevels = new Map<number, Toplevel>();
  const watchers = new Set<() => void>();
  const seat = wayland.require("wl_seat", 1, "Listing windows");
  wayland.require(MANAGER, 3, "Listing windows", (announcement) => {
    if (announcement.opcode !== NEW_TOPLEVEL) return;
    const toplevel: Toplevel = { handle: announcement.uint(), title: "", appId: "", states: [], parent: 0 };
    toplevels.set(toplevel.handle, toplevel);
    wayland.listen(toplevel.handle, (event) => {
      if (event.opcode === EVENT.title) toplevel.title = event.string();
      else if (event.opcode === EVENT.appId) toplevel.appId = event.string();
      else if (event.opcode === EVENT.state) toplevel.states = event.uints().flatMap((state) => STATES[state] ?? []);
      else if (event.opcode === EVENT.parent) toplevel.parent = event.uint();
      else if (event.opcode === EVENT.closed) {
        toplevels.delete(toplevel.handle);
        wayland.send(toplevel.handle, REQUEST.destroy);
      }
      if (event.opcode === EVENT.done || event.opcode === EVENT.closed) { for (const notify of watchers) notify(); }
    });
  });

  const list: Windows["list"] = async (signal) => {
    await wayland.sync(signal);
    const all = [...toplevels.values()];
    for (const toplevel of all) toplevel.id ??= idFor(toplevel, all);
    return all.map(({ id = "", title, appId, states, parent }): WindowInfo => ({
      ...{ id, title, class: appId, instance: "", pid: null, client: "", workspace: null },
      ...{ geometry: NOWHERE, frame: NOWHERE, buffer: NOWHERE },
      active: states.includes("active"),
      states: states.filter((state) => state !== "active"),
      kind: toplevels.has(parent) ? "dialog" : "normal",
      shown: !states.includes("minimized"),
      owner: toplevels.get(parent)?.id ?? null,
    })).sort((a, b) => Number(b.active) - Number(a.active));
  };

  const send = ({ handle, states }: Toplevel, { type }: WindowRequest): void => {
    if (type === "place" || type === "send") throw untold("where its windows are");
    if (type === "kill") throw untold("which process a window belongs to");
    if (type !== "close" && type !== "minimize" && states.includes("minimized")) {
      wayland.send(handle, REQUEST.unminimize);
    }
    if (type === "activate") wayland.send(handle, REQUEST.activate, seat);
    else if (type === "fullscreen") wayland.send(handle, REQUEST.fullscreen, 0);
    else if (type !== "restore") wayland.send(handle, REQUEST[type]);
    if (type === "restore" && states.includes("fullscreen")) wayland.send(handle, REQUEST.unfullscreen);
    if (type === "restore") wayland.send(handle, REQUEST.unmaximize);
  };

  return {
    unseen: "places",
    list,
    stack: () => Promise.resolve([]),
    at: () => Promise.reject(untold("where its windows are")),
    focused: async (signal) => (await list(signal)).find(({ active }) => active) ?? null,
    caughtUp: () => Promise.resolve(false),
    watch(onChange) {
      const notify = (): void => onChange();
      watchers.add(notify);
      return Promise.resolve({ [Symbol.dispose]: () => void watchers.delete(notify) });
    },
    async perform(id, request, signal) {
      const look = async (): Promise<WindowInfo | null> => (await list(signal)).find((each) => each.id === id) ?? null;
      await look();
      const toplevel = [...toplevels.values()].find((each) => each.id === id);
      if (!toplevel) return null;
      send(toplevel, request);
      await until(async () => isMet(request, await look()) || undefined, { limitMs: 2000, signal });
      return await look();
    },
  };
}

export function openPlainCompositor(wayland: Wayland): Compositor {
  return { name: "wlroots", windows: wayland.find(MANAGER) && createWindows(wayland), isLocked: isLockerRunning };
}
