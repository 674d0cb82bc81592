// What click-element can be given besides an element: a ref to something seen in pixels, and icon:NAME.
import { DeskError } from "../../../backends/errors.ts";
import { formatBox, pad } from "../../../backends/geometry.ts";
import { quote } from "../../../backends/text.ts";
import type { Box, WindowInfo } from "../../../backends/types.ts";
import { digestOf } from "../../../backends/vision/pixels.ts";
import type { Context } from "../../kit/define.ts";
import { type Target, windowOfRef } from "../elements/locate.ts";
import { lookAgainUntil, Obstacle } from "../look_until.ts";
import { pixelRefs, type Referent } from "../elements/refs.ts";
import { findWindow } from "../windows/find.ts";

export interface Seen {
  ref: string;
  window: WindowInfo | undefined;
  box: Box;
  text: string;
  /** The last look before the click. */
  confirm?(): Promise<void>;
}

export async function stillSeen(
  target: Target,
  { window: mark, box, text, digest }: Extract<Referent, { digest: string }>,
  context: Context,
): Promise<Seen> {
  const desk = await context.desk();
  const named = target.window === undefined ? undefined : await findWindow(target.window, context);
  const window = mark ? await windowOfRef(target, mark, context) : named;
  const check = async (): Promise<void> => {
    if (digestOf(await desk.capture(box)) === digest) return;
    throw new DeskError("stale", `The screen has changed where ${target.element} (${quote(text, 80)}) was seen`, {
      hint: "Look again with `ccdesk read` or `ccdesk find`, or use `ccdesk click-text`.",
    });
  };
  await check();
  // A window that is brought forward is drawn in other colours, which says nothing about its content.
  const confirm = !window || window.active ? check : undefined;
  return { ref: target.element, window, box, text, confirm };
}

/** Waits until the icon is there once, or at least `nth` times. */
export async function seeIcon(target: Target, name: string, context: Context): Promise<Seen> {
  const { findIcon, loadIcon } = await import("./finders.ts");
  const icon = await loadIcon(context, name);
  const desk = await context.desk();
  const found = await lookAgainUntil(context, async () => {
    const window = target.window === undefined ? undefined : await findWindow(target.window, context);
    const boxes = (await findIcon(desk, icon, { window })).map(({ box }) => box);
    const box = target.nth !== undefined || boxes.length === 1 ? boxes[(target.nth ?? 1) - 1] : undefined;
    return box ? { window, box } : new Obstacle(notOneIcon(target, name, boxes));
  });
  const digest = digestOf(await desk.capture(found.box));
  const [ref] = await pixelRefs(desk, [{ window: found.window ?? null, box: found.box, text: name, digest }]);
  // Bringing its window forward may redraw it, so the last look is for the icon and not for the same pixels.
  const confirm = async (): Promise<void> => {
    if ((await findIcon(desk, icon, { box: pad(found.box, 2) })).length > 0) return;
    throw new DeskError("stale", `The icon ${quote(name)} went away while the click was waiting`, {
      hint: "Try again.",
    });
  };
  return { ...found, ref, text: name, confirm };
}

function notOneIcon(target: Target, name: string, boxes: Box[]): DeskError {
  const places = boxes.slice(0, 10).map(formatBox).join("; ");
  if (boxes.length > 1 && target.nth === undefined) {
    return new DeskError("ambiguous", `The icon ${quote(name)} is shown ${boxes.length} times: ${places}`, {
      hint: "Choose one with --nth, or name its window.",
      details: { matches: boxes.slice(0, 10).map((box) => ({ box })) },
    });
  }
  return new DeskError("not_found", `The icon ${quote(name)} is ${places ? `shown only at ${places}` : "not shown"}`, {
    hint: "Look with `ccdesk screenshot`. An icon must be saved again after a change of theme or scale.",
  });
}
