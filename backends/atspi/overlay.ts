// A page can lay something over an element that its tree does not list, such as the backdrop of a dialog.
import { type Box, contains, isInside, pad, type Point } from "../geometry.ts";
import { until } from "../os/wait.ts";
import type { Frame } from "./frames.ts";
import { inspect } from "./inspect.ts";
import { type Objects, ROOT } from "./objects.ts";
import { hearFromPage } from "./page_lag.ts";
import { fromScreen, toScreen } from "./placement.ts";
import { roleOf } from "./roles.ts";

/** A browser's first answer may be a guess, or empty. */
const LATE_ANSWER_MS = 400;
/** The page has answered once the browser rests. One that plays a video never does, and has had its turn by then. */
const RESTLESS_MS = 1000;
/** What a page draws in place of a control, such as a styled check box, is about as large as the control. */
const DECORATION_SLACK = 24;
const DEEPEST = 200;

/** The object and those around it, innermost first. */
async function lineage(remote: Objects, path: string): Promise<string[]> {
  const paths = [path];
  for (let at = await remote.parent(path); at && at !== ROOT && paths.length < DEEPEST; at = await remote.parent(at)) {
    paths.push(at);
  }
  return paths;
}

function isDecoration(over: Box, box: Box): boolean {
  return isInside(over, pad(box, DECORATION_SLACK));
}

/** Asks the browser what a click at that point of an element would hit. Null outside a web page, and where it names nothing there. */
export async function isOverlaid(
  frame: Frame,
  pid: number | null,
  id: string,
  point: Point,
  isCaughtUp = false,
): Promise<boolean | null> {
  const { remote, coordinates, placement } = frame;
  if (!remote.app.toolkit.isBrowser) return null;
  const { node, ancestors = [] } = await inspect(frame, id, { alone: true }) ?? {};
  const page = ancestors.find(({ isWebDocument }) => isWebDocument);
  // The choices of a drop-down are in a window of their own.
  if (!node?.box || !page || node.floating) return null;
  const { path, box } = node;
  const hitTest = (): Promise<string | undefined> =>
    remote.objectAt(page.path, fromScreen(point, placement), coordinates);
  const isHidden = async (): Promise<boolean | null> => {
    const hit = await hitTest();
    if (hit === path) return false;
    if (!hit || ancestors.some((ancestor) => ancestor.path === hit)) return null;
    const [around, extents] = await Promise.all([lineage(remote, hit), remote.extents(hit, coordinates)]);
    if (around.includes(path)) return false;
    const shared = around.findIndex((each) => ancestors.some((ancestor) => ancestor.path === each));
    const all = await Promise.all(
      around.slice(0, Math.max(2, shared)).map(async (each) => roleOf(await remote.role(each) ?? 0)),
    );
    // Nothing in a dialog is meant to get the click of what lies behind that.
    if (all.slice(0, Math.max(0, shared)).includes("dialog")) return true;
    if (!extents) return null;
    const [over, roles] = [toScreen(extents, placement), all.slice(0, 2)];
    // A hit test is up to date, where boxes may be half a second old: another button has come in its place.
    if (node.role === "button" && roles.includes("button") && !contains(over, point)) return true;
    // A link that is stretched over its card has its box elsewhere, and is meant to get the click.
    if (!contains(over, point) || isDecoration(over, box)) return null;
    // A label passes its click on to its field.
    return !roles.includes("label");
  };
  if (isCaughtUp) return await isHidden();
  await hearFromPage(remote, pid, hitTest, RESTLESS_MS);
  const options = { limitMs: LATE_ANSWER_MS, signal: remote.signal };
  let verdict: boolean | null = null;
  await until(async () => (verdict = await isHidden()) !== true || undefined, options);
  return verdict;
}
