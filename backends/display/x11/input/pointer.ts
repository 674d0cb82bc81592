import { DeskError } from "../../../errors.ts";
import { formatPoint } from "../../../geometry.ts";
import { NEVER_ABORTED, sleep, until } from "../../../os/wait.ts";
import type { Point, Pointer } from "../../../types.ts";
import { CLICK_GAP_MS, keepPressed, WHEEL_STEPS_AT_ONCE } from "../../pointer_motion.ts";
import type { Connection } from "../connection.ts";
import { queryPointer } from "../requests.ts";
import { managerCaughtUp } from "../windows/manager.ts";
import type { Request } from "../wire.ts";
import { LET_GO_MS, type Seat } from "./seat.ts";
import { type Aim, BUTTONS, type FakeInput, fakeInput, getPointerMapping } from "./xtest.ts";

/** The five buttons that a pointer's state tells of. */
const BUTTONS_DOWN = 0x1f00;

async function moveExactly(x11: Connection, fake: FakeInput, point: Point, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  x11.send(fake.motion(point));
  const { point: reached } = await x11.ask(queryPointer(x11.root), signal);
  if (reached.x === point.x && reached.y === point.y) return;
  throw new DeskError("outside", `The pointer stopped at ${formatPoint(reached)}, not at ${formatPoint(point)}`, {
    hint: "No monitor shows that point, a program keeps the pointer in its window, or the mouse is being moved.",
  });
}

async function approach(x11: Connection, point: Point, signal: AbortSignal): Promise<FakeInput> {
  // While a button is down, every press goes to the window where that one began.
  const areAllUp = async (): Promise<true | undefined> => {
    return ((await x11.ask(queryPointer(x11.root), signal)).mask & BUTTONS_DOWN) === 0 || undefined;
  };
  const [fake, isFree] = await Promise.all([
    fakeInput(x11, signal),
    until(areAllUp, { limitMs: LET_GO_MS, signal, everyMs: 10 }),
  ]);
  if (!isFree) {
    throw new DeskError("user_active", "A mouse button is being held down", { hint: "Let go of it, and try again." });
  }
  await moveExactly(x11, fake, point, signal);
  return fake;
}

async function aimAt({ x11, readyPress }: Seat, point: Point, signal: AbortSignal): Promise<Aim> {
  const [fake, mapping] = await Promise.all([approach(x11, point, signal), x11.ask(getPointerMapping(), signal)]);
  const numberOf: Aim["numberOf"] = (button) => {
    if (mapping.includes(BUTTONS[button])) return mapping.indexOf(BUTTONS[button]) + 1;
    throw new DeskError("unavailable", `The pointer's mapping leaves out button ${BUTTONS[button]}`, {
      hint: 'Restore it with xmodmap -e "pointer = default".',
    });
  };
  const expand = await readyPress?.(point, signal) ?? ((press: Request) => [press]);
  return { fake, numberOf, press: (button) => expand(fake.button(button, true)) };
}

/** The motion goes again in the same write, so that a nudged mouse cannot carry the press elsewhere. */
async function tap(
  x11: Connection,
  { fake, press }: Aim,
  point: Point,
  buttons: number[],
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted();
  const taps = buttons.flatMap((button) => [...press(button), fake.button(button, false)]);
  const [, { mask }] = await Promise.all([
    x11.run([fake.motion(point), ...taps], NEVER_ABORTED),
    x11.ask(queryPointer(x11.root), NEVER_ABORTED),
  ]);
  // Still down: the window manager holds the click back while it moves the focus, and keys would overtake it.
  if (mask & BUTTONS_DOWN) await managerCaughtUp(x11, signal);
}

export function createPointer(seat: Seat): Pointer {
  const { x11 } = seat;
  /** The root's child that the pointer was last brought to. */
  let approached: number | undefined;
  return {
    position: async (signal) => (await x11.ask(queryPointer(x11.root), signal)).point,
    moveTo: async (point, signal) => moveExactly(x11, await fakeInput(x11, signal), point, signal),
    async approach(point, signal) {
      await approach(x11, point, signal);
      approached = (await x11.ask(queryPointer(x11.root), signal)).child;
    },
    async click(point, options, pacing) {
      const held = options.holdMs || options.whilePressed ? await import("./held_click.ts") : undefined;
      const aim = await aimAt(seat, point, pacing.signal);
      const button = aim.numberOf(options.button);
      for (let sent = 0; sent < options.count; sent++) {
        if (sent > 0) await Promise.all([sleep(CLICK_GAP_MS, pacing.signal), pacing.checkpoint(sent)]);
        const press = { point, button, top: options.whilePressed && sent === 0 ? approached : undefined };
        if (held) await held.clickHeld(seat, aim, press, () => keepPressed(options, sent, pacing), pacing.signal);
        else await tap(x11, aim, point, [button], pacing.signal);
      }
    },
    async scroll(point, { dx, dy }, pacing) {
      const aim = await aimAt(seat, point, pacing.signal);
      const steps = [
        ...Array.from({ length: Math.abs(dy) }, () => aim.numberOf(dy < 0 ? "up" : "down")),
        ...Array.from({ length: Math.abs(dx) }, () => aim.numberOf(dx < 0 ? "west" : "east")),
      ];
      for (let sent = 0; sent < steps.length; sent += WHEEL_STEPS_AT_ONCE) {
        if (sent > 0) await pacing.checkpoint(sent);
        await tap(x11, aim, point, steps.slice(sent, sent + WHEEL_STEPS_AT_ONCE), pacing.signal);
      }
    },
    async grip([from], button, pacing) {
      const [{ grip }, aim] = await Promise.all([import("./grip.ts"), aimAt(seat, from, pacing.signal)]);
      return await grip(seat, aim, from, aim.numberOf(button), pacing);
    },
  };
}
