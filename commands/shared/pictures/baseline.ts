// Whether a window or an element looks as it does in a saved picture.
import { basename, dirname } from "@std/path/posix";
import { sha256 } from "../../../backends/digest.ts";
import { DeskError } from "../../../backends/errors.ts";
import { area, type Box, contains, intersect, sameBox } from "../../../backends/geometry.ts";
import { exists, removeIfThere } from "../../../backends/os/files.ts";
import { absolutePath, makeFolder } from "../../../backends/os/paths.ts";
import { focusedIn } from "../../../backends/subtree.ts";
import { oneLine } from "../../../backends/text.ts";
import type { Pixels, WindowInfo } from "../../../backends/types.ts";
import { caretsIn } from "../../../backends/vision/compare.ts";
import { blank, boundsOf, distance, wordsOf } from "../../../backends/vision/pixels.ts";
import { encodePng } from "../../../backends/vision/png.ts";
import { decodePng } from "../../../backends/vision/png_decode.ts";
import type { Context } from "../../kit/define.ts";
import { watchScreen } from "../changes/screen_change.ts";
import { describeElement } from "../elements/describe.ts";
import { locate } from "../elements/locate.ts";
import { targetOf } from "../elements/target.ts";
import { type Attempt, type Obstacle, withoutWaiting } from "../look_until.ts";
import { writeOutput } from "../output/file.ts";
import { type Expectation, type Met, unmet } from "../text/element_condition.ts";
import { describeWindow, targetWindow } from "../windows/find.ts";
import { windowScene } from "./scenes.ts";

const [MAX_FILE_BYTES, LONGEST_SIDE] = [64 * 2 ** 20, 16_384];
/** What two drawings of one thing may differ by, in a colour. */
const SAME_COLOUR = 8;
const MARK = 0xff0066;
const WORDING_LABEL = "ccdesk-focused-text";
const AT_REST = { firstMs: 300, settleMs: 300, limitMs: 3000 };

interface Subject {
  window: WindowInfo;
  box: Box;
  described: string;
}

async function subjectOf(expectation: Expectation, context: Context): Promise<Subject> {
  if (expectation.element === undefined) {
    const window = await targetWindow(expectation.window, context);
    return { window, box: window.geometry, described: describeWindow(window) };
  }
  const { window, element } = await locate(targetOf(expectation.element, expectation), context);
  if (element.box) return { window, box: element.box, described: describeElement(element) };
  throw new DeskError("not_found", `${describeElement(element)} is out of view`, {
    hint: "Bring it in with `ccdesk scroll --to`.",
  });
}

interface CaretField {
  /** In the picture's pixels. Without a tree it is all of them. */
  box: Box;
  /** A digest of its text. A thin letter looks like a caret, so only with the same text is a bar taken for one. */
  wording?: string;
}

async function caretField({ window, box }: Subject, context: Context): Promise<CaretField | null> {
  const { elements, absent } = await (await (await context.desk()).elements(window)).tree({}, context.signal);
  const field = focusedIn(elements);
  const place = absent
    ? box
    : field?.box && /field$|^(terminal|document|spin button|combo box|label)$/.test(field.role)
    ? intersect(field.box, box)
    : null;
  const wording = field && await sha256(field.value ?? field.name);
  return place && { box: { ...place, x: place.x - box.x, y: place.y - box.y }, wording };
}

/** How many pixels differ, and the picture paled, with those marked. */
function compare(baseline: Pixels, now: Pixels, spared: Box[]): { count: number; marked: Pixels } {
  const [old, seen, marked] = [wordsOf(baseline), wordsOf(now), blank(now)];
  let count = 0;
  wordsOf(marked).set(seen.map((colour, at) => {
    const differs = colour !== old[at] && distance(colour, old[at]) > SAME_COLOUR &&
      !spared.some((box) => contains(box, { x: at % now.width, y: Math.floor(at / now.width) }));
    count += Number(differs);
    return differs ? MARK : (colour >> 2 & 0x3f3f3f) + 0xc0c0c0;
  }));
  return { count, marked };
}

export async function pictureCondition(
  expectation: Expectation,
  given: string,
  context: Context,
): Promise<(attempt: Attempt) => Promise<Met | Obstacle>> {
  const { update, tolerance = 0, differences } = expectation;
  const [path, desk] = [absolutePath(given), await context.desk()];
  const stem = `${differences === undefined ? dirname(path) : absolutePath(differences)}/${
    basename(path).replace(/\.png$/i, "")
  }`;
  const [actualPath, diffPath] = [`${stem}.actual.png`, `${stem}.diff.png`];
  const save = async (
    to: string,
    pixels: Pixels,
    labels?: Record<string, string>,
  ): Promise<void> => (makeFolder(dirname(to)), writeOutput(to, await encodePng(pixels, labels), 0o644));
  const saved = exists(path)
    ? await decodePng(await context.readInput(path, MAX_FILE_BYTES), oneLine(path), LONGEST_SIDE)
    : undefined;
  const [baseline, savedWording] = [saved?.pixels, saved?.labels.get(WORDING_LABEL)];
  [actualPath, diffPath].forEach(removeIfThere);

  return async ({ isLast }) => {
    const subject = await subjectOf(expectation, update || !baseline ? context : withoutWaiting(context));
    if (update || !baseline) {
      using watch = await watchScreen(desk, (await windowScene(desk, subject.window, subject.box)).box);
      await watch.wait(AT_REST, context.signal);
    }
    const { pixels } = await windowScene(desk, subject.window, subject.box);
    const isSameSize = !!baseline && sameBox(boundsOf(baseline), boundsOf(pixels));
    const carets = isSameSize ? caretsIn(baseline, pixels) : [];
    const field = carets.length > 0 || update ? await caretField(subject, context) : null;
    const isWordedAlike = savedWording === undefined || savedWording === field?.wording;
    const difference = isSameSize
      ? compare(baseline, pixels, carets.filter((caret) => field && isWordedAlike && intersect(field.box, caret)))
      : undefined;
    const percent = difference ? 100 * difference.count / area(pixels) : Infinity;
    if (percent <= tolerance) return { met: `${subject.described} looks like ${oneLine(given)}`, box: subject.box };
    if (update) {
      return await save(path, pixels, field?.wording ? { [WORDING_LABEL]: field.wording } : {}).then(() => ({
        met: `Wrote ${subject.described} to ${oneLine(given)}`,
        box: subject.box,
        updated: path,
      }));
    }
    if (isLast || !baseline) {
      await Promise.all([save(actualPath, pixels), difference && save(diffPath, difference.marked)]);
    }
    const details = { actual: actualPath, diff: difference && diffPath };
    const hint = `Look at ${oneLine(details.diff ?? actualPath)}. If it is right as it is, run again with --update.`;
    if (!baseline) throw new DeskError("not_found", `There is no baseline ${oneLine(path)}`, { hint, details });
    const how = difference
      ? `${difference.count} pixels differ, which is ${Number(percent.toPrecision(2))}%`
      : `it is ${pixels.width}x${pixels.height}, not ${baseline.width}x${baseline.height}`;
    return unmet(`${subject.described} does not look like ${oneLine(given)}: ${how}`, { hint, details });
  };
}
