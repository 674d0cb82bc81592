import { isDeskError } from "../errors.ts";
import type { Accessibility, DesktopAddress } from "../types.ts";
import { busEnvironment, Directory } from "./directory.ts";
import { Frames } from "./frames.ts";
import { BUSY_MS, Objects, ROOT } from "./objects.ts";
import { perform } from "./perform.ts";
import { windowElements } from "./window_elements.ts";

/** Connects on first use. */
export function openAccessibility(address: DesktopAddress): Accessibility {
  const frames = new Frames(address);
  return {
    of: (window, stack) => windowElements(frames, window, stack),
    async perform(window, element, request, signal) {
      const frame = await frames.find(window, signal, BUSY_MS);
      return "remote" in frame && perform(frame, element.id, request);
    },
    [Symbol.asyncDispose]: () => Promise.resolve(frames[Symbol.dispose]()),
  };
}

export interface ListedApplication {
  /** "" for one that is frozen. */
  name: string;
  pid: number;
  windows: number;
  frozen: boolean;
}

/** The programs that publish a tree, or null when the accessibility bus is off. */
export async function listApplications(
  address: DesktopAddress,
  signal: AbortSignal,
): Promise<ListedApplication[] | null> {
  using directory = await Directory.open(busEnvironment(address), signal);
  if (!directory) return null;
  return await Promise.all([...await directory.list(signal)].map(async ([busName, pid]) => {
    const remote = new Objects({ name: busName, title: busName, link: directory.bus, bus: directory.bus }, signal);
    try {
      const [name, windows] = await Promise.all([remote.name(ROOT), remote.childCount(ROOT)]);
      return { name, pid, windows, frozen: false };
    } catch (error) {
      if (signal.aborted || !isDeskError(error, "timeout")) throw error;
      return { name: "", pid, windows: 0, frozen: true };
    }
  }));
}
