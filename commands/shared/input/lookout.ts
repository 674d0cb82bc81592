// The looks at a click's target, and how each differs from the one that was taken as the pointer came.
import { type DeskError, passOver, toDeskError } from "../../../backends/errors.ts";
import { centre, contains } from "../../../backends/geometry.ts";
import { focusedIn } from "../../../backends/subtree.ts";
import type { Element, Glance, News, NewsFeed, Point, Probe, WindowInfo } from "../../../backends/types.ts";
import { sameWindow } from "../../../backends/window_state.ts";
import type { Desk, TreeOf } from "../../../safety/types.ts";
import type { Context } from "../../kit/define.ts";
import { type Change, changeBetween, hasKeptItsPlace, isReordered } from "./element_change.ts";

export interface ClickTarget {
  point: Point;
  /** As it was when the point was worked out. */
  window: WindowInfo | undefined;
  /** The name or text that it was found by, and what to call it in a sentence. */
  label: string;
  described: string;
  /** Where it is one of the tree's. */
  element?: Element;
  /** What its window held. */
  tree?: Element[];
  /** It is pressed for what it opens. */
  isOpener?: boolean;
  /** Throws unless it is still at the point, with nothing in the way. `window` is as it is now. */
  confirm(treeOf: TreeOf, window: WindowInfo | undefined): Promise<void>;
  /** For one that is no element: the same check, straight before the press. */
  lastLook?(): Promise<void>;
  /** For the same, once its app has drawn the press: whether it is still to be recognised. */
  isRecognised?(): Promise<boolean>;
}

/** Null once the element has gone, and undefined where it cannot be glanced at. */
export type Seen = Glance | null | undefined;
/** Null where there is no window, and undefined where the desktop does not tell. */
export type Hit = WindowInfo | null | undefined;

const NO_NEWS: News = { hasShown: false, hasFlashed: false, mayBeCovered: false, wasDisabled: false, names: [] };

export class Lookout implements Disposable {
  probe: Probe | null = null;
  first: Glance | null = null;
  firstHit: Hit;
  /** What `obstacle` last read. */
  lastTree: Element[] = [];
  /** Those that the element has been heard to be given. */
  names: News["names"] = [];
  #feed?: NewsFeed;

  constructor(readonly target: ClickTarget, readonly desk: Desk, readonly context: Context) {}

  [Symbol.dispose](): void {
    this.#feed?.[Symbol.dispose]();
  }

  async begin(): Promise<void> {
    [this.firstHit, this.first] = await Promise.all([this.windowAtPoint(), this.#firstGlance()]);
  }

  async #firstGlance(): Promise<Glance | null> {
    const { window, element } = this.target;
    if (!window || !element) return null;
    this.probe = await (await this.desk.elements(window)).probe(element, this.context.signal);
    const listening = this.#feed || this.probe?.listen().then((feed) => this.#feed = feed);
    return (await Promise.all([this.probe?.glance(), listening]))[0] ?? null;
  }

  /** Since the last time that it was asked for. */
  async news(point?: Point): Promise<News> {
    const news = await this.#feed?.latest(point) ?? NO_NEWS;
    this.names.push(...news.names);
    return news;
  }

  async glance(): Promise<Seen> {
    return this.first ? await this.probe?.glance() : undefined;
  }

  windowAtPoint(): Promise<Hit> {
    return this.desk.windowAt(this.target.point).catch(passOver(this.context.signal, "unavailable"));
  }

  look(): Promise<[Hit, Seen, News]> {
    return Promise.all([this.windowAtPoint(), this.glance(), this.news(this.target.point)]);
  }

  async windowNow(): Promise<WindowInfo | undefined> {
    const { window } = this.target;
    return window && (await this.desk.stack()).find((each) => sameWindow(each, window));
  }

  windowChange(hit: Hit): "moved" | "covered" | undefined {
    const first = this.firstHit;
    if (!first || hit === undefined) return undefined;
    if (hit?.id !== first.id || hit.popup && !first.popup) return "covered";
    return hasKeptItsPlace(first.geometry, hit.geometry) ? undefined : "moved";
  }

  change(now: Seen): Change | "gone" | undefined {
    const { first, target: { element, point } } = this;
    if (!first || now === undefined) return undefined;
    if (isReordered(first, now)) return "moved";
    const change = changeBetween(first, now);
    if (change || !now) return change;
    if (!first.box || !now.box || !element?.box) return undefined;
    // It may give way a little under the press, or be scrolled further into view.
    const [from, to] = [centre(first.box), centre(now.box)];
    return contains(element.box, { x: point.x - to.x + from.x, y: point.y - to.y + from.y }) ? undefined : "moved";
  }

  /** A press gives the focus to its button, or leaves it where it was. */
  async hasFocusStrayed(glance: Seen): Promise<boolean> {
    const { window, element, tree = [] } = this.target;
    const focused = focusedIn(tree);
    // A page never says whether the press has reached its button.
    if (!window || !focused || element?.floating || this.probe?.lags || glance?.isFocused !== false) return false;
    const now = await (await this.desk.elements(window)).refresh(focused.id, this.context.signal);
    return !now?.states.includes("focused");
  }

  /** By a new look at the whole window. */
  obstacle(): Promise<DeskError | undefined> {
    const treeOf = async (window: WindowInfo): Promise<Element[]> =>
      this.lastTree = (await (await this.desk.elements(window)).tree({}, this.context.signal)).elements;
    return this.target.confirm(treeOf, this.target.window).then(() => undefined, toDeskError);
  }

  noteOpened(): void {
    if (this.target.isOpener) return;
    this.context.note("Something opened during the click. If that is not its doing, it may have taken the click.");
  }
}
