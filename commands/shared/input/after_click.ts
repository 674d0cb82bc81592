// What has become of a target once its click is over.
import { passOver } from "../../../backends/errors.ts";
import { stretched } from "../../../backends/os/crowding.ts";
import { until } from "../../../backends/os/wait.ts";
import { focusedIn } from "../../../backends/subtree.ts";
import type { Interruptions, News, WindowInfo } from "../../../backends/types.ts";
import { isBrowser } from "../../../backends/window_state.ts";
import { describeElement } from "../elements/describe.ts";
import { hasComeOver } from "../elements/opened.ts";
import { catchUp, nextFrame } from "./app_frames.ts";
import { type Change, changeBetween, isReordered } from "./element_change.ts";
import type { Hit, Lookout, Seen } from "./lookout.ts";
import { notePassingName } from "./restless.ts";

export interface Aftermath {
  /** What has become of the element. The click may have done that, or the app an instant before it. */
  since?: Change;
  hasGone?: boolean;
  isSelected?: boolean;
}

/** What is known of the press. */
export interface Press {
  canBeCalledOff: boolean;
  opensNothingByRole: boolean;
  /** While it was pressed, the focus came to it or went elsewhere. */
  hasMovedFocus: boolean;
  interruptions?: Interruptions;
}

/** A page tells of its focus later than of its layout. */
const FOCUS_MS = 200;
const FELL_SHORT = "It did not take the focus, so something unseen that lies over it may have taken the click.";

async function hasOpened(
  lookout: Lookout,
  press: Press,
  [hit, glance, news]: [Hit, Seen, News?],
  now?: WindowInfo,
): Promise<boolean> {
  const { desk, target: { window }, context: { signal } } = lookout;
  if (!window || !press.opensNothingByRole || !glance) return false;
  if (hit?.popup || hit?.kind === "popup" || press.interruptions?.hasHappened()) return true;
  // One inside the window that has closed again has left no other trace.
  if (news?.hasFlashed && press.canBeCalledOff && glance.box && !isBrowser(window)) return true;
  // A popover inside the window shows only by taking the focus.
  if (glance.isFocused || !press.hasMovedFocus && !(now?.active && await lookout.hasFocusStrayed(glance))) return false;
  await nextFrame(desk, window, signal);
  return (await lookout.obstacle())?.details.menu === true;
}

/** A page's popups are no windows, and it never says whether the click reached its element. */
async function hasPageCoveredIt({ target, desk, context }: Lookout, press: Press, glance: Seen): Promise<boolean> {
  const { window, element, tree, point } = target;
  if (!window || !element || !tree || !isBrowser(window) || glance?.isSelected) return false;
  if (!press.canBeCalledOff && !press.opensNothingByRole) return false;
  const elements = await desk.elements(window);
  return await elements.isOverlaid(element.id, point, context.signal, { isCaughtUp: true }) ||
    hasComeOver(element, point, tree, (await elements.tree({}, context.signal)).elements);
}

/**
 * A press gives the focus to a page's control, or leaves it where it was. Where nothing has it, the press went to what
 * no tree or hit test tells of, such as a veil. Where another of its kind has it, the two may have swapped for a moment.
 */
async function doubtByFocus(lookout: Lookout, press: Press, glance: Seen): Promise<string | undefined> {
  const { target: { window, element, tree = [] }, desk, context: { signal }, probe } = lookout;
  if (!window || !element || element.floating || !isBrowser(window) || !press.canBeCalledOff) return undefined;
  if (!glance?.isFocusable || glance.isFocused) return undefined;
  const [elements, earlier] = [await desk.elements(window), focusedIn(tree)];
  const verdict = async (): Promise<{ doubt?: string; isFinal: boolean }> => {
    const now = await probe?.glance();
    if (!now || now.isFocused || changeBetween(glance, now)) return { isFinal: true };
    const holder = focusedIn((await elements.tree({}, signal)).elements);
    if (!holder || holder.role === "document") return { doubt: FELL_SHORT, isFinal: false };
    // One that had it before may be about to lose it.
    if (holder.id === earlier?.id) return { isFinal: false };
    const isSibling = holder.id !== element.id && holder.role === element.role &&
      tree.some(({ id }) => id === holder.id);
    const doubt = `${describeElement(holder)} has the focus, and may have taken the click.`;
    return { doubt: isSibling ? doubt : undefined, isFinal: true };
  };
  let doubt: string | undefined;
  await until(async () => {
    const found = await verdict();
    doubt = found.doubt;
    return found.isFinal || undefined;
  }, { limitMs: stretched(FOCUS_MS), signal, everyMs: 50 });
  return doubt;
}

export async function lookAfterClick(lookout: Lookout, press: Press): Promise<Aftermath> {
  const { window, element } = lookout.target;
  if (!window || !element || !await catchUp(lookout.desk, window)) return {};
  const unlessBusy = passOver(lookout.context.signal);
  await lookout.probe?.catchUp().catch(unlessBusy);
  const [glance, now, hit, news] = await Promise.all([
    lookout.glance().catch(unlessBusy),
    lookout.windowNow(),
    lookout.windowAtPoint(),
    lookout.news().catch(unlessBusy),
  ]);
  const mayHaveLostIt = await hasOpened(lookout, press, [hit, glance, news], now).catch(unlessBusy) ||
    await hasPageCoveredIt(lookout, press, glance).catch(unlessBusy);
  if (mayHaveLostIt) lookout.noteOpened();
  const doubt = !mayHaveLostIt && !lookout.change(glance) &&
    await doubtByFocus(lookout, press, glance).catch(unlessBusy);
  if (doubt) lookout.context.note(doubt);
  const hasWindowMoved = now && (now.geometry.x !== window.geometry.x || now.geometry.y !== window.geometry.y);
  const change = lookout.change(glance) ?? (hasWindowMoved ? "moved" : undefined);
  // The items of a popover that has closed keep their states, but not their places.
  const hasClosed = element.floating && hit?.id !== lookout.firstHit?.id && !isReordered(lookout.first, glance);
  const since = change === "moved" && hasClosed ? "gone" : change;
  if (lookout.first && since !== "renamed") notePassingName(lookout.first, lookout.names, lookout.context);
  // A menu's item is selected by the pointer alone.
  const isSelected = element.role === "menu item" ? undefined : glance?.isSelected;
  return since === "gone" ? { hasGone: true } : { since, isSelected };
}
