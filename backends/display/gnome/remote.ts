// The two ways in for input: Mutter's own session, and the portal's, which hands each event on to one of those.
import { DeskError } from "../../errors.ts";
import { contains, formatPoint, type Point } from "../../geometry.ts";
import type { Notice } from "../portal/session.ts";
import type { PointerEvent } from "../wayland/pointer.ts";
import { type Stage, toStage } from "./monitors.ts";
import { HIDDEN_CURSOR, MutterSession } from "./mutter.ts";
import type { Shell } from "./shell.ts";

/** `nudge` moves the pointer by nothing. */
export type InputEvent = PointerEvent | { type: "keysym" | "keycode"; code: number; isDown: boolean } | {
  type: "nudge";
};

export interface Remote extends AsyncDisposable {
  readonly closed: boolean;
  send(events: InputEvent[]): Promise<void>;
  /** Undefined where the session does not say. */
  hasCapsLock(signal: AbortSignal): Promise<boolean | undefined>;
}

/** Absolute motion goes by a monitor's stream, and counts in that stream's pixels. */
function locate<Stream>(point: Point, stage: Stage, streams: (Stream | undefined)[]): [Stream, number, number] {
  const { x, y } = toStage(point, stage);
  const index = stage.views.findIndex(({ box }) => contains(box, { x, y }));
  const stream = streams[index];
  if (stream === undefined) {
    throw new DeskError("outside", `No monitor that ccdesk may use shows the point ${formatPoint(point)}`, {
      hint: "`ccdesk monitors` lists their boxes. In the portal's dialog, each must be shared.",
    });
  }
  const { box, density } = stage.views[index];
  // A little way into the pixel, so that rounding at a fractional scale cannot leave it in the one before.
  const inward = Number.isInteger(density) ? 0 : 0.05;
  return [stream, (x - box.x + inward) * density, (y - box.y + inward) * density];
}

const PRESSES = { button: "NotifyPointerButton", keysym: "NotifyKeyboardKeysym", keycode: "NotifyKeyboardKeycode" };

function noticeOf(
  event: InputEvent,
  stage: Stage,
  streams: (string | number | undefined)[],
  isPortal: boolean,
): Notice {
  switch (event.type) {
    case "move":
      return ["NotifyPointerMotionAbsolute", isPortal ? "udd" : "sdd", locate(event.point, stage, streams)];
    case "nudge":
      return [isPortal ? "NotifyPointerMotion" : "NotifyPointerMotionRelative", "dd", [0, 0]];
    case "wheel":
      return ["NotifyPointerAxisDiscrete", "ui", [event.axis === "y" ? 0 : 1, event.step]];
    default:
      return isPortal
        ? [PRESSES[event.type], "iu", [event.code, Number(event.isDown)]]
        : [PRESSES[event.type], event.type === "button" ? "ib" : "ub", [event.code, event.isDown]];
  }
}

export async function openMutterRemote(shell: Shell, stage: Stage, signal: AbortSignal): Promise<Remote> {
  await using opening = new AsyncDisposableStack();
  const session = opening.use(await MutterSession.create(shell, "RemoteDesktop", {}, signal));
  const id = await session.property<string>("SessionId", signal);
  // It starts and stops with the other. Nobody reads its streams, so no frame is made.
  const cast = await MutterSession.create(shell, "ScreenCast", { "remote-desktop-session-id": ["s", id] }, signal);
  const streams = await Promise.all(stage.views.map(async ({ connector }) => {
    return (await cast.ask<[string]>(["RecordMonitor", "sa{sv}", [connector, HIDDEN_CURSOR]], signal))[0];
  }));
  await session.start(signal);
  opening.move();
  return {
    get closed() {
      return session.closed;
    },
    send: (events) => session.notify(...events.map((event) => noticeOf(event, stage, streams, false))),
    hasCapsLock: (signal) => session.property("CapsLockState", signal),
    [Symbol.asyncDispose]: () => session[Symbol.asyncDispose](),
  };
}

export async function openPortalRemote({ bus }: Shell, stage: Stage, signal: AbortSignal): Promise<Remote> {
  const { PortalSession } = await import("../portal/remote_desktop.ts");
  const session = await PortalSession.open(bus, { desktop: "gnome", monitors: true }, signal);
  const streams = stage.views.map(({ box }) =>
    session.streams.find(({ position }) => position?.[0] === box.x && position[1] === box.y)?.node
  );
  return {
    get closed() {
      return session.closed;
    },
    send: (events) => session.notify(...events.map((event) => noticeOf(event, stage, streams, true))),
    hasCapsLock: () => Promise.resolve(undefined),
    [Symbol.asyncDispose]: () => session[Symbol.asyncDispose](),
  };
}
