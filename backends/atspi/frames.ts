// Finds a window's tree on the bus.
import { isDeskError } from "../errors.ts";
import { until } from "../os/wait.ts";
import type { Box, DesktopAddress, WindowInfo } from "../types.ts";
import { isPlaced } from "../window_state.ts";
import { type Absence, busIsOff, unpublished } from "./absence.ts";
import { Remote } from "./application.ts";
import { busEnvironment, Directory } from "./directory.ts";
import { ROOT } from "./objects.ts";
import { fit, isExact, matchToplevels, type Placement, type Toplevel } from "./placement.ts";
import { FRAME, has, roleOf } from "./roles.ts";
import { boxInsideShadow } from "./shadow.ts";
import { type Maker, makerOf } from "./toolkits/libraries.ts";

export interface Frame {
  directory: Directory;
  remote: Remote;
  path: string;
  /** The app's menus and drop-downs that are open and are not inside any window's tree. */
  popups: string[];
  /** The titles of the app's other windows that are modal. */
  modals: string[];
  /** The boxes of the app's popup windows. */
  popupBoxes?(): Promise<Box[]>;
  placement: Placement;
  /** The desktop does not say where the window is. */
  unplaced: boolean;
  onX11: boolean;
  /** AT-SPI's number for the coordinates to ask in. */
  coordinates: number;
  /** What the ids of its elements start with: the bus's own id, since names repeat on the next bus, and the app's. */
  idPrefix: string;
}

interface Candidate extends Toplevel {
  remote: Remote;
  path: string;
  isPopup: boolean;
  isModal: boolean;
}

const [SCREEN_COORDINATES, WINDOW_COORDINATES] = [0, 1];
/** For apps that only may own the window. One that is slower than this is taken not to. */
const STRANGER_MS = 300;
const REMEMBERED_WINDOWS = 256;
/** For a service to start, and an app to answer it. */
const ANNOUNCEMENT_MS = 1500;

export class Frames implements Disposable {
  #directory: Promise<Directory | undefined> | undefined;
  readonly #known = new Map<string, { name: string; path: string; placement: Placement }>();
  readonly #makers = new Map<string, Maker | undefined>();

  constructor(private readonly address: DesktopAddress) {}

  /** Connects on first use, and again after the bus has been restarted. */
  async directory(signal: AbortSignal): Promise<Directory | undefined> {
    const asked = this.#directory;
    const current = await asked?.catch(() => undefined);
    if (current && !current.bus.closed) return current;
    if (this.#directory === asked) {
      current?.[Symbol.dispose]();
      this.#known.clear();
      this.#directory = Directory.open(busEnvironment(this.address), signal);
    }
    return await this.#directory;
  }

  async find(window: WindowInfo, signal: AbortSignal, silenceMs?: number): Promise<Frame | Absence> {
    const directory = await this.directory(signal);
    if (!directory) return busIsOff(this.address);
    const label = window.class || window.title;
    const toplevelsOf = async (name: string): Promise<Candidate[]> =>
      this.#toplevels(new Remote(await directory.application(name, label, signal), signal, silenceMs), window);
    const key = `${window.id} ${window.client} ${window.pid}`;
    const known = this.#known.get(key);
    if (known) {
      const candidates = await toplevelsOf(known.name);
      const same = candidates.find(({ path }) => path === known.path);
      if (same) return this.#frame(directory, same, candidates, window, known.placement);
      this.#known.delete(key);
    }

    const own = await this.#applicationsOf(window, directory, signal);
    const candidates = own.length > 0
      ? (await Promise.all(own.map(toplevelsOf))).flat()
      : await this.#strangers(directory, [...(await directory.list(signal)).keys()], window, signal, silenceMs);
    const { matches, sure } = matchToplevels(candidates, window, own.length === 0);
    if (matches.length > 1) {
      const reason = "the app has another window with the same title and box, and their trees cannot be told apart";
      return { reason, fix: "Bring this one forward with `ccdesk activate`, or resize it." };
    }
    if (matches.length === 0) {
      const maker = await this.#makerOf(window, signal);
      return await unpublished(window, { maker, isOnBus: own.length > 0, address: this.address }, signal);
    }
    const frame = this.#frame(directory, matches[0], candidates, window);
    if (sure && isExact(fit(matches[0], window))) {
      if (this.#known.size >= REMEMBERED_WINDOWS) this.#known.clear();
      this.#known.set(key, { name: frame.remote.app.name, path: frame.path, placement: frame.placement });
    }
    return frame;
  }

  [Symbol.dispose](): void {
    this.#directory?.then((directory) => directory?.[Symbol.dispose](), () => {});
    this.#directory = undefined;
  }

  async #makerOf({ pid, client }: WindowInfo, signal: AbortSignal): Promise<Maker | undefined> {
    const key = `${client} ${pid}`;
    if (this.#makers.size >= REMEMBERED_WINDOWS) this.#makers.clear();
    if (!this.#makers.has(key)) this.#makers.set(key, await makerOf(pid, signal));
    return this.#makers.get(key);
  }

  /** The bus names of the window's process. One may register several applications, of which some are empty. */
  async #applicationsOf(window: WindowInfo, directory: Directory, signal: AbortSignal): Promise<string[]> {
    const look = async (): Promise<string[] | undefined> => {
      const names = [...await directory.list(signal)].filter(([, pid]) => pid === window.pid).map(([name]) => name);
      return names.length > 0 ? names : undefined;
    };
    const names = await look();
    if (names || this.address.screen === null || !(await this.#makerOf(window, signal))?.awaitsAnnouncement) {
      return names ?? [];
    }
    // A private screen runs that service only while it is called.
    await directory.announce(signal);
    return await until(look, { limitMs: ANNOUNCEMENT_MS, signal, everyMs: 20 }) ?? [];
  }

  /** A window may give no pid, or a sandbox's, whose app reaches the bus through a proxy with another. */
  async #strangers(
    directory: Directory,
    names: string[],
    window: WindowInfo,
    signal: AbortSignal,
    silenceMs?: number,
  ): Promise<Candidate[]> {
    const soon = AbortSignal.any([signal, AbortSignal.timeout(STRANGER_MS)]);
    const found = await Promise.all(names.map(async (name) => {
      try {
        const app = await directory.application(name, name, soon);
        const candidates = await this.#toplevels(new Remote(app, soon), window);
        return candidates.map((candidate) => ({ ...candidate, remote: new Remote(app, signal, silenceMs) }));
      } catch (error) {
        if (signal.aborted || !soon.aborted && !isDeskError(error, "timeout")) throw error;
        return [];
      }
    }));
    return found.flat();
  }

  async #toplevels(remote: Remote, window: WindowInfo): Promise<Candidate[]> {
    const relative = this.address.backend !== "x11" || coordinatesFor(remote) === WINDOW_COORDINATES;
    const candidates = await Promise.all((await remote.children(ROOT)).map(async (path): Promise<Candidate[]> => {
      const [states, role, title, box] = await Promise.all([
        remote.states(path),
        remote.role(path),
        remote.name(path),
        outlineOf(remote, path),
      ]);
      if (!states || role === undefined || !box || !has(states, "visible")) return [];
      const isPopup = role !== FRAME && ["(window)", "menu", "list", "tooltip"].includes(roleOf(role)) &&
        has(states, "showing");
      const inside = this.address.backend === "wlroots"
        ? await boxInsideShadow(remote, { path, box }, coordinatesFor(remote), window)
        : box;
      return [{
        remote,
        path,
        title,
        box: inside,
        relative,
        isPopup,
        isModal: has(states, "modal") && !isPopup,
        active: has(states, "active"),
      }];
    }));
    return candidates.flat();
  }

  #frame(directory: Directory, own: Candidate, all: Candidate[], window: WindowInfo, earlier?: Placement): Frame {
    const { remote, path, relative } = own;
    const siblings = all.filter((other) => other !== own && other.remote.app === remote.app);
    const ownsPopups = window.active || siblings.every(({ isPopup }) => isPopup);
    const fitted = fit(own, window);
    // The caller's picture of the window may be from before a move or a resize, which leave the scale as it was.
    const placement = isExact(fitted) || !earlier
      ? fitted
      : { scale: earlier.scale, offset: relative ? window.geometry : { x: 0, y: 0 } };
    return {
      directory,
      remote,
      path,
      popups: ownsPopups ? siblings.filter(({ isPopup }) => isPopup).map(({ path }) => path) : [],
      modals: own.isModal ? [] : siblings.filter(({ isModal }) => isModal).map(({ title }) => title),
      placement,
      unplaced: !isPlaced(window),
      onX11: this.address.backend === "x11",
      coordinates: coordinatesFor(remote),
      idPrefix: `${directory.bus.id.slice(0, 12)}${remote.app.name}`,
    };
  }
}

/** On Wayland screen coordinates count from the window, and unlike window ones they hold for its menus. */
function coordinatesFor({ app }: Remote): number {
  return app.toolkit.countsFromWindow ? WINDOW_COORDINATES : SCREEN_COORDINATES;
}

async function outlineOf(remote: Remote, toplevel: string): Promise<Box | null | undefined> {
  const path = remote.app.toolkit.framesHaveNoPlace && await remote.childAt(toplevel, 0) || toplevel;
  return await remote.extents(path, coordinatesFor(remote));
}
