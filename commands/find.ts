import { DeskError, usageError } from "../backends/errors.ts";
import { centre, formatBox } from "../backends/geometry.ts";
import { quote } from "../backends/text.ts";
import type { Box, WindowInfo } from "../backends/types.ts";
import { digestOf, type Match } from "../backends/vision/pixels.ts";
import * as arg from "./kit/args.ts";
import { type ArgsOf, type Context, defineCommand } from "./kit/define.ts";
import { waitOptions, windowArg } from "./shared/options.ts";
import { lookAgainUntil, Obstacle } from "./shared/look_until.ts";
import { pixelOptions } from "./shared/pictures/options.ts";
import { pixelRefs } from "./shared/elements/refs.ts";
import { checkWanted, ocrOptions } from "./shared/text/options.ts";
import { hostOf, topmostAt } from "./shared/text/panes.ts";
import { matchLine, type MatchSummary, noMatch, placeName, summarise } from "./shared/text/report.ts";
import { type Query, searchText } from "./shared/text/search.ts";
import { findWindow } from "./shared/windows/find.ts";

const findArgs = {
  text: arg.optional(arg.text("Words to find")),
  ...pixelOptions,
  window: windowArg,
  limit: arg.withDefault(arg.integer("The most matches to list", { min: 1, max: 1000 }), 50),
  ...ocrOptions,
  ...waitOptions,
};

type Args = ArgsOf<typeof findArgs>;

interface Result {
  matches: (MatchSummary | { ref: string; box: Box; score: number })[];
  total: number;
}

async function findText(query: Query, limit: number, context: Context): Promise<Result> {
  const matches = await lookAgainUntil(context, async (attempt) => {
    const findings = await searchText(query, attempt, context);
    return findings.matches.length > 0 ? findings.matches : new Obstacle(noMatch("not_found", query, findings));
  });
  return { matches: await summarise(await context.desk(), matches.slice(0, limit)), total: matches.length };
}

async function findPixels(args: Args, window: WindowInfo | undefined, context: Context): Promise<Result> {
  const { findColour, findIcon, loadIcon } = await import("./shared/pictures/finders.ts");
  const { color = 0, threshold, tolerance } = args;
  const icon = args.icon === undefined ? undefined : await loadIcon(context, args.icon);
  const desk = await context.desk();
  const name = args.icon === undefined ? `#${color.toString(16).padStart(6, "0")}` : `icon:${args.icon}`;
  const found = await lookAgainUntil<Match[]>(context, async () => {
    const matches =
      await (icon ? findIcon(desk, icon, { window, threshold }) : findColour(desk, color, { window, tolerance }));
    const hint = icon ? "Try a lower --threshold, or save the icon again." : "Try a higher --tolerance.";
    const missing = new DeskError("not_found", `${quote(name)} was not found ${placeName(window)}`, { hint });
    return matches.length > 0 ? matches : new Obstacle(missing);
  });
  const listed = found.slice(0, args.limit);
  const stack = await desk.stack();
  const sightings = [];
  for (const { box } of listed) {
    const top = topmostAt(stack, centre(box));
    sightings.push({
      window: top ? hostOf(top, stack) : null,
      box,
      text: name,
      digest: digestOf(await desk.capture(box)),
    });
  }
  const refs = await pixelRefs(desk, sightings);
  return { matches: listed.map((match, index) => ({ ref: refs[index], ...match })), total: found.length };
}

export default defineCommand({
  name: "find",
  summary: "Find a text, an icon or a colour on the screen",
  details: "It waits for a match, and lists each with a ref that `click-element` takes. None is exit 6.",
  args: findArgs,
  positional: ["text"],
  examples: [["--text", "Save"], ["--icon", "trash", "--window", "Files"], ["--color", "#ff8800", "--timeout", "0"]],
  touches: { looks: true },
  tool: {
    name: "find",
    standard: false,
    listed: { text: "", icon: "A saved icon", color: "#rrggbb", window: "" },
  },
  check({ text, icon, color }) {
    if ([text, icon, color].filter((given) => given !== undefined).length !== 1) {
      throw usageError("find looks for one thing at a time", "Give one of --text, --icon and --color.");
    }
    if (text !== undefined) checkWanted(text);
  },
  async run(args, context): Promise<Result> {
    const { text, ocr, lang, limit } = args;
    const window = args.window === undefined ? undefined : await findWindow(args.window, context);
    if (text === undefined) return await findPixels(args, window, context);
    return await findText({ text, window, ocr, lang, goal: "all" }, limit, context);
  },
  text: ({ matches, total }) =>
    [
      ...matches.map((match) =>
        "text" in match ? matchLine(match) : `${match.ref} ${formatBox(match.box)} score ${match.score}`
      ),
      ...total > matches.length ? [`${total - matches.length} more; a higher --limit lists them`] : [],
    ].join("\n"),
});
