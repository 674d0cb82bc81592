// A click whose target is watched from the pointer's coming until the button is let go.
import { DeskError, isDeskError, passOver, toDeskError } from "../../../backends/errors.ts";
import { centre, contains } from "../../../backends/geometry.ts";
import { stretched } from "../../../backends/os/crowding.ts";
import { sleep, withDeadline } from "../../../backends/os/wait.ts";
import { focusedIn } from "../../../backends/subtree.ts";
import type {
  Button,
  Element,
  Glance,
  Interruptions,
  Modifier,
  Point,
  Probe,
  WindowInfo,
} from "../../../backends/types.ts";
import { isBrowser, sameWindow } from "../../../backends/window_state.ts";
import type { ClickWatch, Confirm, Desk, Outcome, TreeOf } from "../../../safety/types.ts";
import type { Context } from "../../kit/define.ts";
import { hasComeOver } from "../elements/opened.ts";
import { type Change, changeBetween, hasKeptItsPlace } from "./element_change.ts";
import { menuInTheWay, Missed } from "./missed.ts";
import { notingRestless } from "./restless.ts";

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
}

export interface How {
  button: Button;
  count: number;
  hold?: Modifier[];
}

export const PLAIN_CLICK: How = { button: "left", count: 1 };

export function isPlain({ button, count, hold = [] }: How): boolean {
  return button === "left" && count === 1 && hold.length === 0;
}

export interface Clicked extends Outcome {
  /** What has become of the element. The click may have done that, or the app an instant before it. */
  since?: Change;
  hasGone?: boolean;
  isSelected?: boolean;
}

/** A toolkit lays its widgets out anew, and draws them, with its next frame. */
export const FRAME_MS = 17;
/** Two presses that follow sooner make a double click. */
export const DOUBLE_CLICK_MS = 500;
const CATCH_UP_MS = 500;
/** A button that is held for longer begins to repeat, or shows its menu. */
const LONGEST_PRESS_MS = 250;
/** Nothing is lost when one of these is pressed and let go elsewhere. A row, a tab or a menu acts on the press. */
const ACTS_ON_RELEASE = /^((toggle |radio )?button|check box|link|menu item)$/;
/** How far above its menu a menu bar can reach. */
const MENU_BAR_PX = 40;
const OPENED = "Something opened during the click. If that is not its doing, it may have taken the click.";
const UNHELD = "The button did not show the press, so it may have missed the click.";

/** What an app has only just made is in its tree once it has been laid out. */
export async function nextFrame(desk: Desk, window: WindowInfo, signal: AbortSignal): Promise<void> {
  await sleep(stretched(FRAME_MS), signal);
  await desk.caughtUp(window, stretched(CATCH_UP_MS));
}

class Watch implements ClickWatch, Disposable {
  readonly #canBeCalledOff: boolean;
  readonly #opensNothingByRole: boolean;
  #probe: Probe | null = null;
  #first: Glance | null = null;
  #hit: WindowInfo | null | undefined;
  #interruptions: Interruptions | undefined;
  #lastTree: Element[] = [];
  #hoveredAt = 0;
  /** While it was pressed, the focus came to it or went elsewhere. */
  #hasMovedFocus = false;

  constructor(
    private readonly target: ClickTarget,
    private readonly desk: Desk,
    private readonly context: Context,
    private readonly how: How,
  ) {
    const { button } = how;
    this.#canBeCalledOff = button === "left" && ACTS_ON_RELEASE.test(target.element?.role ?? "");
    this.#opensNothingByRole = button === "left" && !target.element?.floating &&
      /^(button|link|tab|list item|tree item|cell)$/.test(target.element?.role ?? "");
  }

  [Symbol.dispose](): void {
    this.#interruptions?.[Symbol.dispose]();
  }

  async hovered(): Promise<void> {
    const { window, element } = this.target;
    this.#hoveredAt = performance.now();
    [this.#hit, this.#first] = await Promise.all([
      this.#windowAtPoint(),
      window && element ? this.#firstGlance(window, element) : null,
    ]);
  }

  readonly confirm: Confirm = async (treeOf) => {
    const { element, point, described } = this.target;
    const popup = this.#hit?.popup;
    const isMenuBar = element
      ? element.role === "menu"
      : popup && point.y < popup.frame.y && point.y >= popup.frame.y - MENU_BAR_PX;
    if (popup && !isMenuBar) throw Missed.by(menuInTheWay(described));
    // Pixels may lag a frame behind the layout. What can still be called off after its press waits then instead.
    if (!this.#canBeCalledOff) await this.#framesPass(element ? 1 : 2);
    // A starved app may have laid that frame out, and still be drawing it.
    if (!element && this.target.window) await this.desk.caughtUp(this.target.window, stretched(CATCH_UP_MS));
    // The first glance counts only if it shows what the tree does, and that may have changed back since.
    const window = await this.unmovedWindow();
    const [glance] = await Promise.all([this.#glance(), this.target.confirm(treeOf, window)]);
    // One that was disabled at both glances, and not in between, would never be seen to become so.
    if (this.#change(glance) || this.#canBeCalledOff && glance?.isEnabled === false) throw this.#missed();
    this.#first = glance ?? this.#first;
  };

  async unmovedWindow(): Promise<WindowInfo | undefined> {
    const { window, described } = this.target;
    const now = await this.#windowNow();
    if (window && now && !hasKeptItsPlace(window.geometry, now.geometry)) {
      throw new Missed(`The window of ${described} kept moving`);
    }
    return now ?? window;
  }

  async beforePress(): Promise<void> {
    const { window } = this.target;
    // A window manager takes the keyboard while one of its own modifiers is down.
    if (window && this.#opensNothingByRole && isPlain(this.how)) {
      this.#interruptions = await this.desk.watchInterruptions(window);
    }
    await this.target.lastLook?.();
    const [hit, glance] = await Promise.all([this.#windowAtPoint(), this.#glance()]);
    if (this.#windowChange(hit) || this.#change(glance) || await this.#hasOtherName(glance)) throw this.#missed();
  }

  /** Glances are compared with each other, and all may have fallen while it was renamed. Their words need not be its name. */
  async #hasOtherName(glance: Glance | null | undefined): Promise<boolean> {
    const { window, element } = this.target;
    if (!window || !element || !this.#canBeCalledOff || !glance?.wording.trim()) return false;
    if (glance.wording.includes(element.name)) return false;
    const now = await (await this.desk.elements(window)).refresh(element.id, this.context.signal);
    return !!now && now.name !== element.name;
  }

  #missed(): Missed {
    return new Missed(`${this.target.described} moved or changed before it could be clicked`);
  }

  async afterwards(): Promise<Omit<Clicked, keyof Outcome>> {
    const { window } = this.target;
    // Input and questions reach an app by different sockets, so a question could overtake it.
    if (!window || !this.target.element || !await this.desk.caughtUp(window, stretched(CATCH_UP_MS))) return {};
    const { signal } = this.context;
    await this.#probe?.catchUp().catch(passOver(signal));
    const [glance, now, hit] = await Promise.all([
      this.#glance().catch(passOver(signal)),
      this.#windowNow(),
      this.#windowAtPoint(),
    ]);
    // A popover inside the window shows only by taking the focus.
    const hasLostFocus = this.#opensNothingByRole && glance?.isFocused === false &&
      (this.#hasMovedFocus ||
        now?.active && !this.#probe?.lags && await this.#hasFocusStrayed(glance).catch(passOver(signal)));
    const hasOpened = this.#opensNothingByRole && glance &&
      (hit?.popup || hit?.kind === "popup" || this.#interruptions?.hasHappened() ||
        hasLostFocus && await this.#showsPopover(window).catch(passOver(signal)));
    if (hasOpened || await this.#hasPageCoveredIt(glance).catch(passOver(signal))) this.#noteOpened();
    const hasWindowMoved = now && (now.geometry.x !== window.geometry.x || now.geometry.y !== window.geometry.y);
    const since = this.#change(glance) ?? (hasWindowMoved ? "moved" : undefined);
    // A menu's item is selected by the pointer alone.
    const isSelected = this.target.element.role === "menu item" ? undefined : glance?.isSelected;
    return since === "gone" ? { hasGone: true } : { since, isSelected };
  }

  async #showsPopover(window: WindowInfo): Promise<boolean> {
    await nextFrame(this.desk, window, this.context.signal);
    return (await this.#obstacle())?.details.menu === true;
  }

  /** A page's popups are no windows, and it never says whether the click reached its element. */
  async #hasPageCoveredIt(glance: Glance | null | undefined): Promise<boolean> {
    const { window, element, tree, point } = this.target;
    if (!window || !element || !tree || !isBrowser(window) || glance?.isSelected) return false;
    if (!this.#canBeCalledOff && !this.#opensNothingByRole) return false;
    const [elements, { signal }] = [await this.desk.elements(window), this.context];
    return await elements.isOverlaid(element.id, point, signal, { isCaughtUp: true }) ||
      hasComeOver(element, point, tree, (await elements.tree({}, signal)).elements);
  }

  #noteOpened(): void {
    if (!this.target.isOpener) this.context.note(OPENED);
  }

  async #windowNow(): Promise<WindowInfo | undefined> {
    const { window } = this.target;
    return window && (await this.desk.stack()).find((each) => sameWindow(each, window));
  }

  async #framesPass(count: number): Promise<void> {
    const leftMs = this.#hoveredAt + count * FRAME_MS - performance.now();
    if (leftMs > 0) await sleep(leftMs, this.context.signal);
  }

  async #firstGlance(window: WindowInfo, element: Element): Promise<Glance | null> {
    this.#probe = await (await this.desk.elements(window)).probe(element, this.context.signal);
    return await this.#probe?.glance() ?? null;
  }

  async #glance(): Promise<Glance | null | undefined> {
    return this.#first ? await this.#probe?.glance() : undefined;
  }

  /** Undefined where the desktop does not tell. */
  #windowAtPoint(): Promise<WindowInfo | null | undefined> {
    return this.desk.windowAt(this.target.point).catch(passOver(this.context.signal, "unavailable"));
  }

  #windowChange(hit: WindowInfo | null | undefined): "moved" | "covered" | undefined {
    const first = this.#hit;
    if (!first || hit === undefined) return undefined;
    if (hit?.id !== first.id || hit.popup && !first.popup) return "covered";
    return hasKeptItsPlace(first.geometry, hit.geometry) ? undefined : "moved";
  }

  #change(now: Glance | null | undefined): Change | "gone" | undefined {
    const [first, { element, point }] = [this.#first, this.target];
    if (!first || now === undefined) return undefined;
    const change = changeBetween(first, now);
    if (change || !now) return change;
    if (!first.box || !now.box || !element?.box) return undefined;
    // It may give way a little under the press, or be scrolled further into view.
    const [from, to] = [centre(first.box), centre(now.box)];
    return contains(element.box, { x: point.x - to.x + from.x, y: point.y - to.y + from.y }) ? undefined : "moved";
  }

  async whilePressed(): Promise<void> {
    if (!this.#canBeCalledOff) return;
    const { described } = this.target;
    const late = new DeskError("timeout", "The app is busy with the press");
    const looking = this.#lookWhilePressed();
    const change = await withDeadline(looking, LONGEST_PRESS_MS, this.context.signal, () => late)
      .catch(passOver(this.context.signal));
    if (change === "opened") return this.#noteOpened();
    if (change === "unheld") return this.context.note(UNHELD);
    if (!change) return;
    const what = change === "moved" ? change : `was ${change}`;
    throw new DeskError("stale", `${described} ${what} while the button was down, so that was let go elsewhere`, {
      hint: "Most controls do nothing then. Look again with `ccdesk tree`.",
    });
  }

  async #lookWhilePressed(): Promise<Change | "covered" | "opened" | "unheld" | undefined> {
    const { window, element } = this.target;
    if (!window || !element) return undefined;
    await this.desk.caughtUp(window, LONGEST_PRESS_MS);
    await this.#framesPass(1);
    const look = (): Promise<[WindowInfo | null | undefined, Glance | null | undefined]> =>
      Promise.all([this.#windowAtPoint(), this.#glance()]);
    let [hit, glance] = await look();
    let hasOpened = false;
    // A page never says whether the press has reached its button.
    const hasStrayed = !this.#probe?.lags && await this.#hasFocusStrayed(glance);
    const isInDoubt = glance?.isHeld === false || this.#probe?.lags || hasStrayed;
    if (isInDoubt && !this.#change(glance)) {
      const failure = await this.#obstacle();
      if (failure?.name === "wrong_window" && !failure.details.menu) return "covered";
      if (this.#hasPressedAnother()) return "moved";
      hasOpened = failure?.details.menu === true;
      [hit, glance] = await look();
    }
    this.#hasMovedFocus = hasStrayed || glance?.isFocused === true;
    const [change, windowChange] = [this.#change(glance), this.#windowChange(hit)];
    // Some buttons act on the press after all: they go, or open their menu.
    if (change === "gone") return undefined;
    if (change || windowChange === "moved") return change ?? "moved";
    if (hasOpened || windowChange) return "opened";
    return element.role === "button" && this.#probe?.showsHeld && glance?.isHeld === false ? "unheld" : undefined;
  }

  /** Two that swapped places and swapped back leave no trace but the focus, which a press gives to its button. */
  #hasPressedAnother(): boolean {
    const { element, tree = [] } = this.target;
    const holder = focusedIn(this.#lastTree);
    const before = tree.find(({ id }) => id === holder?.id);
    return !!before && before.id !== element?.id && !before.states.includes("focused") && before.role === "button" &&
      element?.role === "button";
  }

  /** A press gives the focus to its button, or leaves it where it was. */
  async #hasFocusStrayed(glance: Glance | null | undefined): Promise<boolean> {
    const { window, element, tree = [] } = this.target;
    const focused = focusedIn(tree);
    if (!window || !focused || element?.floating || glance?.isFocused !== false) return false;
    const now = await (await this.desk.elements(window)).refresh(focused.id, this.context.signal);
    return !now?.states.includes("focused");
  }

  /** By a new look at the whole window. */
  #obstacle(): Promise<DeskError | undefined> {
    const treeOf = async (window: WindowInfo): Promise<Element[]> =>
      this.#lastTree = (await (await this.desk.elements(window)).tree({}, this.context.signal)).elements;
    return this.target.confirm(treeOf, this.target.window).then(() => undefined, toDeskError);
  }
}

/** Throws `Missed` where the target changed before the press. */
export async function clickWatched(
  target: ClickTarget,
  how: How,
  context: Context,
): Promise<Clicked> {
  const { button, count, hold = [] } = how;
  const desk = await context.desk();
  using watch = new Watch(target, desk, context, how);
  const { point, window, label } = target;
  const click = { kind: "click", point, window, label, button, count } as const;
  const clicking = desk.act({ ...click, hold, watch, confirm: watch.confirm }).catch(
    async (error: unknown) => {
      if (isDeskError(error, "outside", "wrong_window")) await watch.unmovedWindow();
      throw error;
    },
  );
  const outcome = await notingRestless([label, target.element?.box ?? point], context, clicking);
  return { ...outcome, ...await watch.afterwards() };
}
