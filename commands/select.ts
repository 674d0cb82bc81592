import { DeskError, isDeskError, usageError } from "../backends/errors.ts";
import { area } from "../backends/geometry.ts";
import { encloses, focusedIn } from "../backends/subtree.ts";
import { quote } from "../backends/text.ts";
import type { Element, WindowInfo } from "../backends/types.ts";
import * as arg from "./kit/args.ts";
import { type ArgsOf, type Context, defineCommand } from "./kit/define.ts";
import type { ElementSummary } from "./shared/elements/describe.ts";
import { Handle } from "./shared/elements/handle.ts";
import { locate } from "./shared/elements/locate.ts";
import { checkTarget, elementArg, targetOf, whichOptions } from "./shared/elements/target.ts";
import { inWindow, outcomeOf } from "./shared/input/options.ts";
import { inputOptions, waitOptions } from "./shared/options.ts";
import { checkWanted, ocrOptions } from "./shared/text/options.ts";
import { targetWindow, type WindowSummary, windowSummary } from "./shared/windows/find.ts";
import { selectInTree } from "./shared/selecting/in_tree.ts";

const HOLDERS = ["document", "text field", "terminal"];

const selectArgs = {
  text: arg.text("The phrase, which may go over several lines"),
  element: arg.optional(elementArg),
  ...whichOptions,
  nth: arg.optional(arg.integer("Which of several places of the phrase, from 1", { min: 1, max: 100_000 })),
  ...ocrOptions,
  ...inputOptions,
  ...waitOptions,
};

interface Result {
  selected: string | null;
  element?: ElementSummary;
  window: WindowSummary;
  outcome: "confirmed" | "sent";
}

/** The one that has the keyboard, then the largest. */
function holdersIn(tree: Element[]): Element[] {
  const all = tree.filter(({ role }) => HOLDERS.includes(role));
  const outermost = all.filter((each) => !all.some((other) => other !== each && encloses(tree, other, each)));
  const focused = focusedIn(tree);
  const rank = (each: Element): number =>
    focused && encloses(tree, each, focused) && each.role !== "text field" ? Infinity : each.box ? area(each.box) : 0;
  return outermost.sort((a, b) => rank(b) - rank(a) || 0);
}

async function holdersOf(args: ArgsOf<typeof selectArgs>, context: Context): Promise<[WindowInfo, Handle[]]> {
  if (args.element !== undefined) {
    const found = await locate({ ...targetOf(args.element, args), nth: undefined }, context, { toAct: true });
    return [found.window, [await Handle.of(found, context)]];
  }
  const window = await targetWindow(args.window, context);
  const elements = await (await context.desk()).elements(window);
  const tree = args.ocr ? [] : (await elements.tree({}, context.signal)).elements;
  return [
    window,
    await Promise.all(holdersIn(tree).map((element) => Handle.of({ window, elements, element, tree }, context))),
  ];
}

export default defineCommand({
  name: "select",
  summary: "Select a phrase in a field, a document or a page, and read the selection back",
  details: "The phrase may be out of view. Without --element it is looked for in the window's document, then in its " +
    "fields. Where the app has no text interface, it is found by OCR and dragged over. `selected` is null where the " +
    "selection cannot be read.",
  args: selectArgs,
  positional: ["text"],
  examples: [["net profit"], ["draft", "--element", "Notes", "--nth", "2"]],
  touches: { input: true },
  tool: {
    name: "select_text",
    standard: true,
    destructive: false,
    description: "Select a phrase in a document or field.",
    listed: { text: "", element: "", nth: "" },
  },
  check(args) {
    if (args.text.trim() === "") {
      throw usageError("The phrase to select is empty", "Give its words. For all the text, press ctrl+a.");
    }
    checkWanted(args.text);
    checkTarget(args.element, args);
  },
  async run(args, context): Promise<Result> {
    const [window, holders] = await holdersOf(args, context);
    let refusal: DeskError | undefined;
    const done = args.ocr ? undefined : await selectInTree(holders, args.text, args.nth).catch((error: unknown) => {
      if (!isDeskError(error, "no_effect") || error.details.selected !== "") throw error;
      refusal = error;
    });
    if (done) {
      return {
        selected: done.selected,
        element: await done.handle.summary(),
        window: windowSummary(window),
        outcome: "confirmed",
      };
    }
    const within = args.element === undefined ? undefined : holders[0].element.box ?? undefined;
    const { selectInPixels } = await import("./shared/selecting/in_pixels.ts");
    const selected = await selectInPixels({ window, within }, args, context).catch((error: unknown) => {
      throw refusal && isDeskError(error, "not_found", "unavailable") ? refusal : error;
    });
    return { selected, window: windowSummary(window), outcome: outcomeOf(selected !== null) };
  },
  text: ({ selected, window }, { text }) =>
    selected === null
      ? `Dragged over ${quote(text)}${inWindow(window)} (not read back)`
      : `Selected ${quote(selected)}${inWindow(window)}`,
});
