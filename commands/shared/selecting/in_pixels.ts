// Selects a phrase that only OCR sees, by a drag over it.
import { DeskError, passOver } from "../../../backends/errors.ts";
import { centre } from "../../../backends/geometry.ts";
import { stretched } from "../../../backends/os/crowding.ts";
import { sleep, until } from "../../../backends/os/wait.ts";
import { quote } from "../../../backends/text.ts";
import type { Box, Point, WindowInfo } from "../../../backends/types.ts";
import type { Context } from "../../kit/define.ts";
import { DOUBLE_CLICK_MS } from "../input/watched_click.ts";
import { squeezed } from "../text/match.ts";
import { uncover } from "../text/panes.ts";
import { see } from "../text/sight.ts";
import { describeWindow } from "../windows/find.ts";
import { chooseSpan, notSelected, spansOf } from "./phrase.ts";

const [DRAG_MS, SELECTION_MS] = [100, 600];
const MOST_DRAGS = 3;

interface Edge extends Point {
  letterWidth: number;
}

/** Null where the app does not offer its selection, so that it could not be read back. */
export async function selectInPixels(
  { window, within }: { window: WindowInfo; within?: Box },
  { text: phrase, nth, lang }: { text: string; nth?: number; lang?: string },
  context: Context,
): Promise<string | null> {
  const [desk, { signal }] = [await context.desk(), context];
  await uncover(window, desk);
  const { lines } = await see({ windows: [window], within, lang }, context);
  const words = (lines.get(window.id) ?? []).flatMap((line) =>
    line.words.map((word) => ({ ...word, y: centre(line.box).y }))
  );
  const text = words.map((word) => word.text).join(" ");
  const spans = spansOf(text, phrase);
  if (spans.length === 0) {
    throw new DeskError("not_found", `${quote(phrase, 80)} is not in ${describeWindow(window)}`, {
      hint:
        "See its text with `ccdesk read`. Where that is by OCR, bring the phrase into view with `ccdesk scroll --to`.",
    });
  }
  const edgeAt = (offset: number): Edge => {
    const word = words.find(({ text }) => offset <= text.length || void (offset -= text.length + 1))!;
    const letterWidth = word.box.width / word.text.length;
    return { x: word.box.x + offset * letterWidth, y: word.y, letterWidth };
  };
  const span = chooseSpan(text, spans, phrase, nth, `in ${describeWindow(window)}`);
  const [from, to] = [edgeAt(span.start), edgeAt(span.end)];
  const primary = async (): Promise<string> => {
    const content = await desk.clipboard("primary").catch(passOver(signal, "unavailable", "denied"));
    // Some apps send the end mark of a C string along.
    return content?.kind === "text" ? content.text.replace(/\0+$/, "") : "";
  };
  const wanted = squeezed(phrase);
  for (let drags = 1;; drags++) {
    const [start, end] = [from, to].map(({ x, y }) => ({ x: Math.round(x), y }));
    // A drag that begins in a selection would move its text.
    await desk.act({ kind: "click", point: start, button: "left", count: 1, hold: [], window });
    await sleep(DOUBLE_CLICK_MS, signal);
    let selected = await primary();
    await desk.act({ kind: "drag", from: start, to: end, button: "left", durationMs: DRAG_MS, hold: [], window });
    const before = selected;
    const isNews = async (): Promise<true | undefined> =>
      (selected = await primary()) !== before || squeezed(selected) === wanted || undefined;
    if (!await until(isNews, { limitMs: stretched(SELECTION_MS), signal }) && drags === 1) return null;
    const got = squeezed(selected);
    if (got === wanted) return selected;
    // OCR knows where words end, and only guesses at letters.
    const core = wanted.slice(1, -1);
    const at = got.indexOf(core);
    if (at < 0 || core === "" || drags === MOST_DRAGS) throw notSelected(phrase, selected);
    from.x += (at - 1) * from.letterWidth;
    to.x -= (got.length - at - core.length - 1) * to.letterWidth;
  }
}
