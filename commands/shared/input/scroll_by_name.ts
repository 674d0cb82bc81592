// Scrolling in an element, and to one.
import { DeskError } from "../../../backends/errors.ts";
import { centre } from "../../../backends/geometry.ts";
import { quote } from "../../../backends/text.ts";
import { subtreeOf } from "../../../backends/subtree.ts";
import type { Point, WindowInfo } from "../../../backends/types.ts";
import type { Context } from "../../kit/define.ts";
import { actOn } from "../elements/act_on.ts";
import type { ElementSummary } from "../elements/describe.ts";
import { bringIntoView } from "../elements/focusing.ts";
import { NoTree } from "../elements/locate.ts";
import { isControl, parseWanted } from "../elements/names.ts";
import type { Spot } from "../elements/spot.ts";
import type { Target } from "../elements/target.ts";
import { squeezed } from "../text/match.ts";
import { wheelPoint } from "./movers.ts";

export interface ScrolledTo {
  point: Point;
  window: WindowInfo;
  element?: ElementSummary;
}

/** In a view, the wheel keeps off the controls that it would change. */
export function wheelPointOf({ point, box, handle }: Spot): Point {
  return !handle || isControl(handle.element) ? point : wheelPoint(box, subtreeOf(handle.tree, handle.element.id));
}

async function scrollToWords(window: WindowInfo, words: string, context: Context): Promise<ScrolledTo> {
  const { gatherScrolling } = await import("../text/gather.ts");
  const hasWords = ({ text }: { text: string }): boolean => squeezed(text).includes(squeezed(words));
  const goal = { isEnough: (passages: { text: string }[]) => passages.some(hasWords), isSearched: true };
  const { passages } = await gatherScrolling({ window: window.id, ocr: true }, goal, context);
  const found = passages.find(hasWords);
  if (found) return { point: centre(found.box ?? window.geometry), window };
  throw new DeskError("not_found", `OCR did not see ${quote(words)} on the way to the view's end`, {
    hint: "It may lie above: go up with `ccdesk scroll --dy`.",
  });
}

export async function scrollTo(target: Target, context: Context): Promise<ScrolledTo> {
  return await actOn(target, context, { mayBeDisabled: true }, async (handle): Promise<ScrolledTo> => {
    await bringIntoView(handle);
    const { box } = handle.element;
    if (box) return { point: centre(box), window: handle.window, element: await handle.summary() };
    throw new DeskError("no_effect", `${handle.described} could not be scrolled into view`, {
      hint: "Turn the wheel instead, with `ccdesk scroll --dy`.",
    });
  }).catch((error: unknown) => {
    if (!(error instanceof NoTree)) throw error;
    return scrollToWords(error.window, parseWanted(target.element).name ?? "", context);
  });
}
