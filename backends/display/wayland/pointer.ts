// Clicks, drags and scrolls, made of what every Wayland desktop's pointer can do.
import { DeskError } from "../../errors.ts";
import { contains, formatPoint } from "../../geometry.ts";
import { isCrowded, stretched } from "../../os/crowding.ts";
import { readState, writeState } from "../../os/files.ts";
import { NEVER_ABORTED, sleep, until } from "../../os/wait.ts";
import type { Button, Grip, Point, Pointer } from "../../types.ts";
import { waitChecking } from "../pacing.ts";
import { Carrier, CLICK_GAP_MS, farFrom, FRAME_MS, keepPressed, WHEEL_STEPS_AT_ONCE } from "../pointer_motion.ts";
import type { Layout } from "./outputs.ts";
import { asOwnInput } from "./own_input.ts";
import type { Seat } from "./seat.ts";
import { settle } from "./settle.ts";

/** The kernel's numbers. */
const BUTTON_CODES: Record<Button, number> = { left: 272, right: 273, middle: 274, back: 275, forward: 276 };
/** For how long the pointer is taken to be where ccdesk left it, on a desktop that does not say. */
const REMEMBERED_MS = 10_000;
const LATE_MOVE_MS = 200;
const [MENU_DEAF_MS, FRESH_MENU_MS] = [510, 600];

/** A point is in ccdesk's screen pixels. A wheel turns one step: 1 is down or right. */
export type PointerEvent =
  | { type: "move"; point: Point }
  | { type: "button"; code: number; isDown: boolean }
  | { type: "wheel"; axis: "x" | "y"; step: 1 | -1 };

export interface PointerDevice {
  /** Before each action, which starts at that point: whatever keeps its first event from being lost. */
  ready?(point: Point, signal: AbortSignal): Promise<void>;
  /** Returns once the compositor has them all. It cannot be aborted, so that no button stays down. */
  send(events: PointerEvent[], layout: Layout): Promise<void>;
  /** Where the desktop tells. */
  position?(signal: AbortSignal): Promise<Point>;
}

type Send = (point: Point, ...more: PointerEvent[]) => Promise<void>;

function button(name: Button, isDown: boolean): PointerEvent {
  return { type: "button", code: BUTTON_CODES[name], isDown };
}

function wheel(axis: "x" | "y", steps: number): PointerEvent[] {
  return Array.from({ length: Math.abs(steps) }, () => ({ type: "wheel", axis, step: steps < 0 ? -1 : 1 }));
}

/** A compositor moves a point between its monitors to the nearest one, and something else gets the click. */
function requireShown(point: Point, { monitors }: Layout): void {
  if (monitors.some((monitor) => contains(monitor, point))) return;
  throw new DeskError("outside", `No monitor shows the point ${formatPoint(point)}`, {
    hint: "`ccdesk monitors` lists their boxes.",
  });
}

function stoppedShort(what: "pointer" | "drag", reached: Point, wanted: Point): DeskError {
  return new DeskError("outside", `The ${what} stopped at ${formatPoint(reached)}, not at ${formatPoint(wanted)}`, {
    hint: "An app keeps the pointer in its window, or the mouse is being moved.",
  });
}

/** A portal passes a move on after it has answered. */
async function reachedOf(device: PointerDevice, wanted: Point, signal: AbortSignal): Promise<Point> {
  let reached = wanted;
  await until(async () => {
    reached = await device.position?.(signal) ?? wanted;
    return reached.x === wanted.x && reached.y === wanted.y || undefined;
  }, { limitMs: stretched(LATE_MOVE_MS), signal });
  return reached;
}

async function grip(
  device: PointerDevice,
  seat: Seat,
  send: Send,
  [from, name]: [Point, Button],
  signal: AbortSignal,
): Promise<Grip> {
  const source = await seat.receiver(from, signal);
  // An app can start a drag only while the button is still down, so it is given the time.
  const wait = (signal: AbortSignal): Promise<void> => settle(source, signal);
  const carrier = new Carrier(from, { source, moveTo: send, catchUp: wait, afterStart: wait });
  let [at, letGoAt] = [from, from];
  signal.throwIfAborted();
  await using pressing = new AsyncDisposableStack();
  pressing.defer(() => send(letGoAt, button(name, false)));
  await send(from, button(name, true));
  const held = pressing.move();
  return {
    async carry(path, durationMs, pacing) {
      const [to, layout] = [path[path.length - 1], await seat.layout(pacing.signal)];
      requireShown(to, layout);
      const target = await seat.receiver(to, pacing.signal);
      await carrier.carry(path, durationMs, pacing, async (signal) => {
        await settle(target, signal);
        if (target?.pid !== source?.pid) await settle(source, signal);
      });
      const reached = await reachedOf(device, to, pacing.signal);
      if (reached.x !== to.x || reached.y !== to.y) throw stoppedShort("drag", reached, to);
      at = to;
    },
    dropHere: () => void (letGoAt = at),
    [Symbol.asyncDispose]: () => held.disposeAsync(),
  };
}

export function createPointer(device: PointerDevice, seat: Seat): Pointer {
  const [record, clickedAt] = [`${seat.stateDir}/pointer`, `${seat.stateDir}/pointer-clicked`];

  /** Moves to the first point. Each later send moves again, so that a nudged mouse cannot carry a press elsewhere. */
  const aim = async (points: Point[], signal: AbortSignal): Promise<Send> => {
    const layout = await seat.layout(signal);
    for (const point of points) requireShown(point, layout);
    await device.ready?.(points[0], signal);
    const send: Send = async (point, ...more) => {
      if (!device.position) writeState(record, { ...point, time: Date.now() });
      await asOwnInput(seat.stateDir, () => device.send([{ type: "move", point }, ...more], layout));
    };
    signal.throwIfAborted();
    await send(points[0]);
    const reached = await reachedOf(device, points[0], NEVER_ABORTED);
    signal.throwIfAborted();
    if (reached.x === points[0].x && reached.y === points[0].y) return send;
    throw stoppedShort("pointer", reached, points[0]);
  };

  /**
   * The last click may have opened a menu, in which GTK 3 takes no click for half a second. Moving the pointer about
   * mostly ends that. Waiting is certain, but needs a desktop that tells of popups, and would age a watched click's looks.
   */
  const allowForFreshMenu = async (point: Point, send: Send, mayWait: boolean, signal: AbortSignal): Promise<void> => {
    const ageMs = Math.abs(Date.now() - (readState<{ time: number }>(clickedAt)?.time ?? 0));
    if (ageMs >= stretched(FRESH_MENU_MS)) return;
    if (mayWait && (await seat.receiver(point, signal))?.kind === "popup") {
      return await sleep(Math.max(0, MENU_DEAF_MS - ageMs), signal);
    }
    for (const x of [point.x ^ 1, point.x]) {
      await send({ ...point, x });
      // A compositor and an app each make one move of those that fall within one of their frames.
      await sleep(stretched(FRAME_MS), signal);
      if (isCrowded()) await settle(await seat.receiver(point, signal), signal);
    }
  };

  return {
    async position(signal) {
      if (device.position) return await device.position(signal);
      const last = readState<Point & { time: number }>(record);
      if (last && Math.abs(Date.now() - last.time) < REMEMBERED_MS) return { x: last.x, y: last.y };
      throw new DeskError("unavailable", "This desktop does not say where the pointer is", {
        hint: "Give a point, or put the pointer somewhere first with `ccdesk move`.",
      });
    },
    moveTo: async (point, signal) => void await aim([point], signal),
    approach: async (point, signal) => void await aim([point], signal),
    async click(point, options, pacing) {
      const send = await aim([point], pacing.signal);
      await allowForFreshMenu(point, send, !options.whilePressed, pacing.signal);
      for (let sent = 0; sent < options.count; sent++) {
        // No checkpoint comes between two clicks: waiting for the input to pause would part a double click.
        if (sent > 0) await sleep(CLICK_GAP_MS, pacing.signal);
        const [down, up] = [button(options.button, true), button(options.button, false)];
        if (!options.holdMs && !options.whilePressed) await send(point, down, up);
        else {
          await send(point, down);
          await keepPressed(options, sent, pacing).catch(async (error: unknown) => {
            const { monitors } = await seat.layout(NEVER_ABORTED);
            await send(farFrom(point, monitors.find((monitor) => contains(monitor, point)) ?? monitors[0]), up);
            throw error;
          });
          await send(point, up);
        }
      }
      writeState(clickedAt, { time: Date.now() });
    },
    async scroll(point, { dx, dy }, pacing) {
      const send = await aim([point], pacing.signal);
      const steps = [...wheel("y", dy), ...wheel("x", dx)];
      for (let sent = 0; sent < steps.length; sent += WHEEL_STEPS_AT_ONCE) {
        if (sent > 0) await waitChecking(pacing, sent, (signal) => sleep(FRAME_MS, signal));
        await send(point, ...steps.slice(sent, sent + WHEEL_STEPS_AT_ONCE));
      }
    },
    grip: async (points, name, { signal }) => grip(device, seat, await aim(points, signal), [points[0], name], signal),
  };
}
