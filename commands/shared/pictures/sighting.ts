// The place of what is known only by its pixels, for the pointer to go to.
import { DeskError, usageError } from "../../../backends/errors.ts";
import type { Box, WindowInfo } from "../../../backends/types.ts";
import { digestOf } from "../../../backends/vision/pixels.ts";
import type { Context } from "../../kit/define.ts";
import type { ElementSummary } from "../elements/describe.ts";
import { windowOfRef } from "../elements/locate.ts";
import { parseWanted } from "../elements/names.ts";
import { pixelRefs, type Referent } from "../elements/refs.ts";
import type { Target } from "../elements/target.ts";
import { Missed } from "../input/missed.ts";
import { lookAgainUntil, Obstacle } from "../look_until.ts";
import { uncover } from "../text/panes.ts";
import { findWindow } from "../windows/find.ts";
import { findIcon, loadIcon } from "./finders.ts";
import { findWords, requireAsSeen } from "./targets.ts";
import { quote } from "../../../backends/text.ts";
import { formatBox } from "../../../backends/geometry.ts";

type Sighted = Extract<Referent, { digest: string }>;

export interface Sight {
  window: WindowInfo | undefined;
  box: Box;
  element: ElementSummary;
  confirm(): Promise<void>;
}

function oneOf(target: Target, context: Context, find: () => Promise<{ box: Box }[]>): Promise<Box> {
  return lookAgainUntil(context, async () => {
    const boxes = (await find()).map(({ box }) => box);
    if (boxes.length > 1 && target.nth === undefined) {
      const message = `${quote(target.element)} is shown ${boxes.length} times: ${
        boxes.slice(0, 10).map(formatBox).join("; ")
      }`;
      throw new DeskError("ambiguous", message, { hint: "Choose one with --nth, or give a ref from `ccdesk read`." });
    }
    const hint = "Look with `ccdesk read` or `ccdesk screenshot`.";
    return boxes[(target.nth ?? 1) - 1] ??
      new Obstacle(new DeskError("not_found", `${quote(target.element)} is not seen in the pixels`, { hint }));
  });
}

/** `source` is what a ref stands for, or the window that has the words. With neither, the target is an icon. */
export async function sight(
  target: Target,
  source: Sighted | WindowInfo | undefined,
  context: Context,
): Promise<Sight> {
  if ((target.within ?? target.is) !== undefined) {
    throw usageError("What is seen in pixels is in no group and has no state", "Leave out --within and --is.");
  }
  const desk = await context.desk();
  let window = target.window === undefined ? undefined : await findWindow(target.window, context);
  let [box, text]: [Box | undefined, string] = [undefined, parseWanted(target.element).name ?? ""];
  if (!source) {
    const icon = await loadIcon(context, target.element.slice("icon:".length));
    box = await oneOf(target, context, () => findIcon(desk, icon, { window }));
  } else if ("digest" in source) {
    if (source.window) window = await windowOfRef(target, source.window, context);
    await requireAsSeen(target, source, context);
    ({ box, text } = source);
  } else {
    await uncover(window = source, desk);
    box = await oneOf(target, context, () => findWords({ window: source, within: source.geometry, text }, context));
  }
  const look = async (): Promise<string> => digestOf(await desk.capture(box));
  const digest = await look();
  const [ref] = await pixelRefs(desk, [{ window: window ?? null, box, text, digest }]);
  const confirm = async (): Promise<void> => {
    if (await look() !== digest) throw new Missed(`${quote(target.element)} changed before the pointer got to it`);
  };
  return { window, box, element: { ref, role: "pixels", name: text, value: null, states: [], box }, confirm };
}
