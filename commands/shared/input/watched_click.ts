// A click whose target is watched from the pointer's coming until the button is let go.
import { DeskError, isDeskError, passOver } from "../../../backends/errors.ts";
import { sleep, withDeadline } from "../../../backends/os/wait.ts";
import type { Button, Interruptions, Modifier, WindowInfo } from "../../../backends/types.ts";
import type { ClickWatch, Confirm, Outcome } from "../../../safety/types.ts";
import type { Context } from "../../kit/define.ts";
import { type Aftermath, lookAfterClick, type Press } from "./after_click.ts";
import { catchUp, FRAME_MS, nextFrame } from "./app_frames.ts";
import { hasKeptItsPlace } from "./element_change.ts";
import { type ClickTarget, Lookout, type Seen } from "./lookout.ts";
import { menuInTheWay, Missed } from "./missed.ts";
import { notingRestless } from "./restless.ts";
import { lookWhilePressed, type WhilePressed } from "./while_pressed.ts";

export interface How {
  button: Button;
  count: number;
  hold?: Modifier[];
}

export const PLAIN_CLICK: How = { button: "left", count: 1 };

export function isPlain({ button, count, hold = [] }: How): boolean {
  return button === "left" && count === 1 && hold.length === 0;
}

export type Clicked = Outcome & Aftermath;

/** Two presses that follow sooner make a double click. */
export const DOUBLE_CLICK_MS = 500;
/** A button that is held for longer begins to repeat, or shows its menu. */
const LONGEST_PRESS_MS = 250;
/** Nothing is lost when one of these is pressed and let go elsewhere. A row, a tab or a menu acts on the press. */
const ACTS_ON_RELEASE = /^((toggle |radio )?button|check box|link|menu item)$/;
/** How far above its menu a menu bar can reach. */
const MENU_BAR_PX = 40;
/** An app may never stop showing new things. */
const MOST_RELOOKS = 3;
const REDRAWN = "It changed as it was pressed. If the press did not do that, something else may have taken the click.";
const UNHELD = "The button did not show the press, so it may have missed the click.";

class Watch implements ClickWatch, Press, Disposable {
  readonly canBeCalledOff: boolean;
  readonly opensNothingByRole: boolean;
  hasMovedFocus = false;
  interruptions?: Interruptions;
  #hoveredAt = 0;

  constructor(private readonly lookout: Lookout, private readonly how: How) {
    const { role = "", floating } = lookout.target.element ?? {};
    this.canBeCalledOff = how.button === "left" && ACTS_ON_RELEASE.test(role);
    this.opensNothingByRole = how.button === "left" && !floating &&
      /^(button|link|tab|list item|tree item|cell)$/.test(role);
  }

  [Symbol.dispose](): void {
    this.interruptions?.[Symbol.dispose]();
  }

  async hovered(): Promise<void> {
    this.#hoveredAt = performance.now();
    await this.lookout.begin();
  }

  readonly confirm: Confirm = async (treeOf) => {
    const { lookout } = this;
    const { target } = lookout;
    const { element, point, described } = target;
    const popup = lookout.firstHit?.popup;
    const isMenuBar = element
      ? element.role === "menu"
      : popup && point.y < popup.frame.y && point.y >= popup.frame.y - MENU_BAR_PX;
    if (popup && !isMenuBar) throw Missed.by(menuInTheWay(described));
    // Pixels may lag a frame behind the layout. What can still be called off after its press waits then instead.
    if (!this.canBeCalledOff) await this.#framesPass(element ? 1 : 2);
    // A starved app may have laid that frame out, and still be drawing it.
    if (!element && target.window) await catchUp(lookout.desk, target.window);
    // The first glance counts only if it shows what the tree does, and that may have changed back since.
    const window = await this.unmovedWindow();
    const [glance] = await Promise.all([lookout.glance(), target.confirm(treeOf, window)]);
    // One that was disabled at both glances, and not in between, would never be seen to become so.
    if (lookout.change(glance) || this.canBeCalledOff && glance?.isEnabled === false) throw this.#missed();
    lookout.first = glance ?? lookout.first;
  };

  async unmovedWindow(): Promise<WindowInfo | undefined> {
    const { window, described } = this.lookout.target;
    const now = await this.lookout.windowNow();
    if (window && now && !hasKeptItsPlace(window.geometry, now.geometry)) {
      throw new Missed(`The window of ${described} kept moving`);
    }
    return now ?? window;
  }

  async beforePress(): Promise<void> {
    const { lookout } = this;
    const { window } = lookout.target;
    // A window manager takes the keyboard while one of its own modifiers is down.
    if (window && this.opensNothingByRole && isPlain(this.how)) {
      this.interruptions = await lookout.desk.watchInterruptions(window);
    }
    await lookout.target.lastLook?.();
    for (let relooks = 0;; relooks++) {
      const [hit, glance, { mayBeCovered }] = await lookout.look();
      if (lookout.windowChange(hit) || lookout.change(glance) || await this.#hasOtherName(glance)) throw this.#missed();
      // A page may have had another name for a while when it tells of it.
      if (!lookout.probe?.lags) lookout.names = [];
      if (!mayBeCovered || !window || relooks === MOST_RELOOKS) return;
      await nextFrame(lookout.desk, window, lookout.context.signal);
      const obstacle = await lookout.obstacle();
      if (obstacle) throw obstacle;
    }
  }

  /** Glances are compared with each other, and all may have fallen while it was renamed. Their words need not be its name. */
  async #hasOtherName(glance: Seen): Promise<boolean> {
    const { desk, context, target: { window, element } } = this.lookout;
    if (!window || !element || !this.canBeCalledOff || !glance?.wording.trim()) return false;
    if (glance.wording.includes(element.name)) return false;
    const now = await (await desk.elements(window)).refresh(element.id, context.signal);
    return !!now && now.name !== element.name;
  }

  #missed(): Missed {
    return new Missed(`${this.lookout.target.described} moved or changed before it could be clicked`);
  }

  async #framesPass(count: number): Promise<void> {
    const leftMs = this.#hoveredAt + count * FRAME_MS - performance.now();
    if (leftMs > 0) await sleep(leftMs, this.lookout.context.signal);
  }

  async whilePressed(): Promise<void> {
    const { context, target: { described, isRecognised } } = this.lookout;
    if (!this.canBeCalledOff && !isRecognised) return;
    const late = new DeskError("timeout", "The app is busy with the press");
    const change = await withDeadline(this.#lookWhilePressed(), LONGEST_PRESS_MS, context.signal, () => late)
      .catch(passOver(context.signal));
    if (change === "opened") return this.lookout.noteOpened();
    if (change === "unheld") return context.note(UNHELD);
    if (change === "redrawn") return context.note(REDRAWN);
    if (!change) return;
    const what = change === "moved" ? change : `was ${change}`;
    throw new DeskError("stale", `${described} ${what} while the button was down, so that was let go elsewhere`, {
      hint: "Most controls do nothing then, but a few act on the press. Look with `ccdesk tree` before you try again.",
    });
  }

  async #lookWhilePressed(): Promise<WhilePressed["change"]> {
    const { lookout } = this;
    const { window, element, isRecognised } = lookout.target;
    if (!window) return undefined;
    await lookout.desk.caughtUp(window, LONGEST_PRESS_MS);
    if (!element) {
      await nextFrame(lookout.desk, window, lookout.context.signal);
      return await isRecognised?.() ? undefined : "redrawn";
    }
    await this.#framesPass(1);
    const { change, hasMovedFocus } = await lookWhilePressed(lookout, window, element);
    this.hasMovedFocus = hasMovedFocus;
    return change;
  }
}

/** Throws `Missed` where the target changed before the press. */
export async function clickWatched(target: ClickTarget, how: How, context: Context): Promise<Clicked> {
  const { button, count, hold = [] } = how;
  using lookout = new Lookout(target, await context.desk(), context);
  using watch = new Watch(lookout, how);
  const { point, window, label } = target;
  const click = { kind: "click", point, window, label, button, count } as const;
  const clicking = lookout.desk.act({ ...click, hold, watch, confirm: watch.confirm }).catch(
    async (error: unknown) => {
      if (isDeskError(error, "outside", "wrong_window")) await watch.unmovedWindow();
      throw error;
    },
  );
  const outcome = await notingRestless([label, target.element?.box ?? point], context, clicking);
  return { ...outcome, ...await lookAfterClick(lookout, watch) };
}
