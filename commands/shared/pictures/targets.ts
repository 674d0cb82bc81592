// Clicks on what is known only by its pixels: text found by OCR, a ref to that or to a mark, and an icon.
import { DeskError, passOver } from "../../../backends/errors.ts";
import { centre, contains, formatBox, intersect, pad } from "../../../backends/geometry.ts";
import { quote } from "../../../backends/text.ts";
import type { Box, Pixels, Point, WindowInfo } from "../../../backends/types.ts";
import { crop, digestOf } from "../../../backends/vision/pixels.ts";
import { hasSameShapes, resemblance, resemblanceNear } from "../../../backends/vision/resemblance.ts";
import type { Desk, Outcome } from "../../../safety/types.ts";
import type { Context } from "../../kit/define.ts";
import { windowOfRef } from "../elements/locate.ts";
import { type Target } from "../elements/target.ts";
import { Missed, unlessMissed } from "../input/missed.ts";
import { clickWatched, type How, PLAIN_CLICK } from "../input/watched_click.ts";
import { lookAgainUntil, Obstacle } from "../look_until.ts";
import { pixelRefs, type Referent } from "../elements/refs.ts";
import { matchLines, type OcrMatch } from "../text/ocr_match.ts";
import { see } from "../text/sight.ts";
import { findWindow } from "../windows/find.ts";

const LOOSELY_ALIKE = 0.5;
const MOST_READINGS = 3;
const PRESSED_SHIFT_PX = 2;
/** How far the pointer reaches to the right of its point, and how far its tip does to the left. */
const [CURSOR_PX, CURSOR_TIP_PX] = [20, 4];

export interface Seen extends Outcome {
  ref: string;
  box: Box;
  text: string;
}

export interface PixelTarget {
  window: WindowInfo | undefined;
  box: Box;
  text: string;
  described: string;
  /** By default its middle. */
  point?: Point;
  /** `digestOf` the box when it was seen. */
  digest: string;
  /** Asked where the pixels no longer look alike: whether it is there all the same. */
  isStillThere(): Promise<boolean>;
}

/** A compositor with no hardware cursor draws the pointer into its pictures. From a word's end it hides little of it. */
export function pointOnWords(box: Box, { address }: Desk): Point {
  return address.backend === "wlroots" ? { x: box.x + box.width - 1, y: box.y + box.height - 1 } : centre(box);
}

/** Pointing at a thing, or bringing its window forward, may give it other colours. Its shapes must stay. */
export async function clickPixels(target: PixelTarget, how: How, context: Context): Promise<Outcome> {
  const { window, box, text, described, point = centre(box) } = target;
  const desk = await context.desk();
  // With its sides, so that a longer label does not pass for it.
  const wide = { ...box, x: box.x - box.height, width: box.width + 2 * box.height };
  const screen = { x: 0, y: 0, ...await desk.size() };
  const around = intersect(wide, screen) ?? box;
  const before = await desk.capture(around);
  const inner = { ...box, x: box.x - around.x, y: box.y - around.y };
  const isAsSeen = digestOf(crop(before, inner)) === target.digest;
  const [middle, reach] = [point.x - around.x, Math.max(CURSOR_PX, box.height)];
  // The pointer may be in the picture.
  const hidden: [number, number] = desk.address.backend === "x11" ? [0, 0] : [middle - reach / 2, middle + reach];
  // OCR misreads a word that the pointer touches, so there the letters alone must tell, without a frame that hovering adds.
  const letters = point.x > centre(box).x && box.width > 2 * CURSOR_TIP_PX &&
    { ...inner, width: box.width - CURSOR_TIP_PX };
  const lookAlike = (one: Pixels, other: Pixels): boolean =>
    hasSameShapes(one, other, hidden) || !!letters && hasSameShapes(crop(one, letters), crop(other, letters));
  let known = isAsSeen ? before : undefined;
  // It ends with a picture, since what OCR has read is old by the time that it answers.
  const confirm = async (): Promise<void> => {
    for (let readings = 0;; readings++) {
      const now = await desk.capture(around);
      if (known && lookAlike(known, now)) return;
      if (readings === MOST_READINGS || !await target.isStillThere()) break;
      known = now;
    }
    throw new Missed(`${described} moved or changed before it could be clicked`, {
      hint: "Wait with `ccdesk wait-idle`, then try again.",
    });
  };
  const isRecognised = async (): Promise<boolean> => {
    const near = intersect(pad(box, PRESSED_SHIFT_PX), screen) ?? box;
    const place = { ...box, x: box.x - near.x, y: box.y - near.y };
    const now = await desk.capture(near);
    return resemblanceNear(crop(known ?? before, inner), now, place, PRESSED_SHIFT_PX) >= LOOSELY_ALIKE;
  };
  // Elsewhere a picture takes longer than the guards that come in between, and than a press may last.
  const lateLooks = desk.address.backend === "x11" && { lastLook: confirm, isRecognised };
  return await clickWatched({ point, window, label: text, described, confirm, ...lateLooks }, how, context);
}

/** Whether OCR still finds that text at the middle of the box. */
export async function stillSpells(
  { window, box, text }: Pick<PixelTarget, "window" | "box" | "text">,
  { lang, mayBePart }: { lang?: string; mayBePart: boolean },
  context: Context,
): Promise<boolean> {
  const within = pad(box, 3 * box.height);
  const { lines } = await see({ windows: window ? [window] : [], desktop: !window, within, lang }, context);
  return matchLines(lines.get(window?.id ?? null) ?? [], text).some((now) => {
    return !now.doubt && contains(now.box, centre(box)) && (now.fit !== "part" || mayBePart);
  });
}

interface Words {
  window: WindowInfo;
  within: Box;
  text: string;
}

/** Where OCR is sure of that whole label. */
export async function findWords(
  { window, within, text }: Words,
  context: Context,
): Promise<(OcrMatch & { digest: string })[]> {
  const { lines, digest } = await see({ windows: [window], within }, context);
  const matches = matchLines(lines.get(window.id) ?? [], text).filter(({ doubt, fit }) => !doubt && fit !== "part");
  return matches.map((match) => ({ ...match, digest: digest(match.box) }));
}

export async function clickWords(words: Words, context: Context): Promise<void> {
  const [match, other] = await findWords(words, context);
  const described = quote(words.text, 80);
  if (!match || other) {
    const hint = "Look with `ccdesk screenshot`.";
    throw new DeskError(
      other ? "ambiguous" : "not_found",
      `OCR sees ${described} ${other ? "twice" : "nowhere"} in the list`,
      { hint },
    );
  }
  await clickMatch({ ...match, window: words.window, text: words.text }, context);
}

/** For a whole label that OCR has just read. */
export async function clickMatch(
  seen: Pick<PixelTarget, "window" | "box" | "text" | "digest">,
  context: Context,
): Promise<void> {
  const described = quote(seen.text, 80);
  const isStillThere = (): Promise<boolean> => stillSpells(seen, { mayBePart: false }, context);
  const point = pointOnWords(seen.box, await context.desk());
  await clickPixels({ ...seen, described, point, isStillThere }, PLAIN_CLICK, context);
}

/** Gives the pixels of a ref's box. */
export async function requireAsSeen(
  target: Target,
  { box, text, digest }: Pick<PixelTarget, "box" | "text" | "digest">,
  context: Context,
): Promise<Pixels> {
  const pixels = await (await context.desk()).capture(box);
  if (digestOf(pixels) === digest) return pixels;
  throw new DeskError("stale", `The screen has changed where ${target.element} (${quote(text, 80)}) was seen`, {
    hint: "Look again with `ccdesk read` or `ccdesk find`, or use `ccdesk click-text`.",
  });
}

export async function clickSighting(
  target: Target,
  { window: mark, box, text, digest }: Extract<Referent, { digest: string }>,
  how: How,
  context: Context,
): Promise<Seen> {
  const desk = await context.desk();
  const named = target.window === undefined ? undefined : await findWindow(target.window, context);
  const window = mark ? await windowOfRef(target, mark, context) : named;
  const [described, before] = [
    `${target.element} (${quote(text, 80)})`,
    await requireAsSeen(target, { box, text, digest }, context),
  ];
  const isStillThere = async (): Promise<boolean> => {
    const now = await desk.capture(box);
    // A mark on a shape has no words, and may gain a border or a glow under the pointer.
    if (text === "") return resemblance(before, now) >= LOOSELY_ALIKE;
    return hasSameShapes(before, now) ||
      !!await stillSpells({ window, box, text }, { mayBePart: true }, context).catch(
        passOver(context.signal, "unavailable"),
      );
  };
  const outcome = await clickPixels({ window, box, text, described, digest, isStillThere }, how, context);
  return { ...outcome, ref: target.element, box, text };
}

/** Waits until the icon is there once, or at least `nth` times. */
export async function clickIcon(target: Target, name: string, how: How, context: Context): Promise<Seen> {
  const { findIcon, loadIcon } = await import("./finders.ts");
  const icon = await loadIcon(context, name);
  const desk = await context.desk();
  return await lookAgainUntil(context, async () => {
    const window = target.window === undefined ? undefined : await findWindow(target.window, context);
    const boxes = (await findIcon(desk, icon, { window })).map(({ box }) => box);
    const box = target.nth !== undefined || boxes.length === 1 ? boxes[(target.nth ?? 1) - 1] : undefined;
    if (!box) return new Obstacle(notOneIcon(target, name, boxes));
    const isStillThere = async (): Promise<boolean> => (await findIcon(desk, icon, { box: pad(box, 2) })).length > 0;
    const seen = { box, text: name, digest: digestOf(await desk.capture(box)) };
    if (!await isStillThere()) return new Obstacle(notOneIcon(target, name, []));
    const [ref] = await pixelRefs(desk, [{ ...seen, window: window ?? null }]);
    const clicking = clickPixels({ ...seen, window, described: `The icon ${quote(name)}`, isStillThere }, how, context);
    return await clicking.then((outcome) => ({ ...outcome, ref, box, text: name }), unlessMissed);
  });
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
