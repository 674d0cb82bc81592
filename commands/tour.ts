import { toDeskError, usageError } from "../backends/errors.ts";
import { oneLine, plural, quote } from "../backends/text.ts";
import type { Box } from "../backends/types.ts";
import { contactSheet, type Tile } from "../backends/vision/contact_sheet.ts";
import { boundsOf, withFewerColours } from "../backends/vision/pixels.ts";
import { encodePng } from "../backends/vision/png.ts";
import { at } from "./flow/nodes.ts";
import { Runner } from "./flow/runner.ts";
import { readFile } from "./flow/saved.ts";
import type { State } from "./flow/tour_file.ts";
import * as arg from "./kit/args.ts";
import { type Context, defineCommand } from "./kit/define.ts";
import { waitOptions } from "./shared/options.ts";
import { savePicture } from "./shared/pictures/files.ts";
import { captureScene } from "./shared/pictures/scenes.ts";
import { watchScreen } from "./shared/changes/screen_change.ts";
import { findWindow } from "./shared/windows/find.ts";

const SAVED_SIZE = { width: 2600, height: 2000 };
/** Within what clients take without shrinking it. */
const INLINE_SIZE = { width: 1344, height: 896 };
const INLINE_BYTES = 740_000;
/** GTK shows a button as pressed for 250 ms before it acts. */
const AT_REST = { firstMs: 300, settleMs: 200, limitMs: 2000 };

interface Sheet {
  path: string | null;
  width: number;
  height: number;
  states: { label: string; box: Box }[];
}

// JSON is YAML. A flag gives a list of one text, and models send null for what they mean to leave out.
const statesArg = arg.objects("states", (given) => {
  const [only, ...others] = [given].flat();
  if (typeof only === "string" && others.length === 0) return only;
  return Array.isArray(given) ? JSON.stringify(given, (_, value: unknown) => value ?? undefined, 1) : undefined;
});

async function photograph({ label, window: selector, steps }: State, context: Context): Promise<Tile> {
  const desk = await context.desk();
  if (steps.length > 0) {
    const focused = await desk.focused();
    if (focused) await desk.caughtUp(focused, AT_REST.limitMs);
    using watch = await watchScreen(desk, boundsOf(await desk.size()));
    await watch.wait(AT_REST, context.signal);
  }
  const window = selector === undefined ? undefined : await findWindow(selector, context);
  return { label, pixels: (await captureScene(desk, { window })).pixels };
}

async function deliver(tiles: Tile[], out: string | undefined, context: Context): Promise<Sheet> {
  const { caller, conversation } = context;
  const isInline = caller.via === "mcp";
  const { width, height } = isInline ? INLINE_SIZE : SAVED_SIZE;
  for (let share = Math.min(1, conversation.maxEdge / width), isCoarse = false;; isCoarse = true) {
    const { pixels, boxes } = contactSheet(tiles, { width: width * share, height: height * share });
    const png = await encodePng(isCoarse ? withFewerColours(pixels) : pixels);
    if (isInline && png.length > INLINE_BYTES) {
      share *= isCoarse ? 0.8 : 1;
      continue;
    }
    if (isInline) {
      context.attach({ png, caption: "Points cannot be taken from this contact sheet." });
      conversation.scaledShots.push(null);
    } else if (out === "-") await context.write(png);
    const path = isInline || out === "-" ? null : savePicture({ id: `tour-${Date.now()}`, png }, out);
    const states = tiles.map(({ label }, index) => ({ label, box: boxes[index] }));
    return { path, width: pixels.width, height: pixels.height, states };
  }
}

export default defineCommand({
  name: "tour",
  summary: "Visit several states of an app, and show them all on one labelled contact sheet",
  details: "The file is YAML or JSON: a list of up to 16 states, each with a `label`, the `steps` that lead to it, " +
    "written as in a flow, and perhaps the one `window` to show. All are checked before the first step is run.",
  args: {
    file: arg.optional(arg.path("The states, or - for stdin")),
    states: arg.optional(statesArg),
    out: arg.optional(arg.path("Where to save the sheet, or - for stdout; by default in the cache folder")),
    ...waitOptions,
  },
  positional: ["file"],
  examples: [["tabs.yaml", "--out", "tabs.png"]],
  touches: { desktop: true },
  runsSteps: true,
  tool: {
    name: "tour",
    standard: false,
    description: "Visit up to 16 states and see them all in one labelled picture.",
    listed: { states: '[{"label":"Fonts","steps":[{"tool":"click_element","ref":"tab:Fonts"}],"window":"Settings"}]' },
    required: ["states"],
    cliOnly: ["file", "out"],
  },
  check({ file, states }) {
    if ((file === undefined) !== (states === undefined)) return;
    throw usageError("tour takes either a file or states", "Give one of the two.");
  },
  async run({ file = "-", states: given, out }, context) {
    const source = given === undefined ? await readFile(file, context) : { file: "states", text: given };
    const { states, timeoutMs } = await (await import("./flow/tour_file.ts")).readTour(source, context);
    // Only the sheet is sent, and no picture that a step takes.
    const runner = new Runner({ ...context, attach: () => {} }, timeoutMs);
    const tiles: Tile[] = [];
    for (const state of states) {
      try {
        await runner.runAll(state.steps, `${quote(state.label, 40)} `);
        tiles.push(await at(state, () => photograph(state, context)));
      } catch (thrown) {
        const canSave = tiles.length > 0 && context.caller.via === "cli" && out !== "-";
        const path = canSave ? (await deliver(tiles, out, context)).path : null;
        const before = `${plural(tiles.length, "state")} came before ${quote(state.label)}`;
        const report = path === null ? `${before}.` : `${before}, saved to ${oneLine(path)}`;
        throw toDeskError(thrown).with({ details: { done: tiles.length, path }, report });
      }
    }
    return await deliver(tiles, out, context);
  },
  text: ({ path, width, height, states }) =>
    [
      `${plural(states.length, "state")} on a sheet of ${width}x${height}${
        path === null ? "" : `, saved to ${oneLine(path)}`
      }`,
      ...states.map(({ label }, index) => `${index + 1}. ${oneLine(label)}`),
    ].join("\n"),
});
