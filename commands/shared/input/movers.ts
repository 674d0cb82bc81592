// The two ways to scroll a view: its scroll bar, where the tree has one, which is exact, and else the wheel.
import { DeskError } from "../../../backends/errors.ts";
import { centre, contains } from "../../../backends/geometry.ts";
import { stretched } from "../../../backends/os/crowding.ts";
import { sleep, until } from "../../../backends/os/wait.ts";
import type { Box, Element, Point, Scroller, WindowInfo } from "../../../backends/types.ts";
import type { Context } from "../../kit/define.ts";
import { watchScreen } from "../changes/screen_change.ts";

export interface Scrollable {
  window: WindowInfo;
  box: Box;
  /** The element that it is, or one inside it. */
  anchor?: Element;
  /** A box inside it that is to scroll first. At its end the wheel goes on to the view. */
  inner?: Box;
}

export interface Mover {
  /** Positive is down. Gives the area that moved, or null where nothing did. `shown` is what the view now holds. */
  move(steps: number, shown: Element[], patienceMs?: number): Promise<Box | null>;
  /** Goes back to where it began. With the wheel that is by count, which may be a little off. */
  restore(): Promise<void>;
  /** Undefined where that can be told only by trying. */
  readonly isAtTop?: boolean;
}

/** The wheel changes these instead of scrolling past them. */
const WHEEL_ROLES = ["spin button", "slider", "combo box", "tab", "date field"];
/** A list may load more rows once its end is reached. */
const PATIENCE = { firstMs: 600, settleMs: 120, limitMs: 2000 };
const FRAME_MS = 20;
/** In a bar's own numbers: less than a row where they are pixels, and less than a screen where they are rows. */
const BAR_STEP = 10;

export function wheelPoint(box: Box, shown: Element[]): Point {
  const controls = shown.flatMap(({ role, box }) => box && WHEEL_ROLES.includes(role) ? [box] : []);
  const points = [0.5, 0.75, 0.25, 0.9, 0.1, 0.99].map((share) => {
    return { x: box.x + Math.floor(share * box.width), y: box.y + (box.height >> 1) };
  });
  // The whole column must be free, since what is further down will pass under the pointer.
  const point = points.find(({ x }) => !controls.some((control) => contains(control, { x, y: control.y }))) ??
    points.find((each) => !controls.some((control) => contains(control, each)));
  if (point) return point;
  throw new DeskError("unavailable", "The wheel would change a control's value everywhere in this view", {
    hint: "Read it without --scroll, which also takes in what is out of view.",
  });
}

function byWheel({ window, box, inner }: Scrollable, context: Context): Mover {
  let turned = 0;
  const move: Mover["move"] = async (steps, shown, firstMs = PATIENCE.firstMs) => {
    const desk = await context.desk();
    using watch = await watchScreen(desk, box);
    await desk.act({
      kind: "scroll",
      window,
      point: inner ? centre(inner) : wheelPoint(box, shown),
      dx: 0,
      dy: steps,
      hold: [],
    });
    await desk.caughtUp(window, PATIENCE.limitMs);
    const changed = await watch.wait({ ...PATIENCE, firstMs: stretched(firstMs) }, context.signal);
    if (changed) turned += steps;
    return changed;
  };
  return { move, restore: async () => void (turned !== 0 && await move(-turned, [])) };
}

function byBar({ window }: Scrollable, { bar, view, value, min, max }: Scroller, context: Context): Mover {
  const { signal } = context;
  const unit = max - min > BAR_STEP ** 2 ? BAR_STEP : 1;
  return {
    isAtTop: value <= min,
    async restore() {
      await (await context.desk()).act({
        kind: "element",
        window,
        element: bar,
        request: { type: "scroll", to: value },
      });
    },
    async move(steps, _shown, limitMs = PATIENCE.firstMs) {
      const desk = await context.desk();
      const elements = await desk.elements(window);
      const read = async (): Promise<number> => (await elements.handling(bar.id, signal))?.number ?? NaN;
      const from = await read();
      const hasMoved = await until(async () => {
        await desk.act({ kind: "element", window, element: bar, request: { type: "scroll", to: from + steps * unit } });
        return Math.abs(await read() - from) > 0 || undefined;
      }, { limitMs, signal, everyMs: 200 });
      if (!hasMoved) return null;
      // The rows take their places with the next frame.
      await sleep(FRAME_MS, signal);
      await desk.caughtUp(window, PATIENCE.limitMs);
      return view;
    },
  };
}

export async function moverOf(view: Scrollable, context: Context): Promise<Mover> {
  const elements = view.anchor && await (await context.desk()).elements(view.window);
  const scroller = view.anchor && await elements?.scroller(view.anchor.id, context.signal);
  return scroller ? byBar(view, scroller, context) : byWheel(view, context);
}
