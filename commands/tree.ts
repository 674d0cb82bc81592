import { DeskError, isDeskError } from "../backends/errors.ts";
import { formatBox } from "../backends/geometry.ts";
import { fold, plural, quote } from "../backends/text.ts";
import type { Element, Tree, TreeOptions, WindowInfo } from "../backends/types.ts";
import type { Desk } from "../safety/types.ts";
import * as arg from "./kit/args.ts";
import { type Context, defineCommand } from "./kit/define.ts";
import { foldBars } from "./shared/elements/folded_tree.ts";
import { elementLine, type ElementSummary, elementSummary, MORE_ROWS } from "./shared/elements/describe.ts";
import { locate } from "./shared/elements/locate.ts";
import { checkTarget, elementArg, targetOf, whichOptions } from "./shared/elements/target.ts";
import { waitOptions, windowArg } from "./shared/options.ts";
import { lookUntil, Obstacle } from "./shared/look_until.ts";
import { linesThatFit } from "./shared/output/reply_size.ts";
import { withRefs } from "./shared/elements/refs.ts";
import { unpublishedParts } from "./shared/text/unpublished.ts";
import { describeWindow, targetWindow, windowSummary, withRefAsElement } from "./shared/windows/find.ts";

/** An app shows its window a little before it publishes the tree, and a page takes longer still. */
const [WINDOW_WAIT_MS, PAGE_WAIT_MS, START_WAIT_MS] = [600, 4000, 8000];
const FALLBACK_TOKENS = 1500;

async function readTree(window: WindowInfo, options: TreeOptions, context: Context): Promise<Tree> {
  const elements = await (await context.desk()).elements(window);
  const started = performance.now();
  return await lookUntil(context, context.waitMs(START_WAIT_MS), () => Promise.resolve(window), async () => {
    const tree = await elements.tree(options, context.signal);
    const waitedMs = performance.now() - started;
    // Some pages never finish loading, so a longer timeout is spent only on one of which nothing is there yet.
    const isWorthWaiting = tree.absent
      ? options.page && waitedMs < context.waitMs(PAGE_WAIT_MS) || tree.absent.starting ||
        waitedMs < context.waitMs(WINDOW_WAIT_MS)
      : tree.loading && window.kind === "normal" &&
        (waitedMs < PAGE_WAIT_MS || options.page && tree.elements.length < 2 && waitedMs < context.waitMs(0));
    return isWorthWaiting ? new Obstacle({ settleFor: tree }) : tree;
  });
}

function matching(elements: Element[], query: string): Element[] {
  const wanted = fold(query);
  return elements.filter(({ role, name, value }) =>
    role === wanted || fold(`${name}\n${value ?? ""}`).includes(wanted)
  );
}

/** The ref of the element that each is in, whether that is shown here or not. Null at the top. */
async function parentRefs(
  desk: Desk,
  window: WindowInfo,
  shown: Element[],
  all: Element[],
): Promise<(string | null)[]> {
  const around: Element[] = [];
  const parents = new Map(all.map((each) => (around[each.depth] = each, [each.id, around[each.depth - 1]])));
  const wanted = [...new Set(shown.flatMap(({ id }) => parents.get(id) ?? []))];
  const refs = new Map((await withRefs(desk, window, wanted)).map(({ id, ref }) => [id, ref]));
  return shown.map(({ id }) => refs.get(parents.get(id)?.id ?? "") ?? null);
}

function lineOf(element: ElementSummary & { holds?: string }): string {
  return element.holds ? `${elementLine({ ...element, box: null })}: ${element.holds}` : elementLine(element);
}

async function attachPicture(window: WindowInfo, context: Context): Promise<void> {
  const { takePicture } = await import("./shared/pictures/shots.ts");
  try {
    context.attach(await takePicture(context, { window, maxTokens: FALLBACK_TOKENS }));
  } catch (error) {
    if (!isDeskError(error, "unavailable")) throw error;
    context.note(`No picture: ${error.message}.`);
  }
}

export default defineCommand({
  name: "tree",
  summary: "List a window's elements, with refs, values, states and boxes",
  details: "Lists what is shown, in reading order, and says what was left out. Where a window has no tree it says " +
    "why, and `absent` is set.",
  args: {
    window: windowArg,
    element: arg.optional(elementArg),
    ...whichOptions,
    query: arg.optional(arg.text("Only elements with this role, or this in their name or value, in view or not")),
    page: arg.flag("Only the web document"),
    all: arg.flag("Also what is scrolled out of view"),
    max_nodes: arg.withDefault(arg.integer("The most elements to list", { min: 1, max: 10_000 }), 300),
    skip: arg.withDefault(
      arg.integer("Leave out this many first, to go on after a cut", { min: 0, max: 1_000_000 }),
      0,
    ),
    shot_fallback: arg.flag("Over MCP, attach a picture of a window that has no tree", true),
    ...waitOptions,
  },
  positional: ["window"],
  examples: [[], ["Signup"], ["Firefox", "--page", "--query", "price"], ["--element", "table:Orders"]],
  touches: { looks: true },
  tool: {
    name: "ui_tree",
    standard: true,
    description: "List a window's elements with refs. Far cheaper than a screenshot.",
    listed: {
      window: "Title, class or id",
      query: "Filter; also searches out of view",
      page: "Web page only",
      max_nodes: "",
    },
  },
  check(args) {
    checkTarget(args.element, args);
    if (args.query?.trim() !== "") return;
    throw new DeskError("usage", "The query is empty", { hint: "Leave it out to list everything." });
  },
  async run(given, context) {
    const args = await withRefAsElement(given, context);
    const { element, query, page, skip } = args;
    const root = element === undefined ? undefined : await locate(targetOf(element, args), context);
    const window = root?.window ?? await targetWindow(args.window, context);
    const offscreen = args.all || query !== undefined || root?.element.states.includes("offscreen");
    const tree = await readTree(
      window,
      { root: root?.element.id, page, offscreen, details: context.options.json },
      context,
    );
    if (tree.absent && context.caller.via === "mcp" && args.shot_fallback && query === undefined) {
      await attachPicture(window, context);
    }
    const listed = tree.elements.filter(({ caption, id }) => !caption || id === root?.element.id);
    const isOverview = context.caller.kind === "agent" && !context.options.json && !root && !offscreen && !page;
    const folded = isOverview ? foldBars(listed) : undefined;
    const wanted = (query === undefined ? folded?.elements ?? listed : matching(listed, query)).slice(skip);
    const first = await withRefs(await context.desk(), window, wanted.slice(0, args.max_nodes));
    const elements = first.slice(0, linesThatFit(first.map(elementLine), context));
    const parents = context.options.json ? await parentRefs(await context.desk(), window, elements, listed) : [];
    const omitted = [...tree.omitted];
    if (folded?.menus.length) omitted.push(`Menus: ${folded.menus.map((name) => quote(name)).join(" ")}`);
    if (folded) omitted.push("Bars are folded. Press their buttons by name; --element lists one.");
    if (tree.hasOffscreen) {
      omitted.push(
        offscreen
          ? "Too much is out of view to search it all; scroll nearer, or use `ccdesk read --scroll`."
          : "More is scrolled out of view: --all lists it, --query searches it, and naming an element scrolls to it.",
      );
    }
    const unpublished = await unpublishedParts({ ...tree, window, tree: tree.elements }, context);
    if (unpublished.length > 0) {
      const where = unpublished.map(formatBox).join(" and ");
      omitted.push(
        `The app publishes nothing of what it shows at ${where}: \`ccdesk read\` and \`ccdesk click-text\` see it by OCR.`,
      );
    }
    if (tree.omitted.length === 0 && tree.partial?.length) omitted.push(MORE_ROWS);
    if (tree.loading && window.kind === "normal") omitted.push("The page is still loading.");
    if (wanted.length > elements.length) {
      const more = plural(wanted.length - elements.length, "more element");
      omitted.push(`${more} left out: --skip ${skip + elements.length} goes on; --query, --element and --page narrow.`);
    }
    return {
      window: windowSummary(window),
      elements: elements.map((each, at) => ({
        ...elementSummary(each),
        depth: each.depth,
        parent: parents[at],
        holds: folded?.contents.get(each.id),
        ...each.details,
      })),
      truncated: wanted.length > elements.length || tree.omitted.length > 0 || !!tree.partial?.length,
      omitted,
      unpublished,
      absent: tree.absent,
    };
  },
  text({ window, elements, omitted, absent }, { query }) {
    if (absent) return `${describeWindow(window)} has no tree: ${absent.reason}.\n${absent.fix}`;
    const none = elements.length === 0 && query !== undefined ? [`Nothing matches ${quote(query)}.`] : [];
    return [describeWindow(window), ...elements.map(lineOf), ...none, ...omitted].join("\n");
  },
});
