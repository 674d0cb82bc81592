// Without the extension GNOME tells of no window. Apps that publish a tree tell of their own, but not of their places.
import { basename } from "@std/path/posix";
import { Directory } from "../../atspi/directory.ts";
import { Objects, ROOT } from "../../atspi/objects.ts";
import { has, roleOf } from "../../atspi/roles.ts";
import { DeskError, passOver } from "../../errors.ts";
import type { WindowInfo, Windows } from "../../types.ts";
import { hasCaughtUp } from "../wayland/settle.ts";
import type { Gnome } from "./desktop.ts";

const NOWHERE = { x: 0, y: 0, width: 0, height: 0 };

function needsExtension(what: string): DeskError {
  return new DeskError("unavailable", `GNOME does not let ccdesk ${what} without its Shell extension`, {
    hint: "A person can run `ccdesk install --gnome-extension` and log in again.",
  });
}

async function windowsOf(remote: Objects, busName: string, pid: number): Promise<WindowInfo[]> {
  const [name, paths] = await Promise.all([remote.name(ROOT), remote.children(ROOT)]);
  if (name === "gnome-shell") return [];
  const windows = await Promise.all(paths.map(async (path): Promise<WindowInfo[]> => {
    const [states, role, title] = await Promise.all([remote.states(path), remote.role(path), remote.name(path)]);
    if (!states || role === undefined || !has(states, "visible")) return [];
    if (title === "" && ["(window)", "menu", "list", "tool tip"].includes(roleOf(role))) return [];
    return [{
      id: `${busName.replace(/^:/, "")}-${basename(path)}`,
      title,
      class: name,
      instance: "",
      pid,
      geometry: NOWHERE,
      frame: NOWHERE,
      buffer: NOWHERE,
      workspace: null,
      active: has(states, "active"),
      states: [],
      kind: /dialog|alert|chooser/.test(roleOf(role)) ? "dialog" : "normal",
      shown: true,
      owner: null,
      client: busName,
    }];
  }));
  return windows.flat();
}

export function windowsFromTrees({ env, shell }: Gnome): Windows & Disposable {
  let directory: Directory | undefined;
  let opening: Promise<unknown> | undefined;
  const open = async (signal: AbortSignal): Promise<unknown> => directory = await Directory.open(env, signal);
  const list: Windows["list"] = async (signal) => {
    await shell.requireUnlocked(signal);
    if (!directory || directory.bus.closed) await (opening ??= open(signal).finally(() => opening = undefined));
    const bus = directory?.bus;
    if (!directory || !bus) return [];
    const apps = [...await directory.list(signal)].map(([name, pid]) =>
      windowsOf(new Objects({ name, title: name, link: bus, bus }, signal), name, pid).catch(
        passOver(signal, "timeout", "stale"),
      ).then((found) => found ?? [])
    );
    return (await Promise.all(apps)).flat().sort((a, b) => Number(b.active) - Number(a.active));
  };
  return {
    unseen: "places",
    list,
    stack: () => Promise.resolve([]),
    async focused(signal) {
      // Two are active while one has yet to learn that it lost the focus.
      const active = (await list(signal)).filter((window) => window.active);
      return active.length === 1 ? active[0] : null;
    },
    at: () => Promise.reject(needsExtension("see which window is where")),
    // Those who wait also look again at intervals.
    watch: () => Promise.resolve({ [Symbol.dispose]() {} }),
    caughtUp: async (id, limitMs, signal) =>
      hasCaughtUp((await list(signal)).find((window) => window.id === id), limitMs, signal),
    async perform(id, { type }, signal) {
      const window = (await list(signal)).find((each) => each.id === id) ?? null;
      if (window === null || type === "activate" && window.active) return window;
      throw needsExtension(`${type === "send" || type === "place" ? "move" : type} a window`);
    },
    [Symbol.dispose]: () => directory?.[Symbol.dispose](),
  };
}
