// Selects a phrase through an element's text interface.
import { DeskError } from "../../../backends/errors.ts";
import { focusedIn, subtreeOf } from "../../../backends/subtree.ts";
import { quote } from "../../../backends/text.ts";
import type { TextRun } from "../../../backends/types.ts";
import { isBrowser } from "../../../backends/window_state.ts";
import { focusFirst } from "../elements/fill_text.ts";
import type { Handle } from "../elements/handle.ts";
import { chooseSpan, inOneLine, notSelected, type Span, spansOf } from "./phrase.ts";

/** A run, with the turn of the page at which it came into view. */
type Seen = TextRun & { page?: number };

const MOST_PAGES = 500;
const [SELECTED_MS, MOST_CORRECTIONS] = [600, 6];

function runsOf({ located, element, context }: Handle): Promise<TextRun[]> {
  return located.elements.textRuns(element.id, context.signal).then((runs) => runs ?? []);
}

function joined(runs: TextRun[], part: "text" | "selected"): { text: string; starts: number[] } {
  let text = "";
  const starts = runs.map((run, index) => {
    if (index > 0 && (run.startsBlock || runs[index - 1].endsBlock)) text += "\n";
    return (text += run[part]).length - run[part].length;
  });
  return { text, starts };
}

/** A word processor publishes only the paragraphs that are in view. */
function isPaged({ element, window }: Handle): boolean {
  return element.role === "document" && !isBrowser(window);
}

/** The keys that follow a selection are meant for it. A word processor gives the focus only to a paragraph. */
async function focusInside(holder: Handle): Promise<void> {
  await holder.activate();
  const inside = subtreeOf(holder.tree, holder.element.id);
  if (holder.element.role === "label" || focusedIn(inside)) return;
  await focusFirst(holder.beside(isPaged(holder) && inside.find(({ role }) => role === "label") || holder.element));
  await holder.refresh();
}

async function turnTo(document: Handle, page: number): Promise<TextRun[]> {
  // The first goes only to the start of a table or a section.
  await document.keys(["ctrl+Home"], { repeat: 3 });
  if (page > 0) await document.keys(["Next"], { repeat: page });
  return await runsOf(document);
}

async function readPages(document: Handle, isEnough: (runs: TextRun[]) => boolean): Promise<Seen[]> {
  const seen = new Map<string, Seen>();
  const view = async (): Promise<number | undefined> =>
    (await document.located.elements.scroller(document.element.id, document.context.signal))?.value;
  let [runs, top] = [await turnTo(document, 0), await view()];
  for (let page = 0, idle = 0; page < MOST_PAGES && idle < 2; page++) {
    const fresh = runs.filter(({ id, offset }) => !seen.has(`${id} ${offset}`));
    for (const run of fresh) seen.set(`${run.id} ${run.offset}`, { ...run, page });
    if (isEnough([...seen.values()])) break;
    await document.keys(["Next"]);
    const before = top;
    [runs, top] = [await runsOf(document), await view()];
    idle = fresh.length === 0 && top === before ? idle + 1 : 0;
  }
  return [...seen.values()];
}

/** A paragraph that has left the view is made anew when it comes back. */
async function inView(document: Handle, run: Seen, all: Seen[]): Promise<TextRun> {
  if (run.page === undefined || (await runsOf(document)).some(({ id }) => id === run.id)) return run;
  const isAlike = ({ text }: TextRun): boolean => text === run.text;
  const alike = (await turnTo(document, run.page)).filter(isAlike);
  const later = all.slice(all.indexOf(run)).filter((each) => each.page === run.page && isAlike(each));
  const found = alike.at(-later.length);
  if (found) return found;
  throw new DeskError("stale", "The document changed while it was searched", { hint: "Try again." });
}

async function selectSpan(handle: Handle, runs: Seen[], { start, end }: Span): Promise<string> {
  const { text, starts } = joined(runs, "text");
  const wanted = text.slice(start, end);
  const first = starts.findLastIndex((at) => at <= start);
  const run = await inView(handle, runs[first], runs);
  const place = { id: run.id, offset: run.offset + start - starts[first] };
  // At the edge of a link, a browser would take all of it in.
  const head = wanted.slice(0, starts[first] + run.text.length - start).trimEnd();
  let selected = "";
  const read = async (): Promise<string> =>
    selected = joined(await runsOf(handle), "selected").text.replace(/^\n+|\n+$/g, "");
  const lengthOf = (text: string): number => [...new Intl.Segmenter().segment(text.replace(/\s*\n\s*/g, " "))].length;
  const isRight = (): boolean =>
    inOneLine(selected) === inOneLine(wanted) && /\s$/.test(selected) === /\s$/.test(wanted);
  const hasBegun = async (): Promise<boolean> => await read() === head;
  if (
    !await handle.request({ type: "select", place, length: head.length }) ||
    !await handle.comesTo(hasBegun, SELECTED_MS)
  ) {
    const canType = handle.is("focused") && handle.element.role === "text field";
    if (!canType || !await handle.request({ type: "select", place, length: 0 })) throw notSelected(wanted, selected);
    selected = "";
  }
  // One request reaches to the end of a paragraph or a link. Keys go on from there, a character each.
  for (let turn = 0; turn < MOST_CORRECTIONS && !isRight(); turn++) {
    const lacking = lengthOf(wanted) - lengthOf(selected);
    if (lacking === 0) break;
    await handle.keys([lacking > 0 ? "shift+Right" : "shift+Left"], { repeat: Math.abs(lacking) });
    await handle.comesTo(async () => (await read(), isRight()), SELECTED_MS);
  }
  if (!isRight()) throw notSelected(wanted, selected);
  return selected;
}

/** Undefined where none of the holders has the phrase. The first that has it is taken. */
export async function selectInTree(
  holders: Handle[],
  phrase: string,
  nth: number | undefined,
): Promise<{ handle: Handle; selected: string } | undefined> {
  const spansIn = (runs: TextRun[]): Span[] => spansOf(joined(runs, "text").text, phrase);
  for (const handle of holders) {
    if (handle.element.role === "password field") {
      throw new DeskError("denied", `The text of ${handle.described} is never read`, {
        hint: "Select all of it with ctrl+a.",
      });
    }
    using _seat = await handle.desk.holdSeat();
    let runs: Seen[] = await runsOf(handle);
    if (isPaged(handle) && runs.length > 0) {
      await focusInside(handle);
      runs = await readPages(handle, (soFar) => nth !== undefined && spansIn(soFar).length >= nth);
    }
    const spans = spansIn(runs);
    if (spans.length === 0) continue;
    const span = chooseSpan(
      joined(runs, "text").text,
      spans,
      phrase,
      nth,
      `in ${handle.element.role} ${quote(handle.element.name, 40)}`,
    );
    if (!isPaged(handle)) await focusInside(handle);
    return { handle, selected: await selectSpan(handle, runs, span) };
  }
}
