// What a person is shown with a question: the window, and where in it the press would land.
import { encodeBase64 } from "@std/encoding/base64";
import { isDeskError } from "../../backends/errors.ts";
import { centre, contains, intersect, pad } from "../../backends/geometry.ts";
import { shorten } from "../../backends/text.ts";
import type { Box, WindowInfo } from "../../backends/types.ts";
import { encodePng } from "../../backends/vision/png.ts";
import { type Facts, isKeyboard, pointsOf } from "../facts/facts.ts";
import type { PanelQuestion, PressParts, TargetPicture } from "./panel_link.ts";
import type { Action } from "../types.ts";

/** Of a larger window only the part around the target is shown, so that its text stays readable. */
const LARGEST = { width: 1000, height: 640 };
const TEXT_LIMIT = 200;
const POINT_RADIUS = 24;
const TALLEST_CONTROL = 100;

/** A key can press a menu's item, a default button or a mnemonic's control while the focus is elsewhere. */
async function keyTargetOf(facts: Facts, label: string | null | undefined): Promise<Box | null> {
  const focused = await facts.focusedElement();
  if (!label || focused?.name === label) return focused?.box ?? null;
  return ((await facts.tree())?.findLast(({ name }) => name === label) ?? focused)?.box ?? null;
}

async function targetOf(action: Action, facts: Facts, press: PressParts | undefined): Promise<Box | null> {
  if (action.kind === "element") return action.element.box;
  if (isKeyboard(action)) return keyTargetOf(facts, press?.label);
  const [point] = pointsOf(action);
  if (!point) return null;
  // A mark around the point alone would hide the label that the person has to read.
  const control = (await facts.elementsUnder())?.[0]?.box;
  const isControl = control && contains(control, point) && control.height <= TALLEST_CONTROL;
  return isControl ? control : pad({ ...point, width: 0, height: 0 }, POINT_RADIUS);
}

function partAround(target: Box, whole: Box): Box {
  const [width, height] = [Math.min(whole.width, LARGEST.width), Math.min(whole.height, LARGEST.height)];
  const within = (wanted: number, first: number, last: number): number =>
    Math.round(Math.max(first, Math.min(wanted, last)));
  const { x, y } = centre(target);
  return {
    x: within(x - width / 2, whole.x, whole.x + whole.width - width),
    y: within(y - height / 2, whole.y, whole.y + whole.height - height),
    width,
    height,
  };
}

async function pictureOf(
  target: Box | null,
  facts: Facts,
  window: WindowInfo | null,
): Promise<TargetPicture | undefined> {
  const { view } = facts;
  const screen = { x: 0, y: 0, ...await view.size() };
  // An element can be pressed while another window covers it, and a picture of that one would mislead.
  if (window && (!window.shown || target && (await view.windowAt(centre(target)))?.id !== window.id)) return undefined;
  const whole = window && intersect(window.frame, screen) || screen;
  const box = partAround(target ?? whole, whole);
  const marked = target && intersect(target, box);
  return {
    png: encodeBase64(await encodePng(await view.capture(box))),
    width: box.width,
    height: box.height,
    mark: marked && {
      x: (marked.x - box.x) / box.width,
      y: (marked.y - box.y) / box.height,
      width: marked.width / box.width,
      height: marked.height / box.height,
    },
  };
}

export async function describeTarget(
  action: Action,
  facts: Facts,
  press: PressParts | undefined,
): Promise<Pick<PanelQuestion, "press" | "window" | "picture">> {
  const [window = null] = await facts.receivers() ?? [];
  const picture = await targetOf(action, facts, press).then((target) => pictureOf(target, facts, window)).catch(
    (error: unknown) => {
      // The question can be answered without it.
      if (isDeskError(error)) return undefined;
      throw error;
    },
  );
  return {
    press: press && { ...press, label: press.label && shorten(press.label, TEXT_LIMIT) },
    window: window ? { title: shorten(window.title, TEXT_LIMIT), class: shorten(window.class, TEXT_LIMIT) } : undefined,
    picture,
  };
}
