import { DeskError, usageError } from "../backends/errors.ts";
import { centre } from "../backends/geometry.ts";
import * as arg from "./kit/args.ts";
import { type Context, defineCommand } from "./kit/define.ts";
import { actOn } from "./shared/elements/act_on.ts";
import { describeElement, type ElementSummary } from "./shared/elements/describe.ts";
import type { DrawnRowQuest } from "./shared/elements/look.ts";
import { buttonArg, holdArg, inWindow, modifiersOf, receiverOf } from "./shared/input/options.ts";
import { checkTarget, elementArg, type Target, targetOf, whichOptions } from "./shared/elements/target.ts";
import { sinceThen } from "./shared/input/element_change.ts";
import { type How, isPlain } from "./shared/input/watched_click.ts";
import { inputOptions, waitOptions } from "./shared/options.ts";
import { unfold, unfolds } from "./shared/elements/unfold.ts";
import { clickOn, describeRoute, press, type Pressed, runAction } from "./shared/elements/press.ts";
import { isRef } from "./shared/elements/ref_form.ts";
import { referentOf } from "./shared/elements/refs.ts";
import { type WindowSummary, windowSummary } from "./shared/windows/find.ts";

type Result = Pressed & { element: ElementSummary; window: WindowSummary | null };

/** For a ref to something seen in pixels, and icon:NAME. Undefined for any other target. */
async function clickInPixels(
  target: Target,
  how: How & { action?: string },
  context: Context,
): Promise<Result | undefined> {
  const icon = target.element.match(/^icon:(.+)$/is)?.[1];
  const referent = isRef(target.element) ? referentOf(await context.desk(), target.element) : undefined;
  const sighting = referent && !("id" in referent) ? referent : undefined;
  if (icon === undefined && !sighting) return undefined;
  if (how.action !== undefined) throw usageError("What is seen in pixels has no actions", "Leave the action out.");
  if ((target.within ?? target.is) !== undefined) {
    throw usageError("What is seen in pixels is in no group and has no state", "Leave out --within and --is.");
  }
  const { clickIcon, clickSighting } = await import("./shared/pictures/targets.ts");
  const { ref, text, box, ...clicked } =
    await (sighting ? clickSighting(target, sighting, how, context) : clickIcon(target, icon!, how, context));
  const element = { ref, role: "pixels", name: text, value: null, states: [], box };
  return { element, route: "click", clicked: centre(box), window: receiverOf(clicked) };
}

export default defineCommand({
  name: "click-element",
  summary: "Press or click an element, by its ref or its name",
  details: "A button, check box, radio button, link, tab or menu item is pressed even when it is covered, and the " +
    "result says by which route. Anything else gets a real click. An element out of view is scrolled to. T may also " +
    "be a ref from `ccdesk read` or `ccdesk find`, or icon:NAME.",
  args: {
    ref: elementArg,
    button: buttonArg,
    count: arg.withDefault(arg.integer("2 for a double click", { min: 1, max: 10 }), 1),
    hold: holdArg,
    action: arg.optional(arg.text("Run this action of the element's own, or expand or collapse a row", "NAME")),
    ...whichOptions,
    ...inputOptions,
    ...waitOptions,
  },
  positional: ["ref"],
  examples: [["e12"], ["button:Save", "--window", "Editor"], ["report.pdf", "--count", "2"], [
    "Edit",
    "--within",
    "Shipping",
  ], ["b.txt", "--hold", "ctrl"]],
  touches: { input: true },
  tool: {
    name: "click_element",
    standard: true,
    description: "Press or click an element. Waits for a name.",
    listed: {
      ref: "e12, a name, or role:name",
      window: "",
      nth: "",
      within: "Its group, or a cell of its row",
      button: "",
      count: "",
      hold: "",
    },
    asText: ["hold"],
  },
  check(args) {
    checkTarget(args.ref, args);
    if (isPlain({ ...args, hold: modifiersOf(args.hold) }) || args.action === undefined) return;
    throw new DeskError("usage", "An action is not a click, so it takes no button and no count", {
      hint: "Leave out one or the other.",
    });
  },
  // Over MCP its time goes about evenly to finding the element, the look before, the guards' own look, the click with
  // its check, and the look after. Each is many pipelined D-Bus and X requests.
  async run(args, context): Promise<Result> {
    const { button, count, action } = args;
    const [target, how] = [targetOf(args.ref, args), { button, count, hold: modifiersOf(args.hold) }];
    const seekDrawn = async (quest: DrawnRowQuest): Promise<string | undefined> =>
      await (await import("./shared/elements/drawn_rows.ts")).seekDrawnRow(quest, context);
    const resultOrRow = await clickInPixels(target, { ...how, action }, context) ??
      await actOn(target, context, action === undefined ? { seekDrawn } : {}, async (handle): Promise<Result> => {
        // Before the press: nothing may fail once it has gone out, and it may rename the element.
        const found = await handle.summary();
        const pressed = action !== undefined
          ? await (unfolds(handle, action) ? unfold(handle, action) : runAction(handle, action))
          : await (isPlain(how) ? press(handle) : clickOn(handle, how));
        const { states, box } = handle.element;
        return { element: { ...found, states, box }, ...pressed, window: windowSummary(handle.window) };
      });
    return typeof resultOrRow === "string"
      ? (await clickInPixels({ element: resultOrRow }, how, context))!
      : resultOrRow;
  },
  text: (result) => {
    const { element, window, since } = result;
    return `Pressed ${element.ref} ${describeElement(element)} ${describeRoute(result)}${inWindow(window)}${
      sinceThen(since)
    }`;
  },
});
