// Qt gives an item view's cells as its only children. Its viewport with the widgets that stand in cells, its headers and
// its scroll bars have objects too, which name the view as their parent. They are found by their numbers.
import { centre, contains } from "../geometry.ts";
import type { Application } from "./application.ts";
import type { Frame } from "./frames.ts";
import { numbered, numberOf } from "./objects.ts";
import { roleOf } from "./roles.ts";

/** An object gets its number when it is first named or shown, so a view's parts are near it, or near what holds it. */
const REACHES = [16, 64, 256, 1024];
/** A header's widgets may be named before the viewport is shown. The headers and the bars are shown after it. */
const [BEFORE_VIEWPORT, AFTER_VIEWPORT] = [128, 32];
const MOST_VIEWS = 500;

export interface ViewParts {
  /** The part in which the cells are seen. */
  viewport?: string;
  /** The headers, and the box around each scroll bar. */
  edges: string[];
  /** What stands in those. A header has its widgets as children no more than the view does. */
  inEdges: string[];
}

interface Found {
  /** By an object's number. A window's views share them for one look: a number that is free now may be taken later. */
  parents: WeakMap<Frame, Map<number, Promise<string | undefined>>>;
  views: Map<string, Promise<ViewParts>>;
}

const NONE: ViewParts = { edges: [], inEdges: [] };
const foundIn = new WeakMap<Application, Found>();

async function search(frame: Frame, view: string, found: Found): Promise<ViewParts> {
  const { remote, coordinates } = frame;
  const parents = found.parents.get(frame) ?? new Map<number, Promise<string | undefined>>();
  found.parents.set(frame, parents);
  const near = new Map<string, string | undefined>();
  const takeIn = (first: number, last: number): Promise<unknown> =>
    Promise.all(Array.from({ length: last - first + 1 }, async (_, at) => {
      const number = first + at;
      if (number < remote.app.toolkit.firstObjectNumber!) return;
      if (!parents.has(number)) parents.set(number, remote.parent(numbered(number)));
      near.set(numbered(number), await parents.get(number));
    }));
  const childrenOf = (holders: string[]): string[] =>
    [...near].flatMap(([path, parent]) => parent && holders.includes(parent) ? [path] : []);
  const boxes = async (): Promise<string[]> => {
    const children = childrenOf([view]);
    const roles = await Promise.all(children.map((path) => remote.role(path)));
    return children.filter((_, at) => roles[at] !== undefined && roleOf(roles[at]) === "(box)");
  };
  const [box, holder = ""] = await Promise.all([remote.extents(view, coordinates), remote.parent(view)]);
  if (!box) return NONE;
  const anchors = [view, holder].map(numberOf).filter(Number.isInteger);
  for (const reach of REACHES) {
    await Promise.all(anchors.map((anchor) => takeIn(anchor - reach, anchor + reach)));
    const parts = await boxes();
    const places = await Promise.all(parts.map((path) => remote.extents(path, coordinates)));
    const viewport = parts.find((_, at) => places[at] && contains(places[at], centre(box)));
    if (!viewport) continue;
    await takeIn(numberOf(viewport) - BEFORE_VIEWPORT, numberOf(viewport) + AFTER_VIEWPORT);
    const edges = (await boxes()).filter((path) => path !== viewport);
    return { viewport, edges, inEdges: childrenOf(edges) };
  }
  return NONE;
}

/** None where the toolkit lists them as children, or has given them no objects. */
export async function partsOfView(frame: Frame, view: string): Promise<ViewParts> {
  const { app } = frame.remote;
  if (!app.toolkit.omitsPartsOfViews) return NONE;
  let found = foundIn.get(app);
  if (!found || found.views.size > MOST_VIEWS) foundIn.set(app, found = { parents: new WeakMap(), views: new Map() });
  if (!found.views.has(view)) found.views.set(view, search(frame, view, found));
  try {
    return await found.views.get(view)!;
  } catch (error) {
    // A search that was cut short must not answer the next one.
    foundIn.delete(app);
    throw error;
  }
}
