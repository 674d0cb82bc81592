// Input through KDE's RemoteDesktop portal. Absolute motion would need the screen to be shared too, so the pointer is
// moved by the distance from where KWin says it is.
import { DeskError } from "../../errors.ts";
import { formatPoint, type Point } from "../../geometry.ts";
import { DBusError, PROPERTIES } from "../../dbus/bus.ts";
import { NEVER_ABORTED, until } from "../../os/wait.ts";
import { PortalSession } from "../portal/remote_desktop.ts";
import { type Notice, sessionEnded } from "../portal/session.ts";
import { type Injected, type Route, WHEEL_STEP } from "./route.ts";
import type { Session } from "./session.ts";

const BACKEND = {
  destination: "org.freedesktop.impl.portal.desktop.kde",
  path: "/org/freedesktop/portal/desktop",
  interface: "org.freedesktop.impl.portal.RemoteDesktop",
} as const;
const MOVE_LIMIT_MS = 300;
/** KWin 6 holds a moving pointer back at the edge between two monitors. */
const MOVE_TRIES = 4;

function noticeOf(event: Exclude<Injected, { type: "move" }>): Notice {
  if (event.type !== "wheel") {
    const member = event.type === "key" ? "NotifyKeyboardKeycode" : "NotifyPointerButton";
    return [member, "iu", [event.code, Number(event.isDown)]];
  }
  // KDE's portal turns the vertical axis round, and makes far too little of a discrete step.
  const distance = event.step * WHEEL_STEP;
  return ["NotifyPointerAxis", "dd", event.axis === "x" ? [distance, 0] : [0, -distance]];
}

function samePoint(a: Point, b: Point | undefined): boolean {
  return a.x === b?.x && a.y === b.y;
}

export class PortalRoute implements Route, AsyncDisposable {
  readonly name = "portal";
  #portal: PortalSession | undefined;
  /** Where the pointer was last put. */
  #left: Point | undefined;

  constructor(private readonly session: Session) {}

  async ready(signal: AbortSignal): Promise<void> {
    if (!this.#portal?.closed) {
      this.#portal ??= await PortalSession.open(this.session.kwin.bus, { desktop: "kde", monitors: false }, signal);
      return;
    }
    // A new session may need no dialog, so the caller must hear first that this one was ended.
    await this[Symbol.asyncDispose]();
    throw sessionEnded();
  }

  async send(events: Injected[]): Promise<void> {
    const isPress = events.some((event) => event.type === "wheel" || event.type === "button" && event.isDown);
    for (const { point } of events.filter((event) => event.type === "move")) {
      if (await this.#moveTo(point) || !isPress) continue;
      throw new DeskError("outside", `The pointer would not stay at ${formatPoint(point)}`, {
        hint: "An app keeps it in its window, or the mouse is being moved.",
      });
    }
    const notices = events.filter((event) => event.type !== "move").map(noticeOf);
    if (notices.length > 0) await this.#notify(notices);
  }

  /** Gives the pointer's place once KWin has them all. */
  async #notify(notices: Notice[]): Promise<Point> {
    const { kwin } = this.session;
    if (!this.#portal) throw sessionEnded();
    try {
      await this.#portal.notify(...notices);
      // The portal answers before its KDE half has heard. That half writes to KWin when it next has nothing to do.
      const get = { ...BACKEND, interface: PROPERTIES, member: "GetAll", signature: "s", body: [BACKEND.interface] };
      for (let turn = 0; turn < 2; turn++) await kwin.bus.call(get, { signal: NEVER_ABORTED });
    } catch (error) {
      // A portal that has been started again knows nothing of this session.
      await this[Symbol.asyncDispose]();
      throw error instanceof DBusError ? sessionEnded() : error;
    }
    return await this.session.cursor(NEVER_ABORTED);
  }

  async #moveTo(point: Point): Promise<boolean> {
    const cursor = (): Promise<Point> => this.session.cursor(NEVER_ABORTED);
    const moveBy = (dx: number, dy: number): Promise<Point> => this.#notify([["NotifyPointerMotion", "dd", [dx, dy]]]);
    let now = await cursor();
    for (let tries = 0; tries < MOVE_TRIES; tries++) {
      const isKnown = samePoint(now, this.#left);
      if (isKnown && samePoint(now, point)) return true;
      // A mouse leaves the pointer between pixels, and KWin rounds what it tells where apps round down. Half a pixel
      // more is always inside the wanted pixel, and what KWin then tells says in which half of it.
      const extra = isKnown ? 0 : 0.5;
      now = await moveBy(point.x - now.x + extra, point.y - now.y + extra);
      const [overX, overY] = [now.x - point.x, now.y - point.y];
      const isOver = !isKnown && overX + overY > 0 && [overX, overY].every((over) => over === 0 || over === 1);
      if (isOver) now = await moveBy(-overX / 2, -overY / 2);
      const arrived = async (): Promise<true | undefined> => samePoint(now = await cursor(), point) || undefined;
      const hasArrived = samePoint(now, point) ||
        await until(arrived, { limitMs: MOVE_LIMIT_MS, signal: NEVER_ABORTED });
      this.#left = hasArrived ? point : undefined;
      if (hasArrived) return true;
    }
    return false;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const portal = this.#portal;
    this.#portal = undefined;
    await portal?.[Symbol.asyncDispose]();
  }
}
