// Where to put the pointer for something that is named: an element, or in a window with no tree its words.
import { DeskError, passOver } from "../../../backends/errors.ts";
import { centre } from "../../../backends/geometry.ts";
import type { Box, Point, WindowInfo } from "../../../backends/types.ts";
import type { Context } from "../../kit/define.ts";
import { unpublishedParts } from "../text/unpublished.ts";
import { targetWindow } from "../windows/find.ts";
import { actOn } from "./act_on.ts";
import { aim } from "./aim.ts";
import type { ElementSummary } from "./describe.ts";
import { bringIntoView } from "./focusing.ts";
import type { Handle } from "./handle.ts";
import { NoTree } from "./locate.ts";
import type { LocateOptions } from "./look.ts";
import { matchElements, parseWanted } from "./names.ts";
import { isRef } from "./ref_form.ts";
import { referentOf } from "./refs.ts";
import type { Target } from "./target.ts";

export interface Spot {
  point: Point;
  box: Box;
  window: WindowInfo | undefined;
  element: ElementSummary;
  /** Where it is one of a tree's. */
  handle?: Handle;
  /** Throws unless it is still there. */
  confirm(): Promise<void>;
}

export async function spotOfHandle(handle: Handle, point: Point | DeskError): Promise<Spot> {
  if (point instanceof DeskError) throw point;
  const { window, element: { box } } = handle;
  return { point, box: box!, window, element: await handle.summary(), handle, confirm: handle.stillAt(box) };
}

/** A tree's element is scrolled to, and its window brought forward. `act` runs again if it moves before any input. */
export async function atSpot<Result>(
  target: Target,
  context: Context,
  act: (spot: Spot) => Promise<Result>,
  options: LocateOptions = {},
): Promise<Result> {
  const referent = isRef(target.element) ? referentOf(await context.desk(), target.element) : undefined;
  const inPixels = async (window?: WindowInfo): Promise<Result> => {
    const { sight } = await import("../pictures/sighting.ts");
    const { element, ...seen } = await sight(target, referent && "digest" in referent ? referent : window, context);
    return await act({ ...seen, point: centre(seen.box), element });
  };
  if (referent && "digest" in referent || /^icon:/i.test(target.element)) return await inPixels();
  const inTree = async (handle: Handle): Promise<Result> => {
    if (handle.isSheetCell) await bringIntoView(handle);
    return await act(await spotOfHandle(handle, await aim(handle)));
  };
  const isPlain = (target.within ?? target.is) === undefined && !referent;
  const unpublished = isPlain ? await windowWithUnpublished(target, context) : undefined;
  if (unpublished) return await inPixels(unpublished);
  return await actOn(target, context, options, inTree).catch((error: unknown) => {
    if (!(error instanceof NoTree) || !isPlain) throw error;
    return inPixels(error.window);
  });
}

/** Where no element has the name, and OCR sees it in a part of which the tree says nothing, such as a view of icons. */
async function windowWithUnpublished(target: Target, context: Context): Promise<WindowInfo | undefined> {
  const [window, wanted] = [await targetWindow(target.window, context), parseWanted(target.element)];
  const { elements, blanks, suspects } = await (await (await context.desk()).elements(window)).tree({}, context.signal);
  if (wanted.roles || matchElements(elements, wanted).length > 0) return undefined;
  for (const within of await unpublishedParts({ window, tree: elements, blanks, suspects }, context)) {
    const { findWords } = await import("../pictures/targets.ts");
    const found = await findWords({ window, within, text: target.element }, context).catch(
      passOver(context.signal, "unavailable"),
    );
    if (found?.length) return window;
  }
}
