// The only way that titles, pixels and trees come in.
import { SECRET_HINT } from "../backends/clipboard.ts";
import { DeskError } from "../backends/errors.ts";
import { intersect, subtract } from "../backends/geometry.ts";
import type { Box, Capture, Element, Pixels, Tree, TreeOptions, WindowInfo, Windows } from "../backends/types.ts";
import type { Config } from "./config/config.ts";
import type { Connection } from "./desktop/connection.ts";
import { lineage, nameOf, sameApp } from "./windows/family.ts";
import { isForbiddenByName, isForbiddenProgram, programNamesOf } from "./windows/forbidden.ts";
import type { View } from "./types.ts";

const FORBIDDEN = "forbidden";
const CAPTURE_TRIES = 4;

export function isForbidden(window: WindowInfo): boolean {
  return window.states.includes(FORBIDDEN);
}

export function forbiddenError(window: WindowInfo, what: string): DeskError {
  return new DeskError("denied", `Cannot ${what} ${nameOf(window)}: it is a forbidden window`, {
    hint: "Leave this window to the person.",
  });
}

function clipboardSecret(): DeskError {
  return new DeskError("denied", "The clipboard holds a password, which an agent cannot read", {
    hint: "Leave it to the person.",
  });
}

/** The parts of the screen where a forbidden window shows. `stack` is topmost first. */
function forbiddenBoxes(stack: WindowInfo[]): Box[] {
  return stack.flatMap((window, index) => {
    if (!isForbidden(window)) return [];
    // Popups and the shell's parts are often see-through, so only a real window's content counts as cover.
    const covers = stack.slice(0, index).filter(({ kind }) => kind === "normal" || kind === "dialog");
    return covers.flatMap(({ geometry, frame }) => intersect(geometry, frame) ?? [])
      .reduce((parts, cover) => parts.flatMap((part) => subtract(part, cover)), [window.frame]);
  });
}

export class RedactedView implements View {
  /** The last plain tree that this call has read. */
  lastTree: { windowId: string; elements: Element[]; at: number } | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly config: Config,
    private readonly signal: AbortSignal,
    private readonly isAgent: boolean,
    private readonly note: (text: string) => void,
  ) {}

  /** Marks the forbidden windows and hides their titles. A menu or a dialog of one is forbidden too. */
  async redact(windows: WindowInfo[]): Promise<WindowInfo[]> {
    const hasRelatives = windows.some(({ owner, kind }) => kind === "popup" || kind === "dialog" || owner !== null);
    const all = [...windows, ...hasRelatives ? await (await this.#windows()).list(this.signal) : []];
    const programs = this.config.forbidden.apps.length > 0
      ? await programNamesOf(all, this.connection, this.signal)
      : [];
    const marked = all.filter((window, index) => {
      return isForbiddenByName(window, this.config) || isForbiddenProgram(programs[index] ?? [], this.config);
    });
    return windows.map((window) => {
      const line = lineage(window, all);
      const root = line[line.length - 1];
      const isOff = line.some((each) => marked.includes(each)) ||
        (root.kind === "popup" || root.kind === "dialog") && marked.some((each) => sameApp(each, root));
      return isOff ? { ...window, title: "[hidden]", popup: undefined, states: [...window.states, FORBIDDEN] } : window;
    });
  }

  async redactOne(window: WindowInfo | null): Promise<WindowInfo | null> {
    return window && (await this.redact([window]))[0];
  }

  #windows(): Promise<Windows> {
    return this.connection.need("windows");
  }

  readonly isForbidden = isForbidden;
  readonly size: View["size"] = () => this.connection.display.size(this.signal);
  readonly monitors: View["monitors"] = async () => (await this.connection.need("monitors")).list(this.signal);
  readonly pointer: View["pointer"] = async () => (await this.connection.need("pointer")).position(this.signal);
  readonly personIdleMs: View["personIdleMs"] = async () =>
    (await this.connection.find("idle"))?.personIdleMs(this.signal);
  readonly keyboardLayout: View["keyboardLayout"] = async () =>
    (await this.connection.need("keyboard")).layout(this.signal);
  readonly windows: View["windows"] = async () => this.redact(await (await this.#windows()).list(this.signal));
  readonly stack: View["stack"] = async () => this.redact(await (await this.#windows()).stack(this.signal));
  readonly focused: View["focused"] = async () => this.redactOne(await (await this.#windows()).focused(this.signal));
  readonly windowAt: View["windowAt"] = async (point) =>
    this.redactOne(await (await this.#windows()).at(point, this.signal));
  readonly watchWindows: View["watchWindows"] = async (onChange) =>
    (await this.#windows()).watch(onChange, this.signal);
  readonly watchInterruptions: View["watchInterruptions"] = async ({ id }) =>
    (await this.#windows()).watchInterruptions?.(id);
  readonly caughtUp: View["caughtUp"] = async ({ id }, limitMs) =>
    (await this.#windows()).caughtUp(id, limitMs, this.signal);
  readonly workspaces: View["workspaces"] = async () =>
    await (await this.connection.find("workspaces"))?.state(this.signal) ?? null;
  readonly watchDamage: View["watchDamage"] = async (onDamage) =>
    (await this.connection.find("damage"))?.watch(onDamage, this.signal);
  readonly clipboard: View["clipboard"] = async (selection) => {
    const content = await (await this.connection.need("clipboard")).get(selection, this.signal);
    if (!this.isAgent || content.kind !== "text" || !content.isSecret) return content;
    throw clipboardSecret();
  };
  readonly clipboardTypes: View["clipboardTypes"] = async (selection) =>
    (await this.connection.need("clipboard")).types(selection, this.signal);
  readonly clipboardBytes: View["clipboardBytes"] = async (selection, type) => {
    const isSecret = async (): Promise<boolean> =>
      this.isAgent && (await this.clipboardTypes(selection)).includes(SECRET_HINT);
    if (await isSecret()) throw clipboardSecret();
    const bytes = await (await this.connection.need("clipboard")).read(selection, type, this.signal);
    // It may have been copied in between.
    if (await isSecret()) throw clipboardSecret();
    return bytes;
  };
  readonly notifications: View["notifications"] = async (sinceMs) => {
    const { notificationsSince } = await import("../backends/screens/notifications.ts");
    return notificationsSince(this.connection.address, sinceMs).filter(({ app, title }) => {
      return !isForbiddenByName({ title, class: app, instance: "" }, this.config);
    });
  };
  readonly resolveApp: View["resolveApp"] = async (query, options) =>
    (await this.connection.apps()).resolve(query, options);

  readonly elements: View["elements"] = async (window) => {
    const refuseForbidden = (now: WindowInfo | undefined): void => {
      if (now && isForbidden(now)) throw forbiddenError(now, "read");
    };
    refuseForbidden(window);
    const elements = (await this.connection.accessibility()).of(window, this.stack);
    const keepIfWhole = (options: TreeOptions, tree: Tree): void => {
      if (tree.absent || Object.values(options).some(Boolean)) return;
      this.lastTree = { windowId: window.id, elements: tree.elements, at: performance.now() };
    };
    // A browser window becomes forbidden by changing its tab, so each answer is held until the window has been seen again.
    return new Proxy(elements, {
      get: (target, name) => {
        const member: unknown = Reflect.get(target, name);
        if (typeof member !== "function") return member;
        if (name === "watch") return member.bind(target);
        return async (...args: unknown[]): Promise<unknown> => {
          const answer: unknown = await member.apply(target, args);
          refuseForbidden((await this.windows()).find(({ id }) => id === window.id));
          if (name === "tree") keepIfWhole(args[0] as TreeOptions, answer as Tree);
          return answer;
        };
      },
    });
  };

  readonly capture: View["capture"] = async (box) => {
    const [capture, windows] = await Promise.all([this.connection.need("capture"), this.connection.find("windows")]);
    if (!windows || windows.unseen === "places") return this.#captureBlind(capture, box);
    const hadMenus = await this.unseenMenuOwner();
    const pixels = await this.#captureSighted(capture, box);
    if (!hadMenus && !await this.unseenMenuOwner()) return pixels;
    return this.#allBlack(box, "a forbidden window has the focus, and this desktop does not say where its menus are");
  };

  /** A forbidden window that may have a menu open at a place that this desktop does not tell. */
  async unseenMenuOwner(): Promise<WindowInfo | undefined> {
    const focused = (await this.#windows()).unseen === "popups" ? await this.focused() : null;
    return focused && isForbidden(focused) ? focused : undefined;
  }

  #allBlack({ width, height }: Box, why: string): Pixels {
    this.note(`The whole picture is black, because ${why}.`);
    return { width, height, bgrx: new Uint8Array(width * height * 4) };
  }

  async #captureSighted(capture: Capture, box: Box): Promise<Pixels> {
    const before = await this.stack();
    if (!before.some(isForbidden)) {
      const pixels = await capture.grab(box, this.signal);
      if (!(await this.stack()).some(isForbidden)) return pixels;
    }
    return this.#captureAround(capture, box);
  }

  readonly copyScreen: View["copyScreen"] = async () => {
    const copy = await this.connection.find("screenCopy");
    if (!copy || (await this.stack()).some(isForbidden)) return undefined;
    const stamp = await copy.make(this.signal);
    return (await this.stack()).some(isForbidden) ? undefined : stamp;
  };

  readonly readScreenCopy: View["readScreenCopy"] = async (stamp, box) =>
    (await this.connection.find("screenCopy"))?.read(stamp, box, this.signal);

  #captureBlind(capture: Capture, box: Box): Promise<Pixels> {
    const { windows, apps } = this.config.forbidden;
    if (windows.length > 0 || apps.length > 0) {
      const message = "This desktop does not say where its windows are, so forbidden ones cannot be blacked out";
      throw new DeskError("denied", message, { hint: "`ccdesk doctor` says what is missing." });
    }
    this.note("Password managers were not blacked out: this desktop does not say where its windows are.");
    return capture.grab(box, this.signal);
  }

  /** A picture counts only if no window stirred while it was taken: one that went and came back leaves equal stacks. */
  async #captureAround(capture: Capture, box: Box): Promise<Pixels> {
    const { fill } = await import("../backends/vision/pixels.ts");
    let events = 0;
    using _watch = await this.watchWindows(() => events++);
    for (let tries = 0; tries < CAPTURE_TRIES; tries++) {
      const eventsBefore = events;
      const before = forbiddenBoxes(await this.stack());
      const pixels = await capture.grab(box, this.signal);
      const after = forbiddenBoxes(await this.stack());
      if (events !== eventsBefore || JSON.stringify(before) !== JSON.stringify(after)) continue;
      for (const hidden of after) {
        const part = intersect(hidden, box);
        if (part) fill(pixels, { ...part, x: part.x - box.x, y: part.y - box.y }, 0);
      }
      return pixels;
    }
    return this.#allBlack(box, "windows kept moving while a forbidden one was on the screen");
  }
}
