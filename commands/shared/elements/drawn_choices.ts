// Chooses from an open list whose choices are in no tree, as that of GTK 4's combo box. A row with an arrow turns the list
// to a page of further choices, and the first row of that page turns it back.
import { DeskError } from "../../../backends/errors.ts";
import { centre, contains } from "../../../backends/geometry.ts";
import { stretched } from "../../../backends/os/crowding.ts";
import { quote } from "../../../backends/text.ts";
import type { Box } from "../../../backends/types.ts";
import { watchScreen } from "../changes/screen_change.ts";
import { PLAIN_CLICK } from "../input/watched_click.ts";
import { clickMatch, clickPixels } from "../pictures/targets.ts";
import { matchLines, type SeenLine } from "../text/ocr_match.ts";
import { see } from "../text/sight.ts";
import { offeredTwice } from "./filled.ts";
import type { Handle } from "./handle.ts";

const [TURN_MS, STILL_MS] = [2000, 100];

interface Arrow {
  box: Box;
  digest: string;
  /** The words of its row. */
  text: string;
}

interface Page {
  frame: Box;
  onward: Arrow[];
  back?: Arrow;
  /** The choices that have the wanted name. */
  matches: Pick<Arrow, "box" | "digest">[];
}

/** An arrow is tall, unlike the sign that OCR takes it for. */
function isArrow({ text, box }: SeenLine["words"][number]): boolean {
  return /^[<>]$/.test(text) && box.height > 1.3 * box.width;
}

function isLevel(box: Box, arrow: Box): boolean {
  return contains(arrow, { x: arrow.x, y: centre(box).y });
}

async function readPage({ desk, window, context, described }: Handle, name: string): Promise<Page> {
  const frame = (await desk.focused())?.popup?.frame;
  if (!frame) {
    throw new DeskError("no_effect", `The list of ${described} closed while ${quote(name)} was looked for`, {
      hint: "See what it holds now with `ccdesk read`.",
    });
  }
  const { lines: all, digest } = await see({ windows: [window], within: frame }, context);
  const lines = all.get(window.id) ?? [];
  const words = lines.flatMap(({ words }) => words).filter(({ box }) => contains(frame, centre(box)));
  const arrows = (sign: string): Arrow[] =>
    words.filter((word) => isArrow(word) && word.text === sign).map(({ box }) => ({
      box,
      digest: digest(box),
      text: words.filter((word) => !isArrow(word) && isLevel(word.box, box)).map(({ text }) => text).join(" "),
    }));
  const [onward, [back]] = [arrows(">"), arrows("<")];
  const matches = matchLines(lines, name).filter(({ doubt, fit }) => !doubt && fit !== "part")
    .filter(({ box }) => ![...onward, back].some((arrow) => arrow && isLevel(box, arrow.box)))
    .map(({ box }) => ({ box, digest: digest(box) }));
  return { frame, onward, back, matches };
}

async function turn(combo: Handle, { frame }: Page, arrow: Arrow | undefined, name: string): Promise<Page> {
  const { desk, window, context } = combo;
  if (!arrow) {
    throw new DeskError("no_effect", `OCR does not see the way through the submenus of ${combo.described}`, {
      hint: "Open it, and go through them with `ccdesk click-text`.",
    });
  }
  const { box, text } = arrow;
  const isStillThere = async (): Promise<boolean> => {
    const { onward, back } = await readPage(combo, name);
    return [...onward, back].some((now) => now?.text === text && contains(now.box, centre(box)));
  };
  using watch = await watchScreen(desk, frame);
  await clickPixels({ ...arrow, window, described: quote(text, 80), isStillThere }, PLAIN_CLICK, context);
  await desk.caughtUp(window, stretched(TURN_MS));
  await watch.wait(
    { firstMs: stretched(TURN_MS), settleMs: stretched(STILL_MS), limitMs: stretched(TURN_MS) },
    context.signal,
  );
  return await readPage(combo, name);
}

/** The ways to the name from this page, each as the rows to turn by. It comes back to the page. */
async function waysFrom(combo: Handle, start: Page, name: string): Promise<{ ways: number[][]; page: Page }> {
  const ways: number[][] = [];
  let page = start;
  for (const at of start.onward.keys()) {
    const inner = await turn(combo, page, page.onward[at], name);
    const further = await waysFrom(combo, inner, name);
    ways.push(...inner.matches.map(() => [at]), ...further.ways.map((way) => [at, ...way]));
    page = await turn(combo, further.page, further.page.back, name);
  }
  return { ways, page };
}

/** Throws not_found where no page has the name. A choice on the first page wins over those below it. */
export async function pickDrawn(combo: Handle, name: string): Promise<void> {
  let page = await readPage(combo, name);
  if (page.matches.length === 0 && page.onward.length > 0) {
    const { ways: [way, twin], page: first } = await waysFrom(combo, page, name);
    if (!way) throw new DeskError("not_found", `It has no choice ${quote(name)}`);
    if (twin) throw offeredTwice(combo, name, [way, twin].map(([at]) => first.onward[at]?.text ?? ""), "click-text");
    page = first;
    for (const at of way) page = await turn(combo, page, page.onward[at], name);
  }
  const [match, other] = page.matches;
  if (!match) throw new DeskError("not_found", `OCR sees ${quote(name)} nowhere in the list`);
  if (other) {
    throw new DeskError("ambiguous", `OCR sees ${quote(name)} twice in the list`, {
      hint: "Look with `ccdesk screenshot`.",
    });
  }
  await clickMatch({ ...match, window: combo.window, text: name }, combo.context);
  // It stays open at a row whose arrow OCR has missed, and at one that is disabled.
  if (!await combo.comesTo(async () => !(await combo.desk.focused())?.popup)) {
    throw new DeskError("not_found", `${quote(name)} is no choice that can be made`);
  }
}
