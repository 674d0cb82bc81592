// Sets a field of an app that publishes no tree: the one beside a label that OCR reads.
import { DeskError, passOver } from "../../../backends/errors.ts";
import { formatBox, intersect, sameBox } from "../../../backends/geometry.ts";
import { typeableText } from "../../../backends/keys.ts";
import { stretched } from "../../../backends/os/crowding.ts";
import { until } from "../../../backends/os/wait.ts";
import { editDistance, quote } from "../../../backends/text.ts";
import type { Box, WindowInfo } from "../../../backends/types.ts";
import { fieldBeside } from "../../../backends/vision/field.ts";
import { digestOf } from "../../../backends/vision/pixels.ts";
import type { Context } from "../../kit/define.ts";
import type { ElementSummary } from "../elements/describe.ts";
import type { Filled } from "../elements/filled.ts";
import { withName } from "../elements/names.ts";
import { pixelRefs } from "../elements/refs.ts";
import { typeOver } from "../input/replace.ts";
import { PLAIN_CLICK } from "../input/watched_click.ts";
import { shapeOf } from "../text/ocr_match.ts";
import { see } from "../text/sight.ts";
import type { NoTree } from "../elements/locate.ts";
import { captureScene } from "./scenes.ts";
import { clickPixels } from "./targets.ts";

interface Labelled {
  window: WindowInfo;
  /** Any of these. */
  labels: string[];
  nth?: number;
}

/** Longer than a caret's blink, which OCR takes for a letter. */
const READ_BACK_MS = 1500;

function describeField(label: string): string {
  return `The field beside ${quote(label, 80)}`;
}

async function fieldsNamed({ window, labels }: Labelled, context: Context): Promise<Box[]> {
  const lines = (await see({ windows: [window] }, context)).lines.get(window.id) ?? [];
  const sure = lines.filter(({ words, cut }) => !cut && words.every(({ sure }) => sure));
  const { pixels, box: origin } = await captureScene(await context.desk(), { window });
  return labels.flatMap((label) => withName(sure, label, ({ text }) => text)).flatMap(({ box }) => {
    const field = fieldBeside(pixels, { ...box, x: box.x - origin.x, y: box.y - origin.y });
    return field ? [{ ...field, x: field.x + origin.x, y: field.y + origin.y }] : [];
  });
}

/** With their window brought forward. None where there is no OCR. */
async function shownFields(wanted: Labelled, context: Context): Promise<Box[]> {
  const [{ window }, desk] = [wanted, await context.desk()];
  if (!window.active) await desk.act({ kind: "window", window, request: { type: "activate" } });
  return await fieldsNamed(wanted, context).catch(passOver(context.signal, "unavailable")) ?? [];
}

export async function hasField(wanted: Labelled, context: Context): Promise<boolean> {
  return (await shownFields(wanted, context)).length > 0;
}

/** Gives its box. Undefined where there is no such field. */
export async function clickField(wanted: Labelled, context: Context): Promise<Box | undefined> {
  const [{ window, labels: [label], nth }, desk] = [wanted, await context.desk()];
  const fields = await shownFields(wanted, context);
  if (fields.length > 1 && nth === undefined) {
    const message = `${fields.length} fields are labelled ${quote(label)}: ${fields.map(formatBox).join("; ")}`;
    throw new DeskError("ambiguous", message, { hint: "Choose one with --nth." });
  }
  const box = fields[(nth ?? 1) - 1];
  if (!box) return undefined;
  const isStillThere = async (): Promise<boolean> =>
    (await fieldsNamed(wanted, context)).some((now) => sameBox(now, box));
  const target = { window, box, text: "", described: describeField(label), isStillThere };
  await clickPixels({ ...target, digest: digestOf(await desk.capture(box)) }, PLAIN_CLICK, context);
  return box;
}

/** What OCR reads there: the text once it does, else the nearest that it is sure of, since a caret spoils a letter. */
async function readBack(window: WindowInfo, field: Box, text: string, context: Context): Promise<string> {
  const readings: string[] = [];
  await until(async () => {
    const lines = (await see({ windows: [window], within: field }, context)).lines.get(window.id) ?? [];
    const words = lines.filter(({ box }) => intersect(box, field)).flatMap(({ words }) => words);
    const reading = words.map((word) => word.text).join(" ");
    if (reading === text.trim() || words.every(({ sure }) => sure)) readings.unshift(reading);
    return reading === text.trim() || undefined;
  }, { limitMs: stretched(READ_BACK_MS), signal: context.signal, everyMs: 100 });
  return readings.sort((a, b) => editDistance(a, text) - editDistance(b, text))[0] ?? "";
}

/** Exit 17 is for a text that OCR reads plainly, and that is another. It cannot read bullets, or what has scrolled away. */
export async function fillByLabel(
  noTree: NoTree,
  { label, nth }: { label: string; nth?: number },
  text: string,
  context: Context,
): Promise<Filled & { element: ElementSummary }> {
  const { window } = noTree;
  const desk = await context.desk();
  // Either would leave the field.
  if (/[\t\n]/.test(text)) throw noTree;
  const typeable = typeableText(text);
  using _seat = await desk.holdSeat();
  const box = await clickField({ window, labels: [label], nth }, context);
  if (!box) {
    throw noTree.with({
      message: `${noTree.message}. Nor does it show a one-line field beside a label ${quote(label)}`,
    });
  }
  await typeOver({ kind: "text", text: typeable, window }, desk);
  const seen = await readBack(window, box, text, context);
  const verified = seen === text.trim();
  const [read, meant] = [seen, text].map((each) => shapeOf(each.replace(/[^\p{L}\p{N}]/gu, "")));
  const isLong = text.length * box.height / 3 > box.width;
  const mayBeIt = editDistance(read, meant) <= 1 || isLong && meant.includes(read.slice(2, -2));
  if (!verified && !mayBeIt && new Set(read).size > 2) {
    throw new DeskError("no_effect", `${describeField(label)} did not take the text: OCR reads ${quote(seen)} there`, {
      hint: "The app limits or reformats what goes into it. Look with `ccdesk screenshot`.",
      details: { value: seen },
    });
  }
  const [ref] = await pixelRefs(desk, [{ window, box, text: label, digest: digestOf(await desk.capture(box)) }]);
  const element = { ref, role: "text field", name: label, value: verified ? text : null, states: [], box };
  return { verified, typed: true, element };
}
