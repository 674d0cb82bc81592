// Which pixels really changed. Damage says where to look, and comparison decides.
import { isDeskError } from "../../../backends/errors.ts";
import { type Box, intersect, isInside, pad, sameBox, union } from "../../../backends/geometry.ts";
import { sleep, Wakeup } from "../../../backends/os/wait.ts";
import type { Pixels } from "../../../backends/types.ts";
import { changedArea } from "../../../backends/vision/compare.ts";
import { boundsOf, crop, paste } from "../../../backends/vision/pixels.ts";
import type { Desk } from "../../../safety/types.ts";
import type { Context } from "../../kit/define.ts";
import type { Shot } from "../pictures/shots.ts";

/** A box of the screen as it once was. */
export interface Frame {
  box: Box;
  pixels: Pixels;
}

/** What a frame shows of a screen box. Undefined unless it holds all of it. */
export function partOf({ box: whole, pixels }: Frame, box: Box): Pixels | undefined {
  if (!isInside(box, whole)) return undefined;
  return sameBox(whole, box) ? pixels : crop(pixels, { ...box, x: box.x - whole.x, y: box.y - whole.y });
}

export interface WatchLimits {
  /** How long a change may take to begin. */
  firstMs: number;
  /** How long it must then be still. */
  settleMs: number;
  /** The longest wait in all. */
  limitMs: number;
}

export interface WatchOptions {
  /** What the box showed earlier, to count changes from then and not from now. */
  since?: Pixels;
  /** Spots of fewer square pixels are no change. */
  minArea?: number;
}

const POLL_MS = 100;

class ScreenWatch implements Disposable {
  /** After a wait: whether the screen had come to rest. */
  settled = true;
  /** As of the last change that counted. Changes too small to count add up against it. */
  #latest: Pixels;
  /** Where the screen may differ from `#latest`, and where that may differ from `before`. */
  #drawn: Box | null = null;
  #touched: Box | null = null;
  #changedAt = performance.now();

  constructor(
    private readonly desk: Desk,
    private readonly damage: DamageLog,
    private readonly before: Frame,
    private readonly minArea: number,
  ) {
    this.#latest = before.pixels;
  }

  get latest(): Frame {
    return { box: this.before.box, pixels: this.#latest };
  }

  #cut(pixels: Pixels, part: Box): Pixels {
    return partOf({ box: this.before.box, pixels }, part)!;
  }

  async #look(): Promise<void> {
    const fresh = this.damage.take();
    if (!fresh) return;
    const drawn = this.#drawn = union(this.#drawn ?? fresh, fresh);
    const pixels = await this.desk.capture(drawn);
    if (!changedArea(this.#cut(this.#latest, drawn), pixels, this.minArea)) return;
    if (sameBox(drawn, this.before.box)) this.#latest = pixels;
    else {
      if (!this.#touched) this.#latest = crop(this.#latest, boundsOf(this.#latest));
      paste(this.#latest, pixels, drawn.x - this.before.box.x, drawn.y - this.before.box.y);
    }
    this.#touched = union(this.#touched ?? drawn, drawn);
    this.#drawn = null;
    this.#changedAt = performance.now();
  }

  #netChange(): Box | null {
    const touched = this.#touched;
    if (!touched) return null;
    const found = changedArea(this.#cut(this.before.pixels, touched), this.#cut(this.#latest, touched), this.minArea);
    return found && { ...found, x: found.x + touched.x, y: found.y + touched.y };
  }

  /**
   * The area that differs from how it began, as soon as it has been still for `settleMs`. Null when nothing does after
   * `firstMs`: a blinking caret does not count, nor a flash that leaves all as it was. It may be called again.
   */
  async wait({ firstMs, settleMs, limitMs }: WatchLimits, signal: AbortSignal): Promise<Box | null> {
    const start = performance.now();
    for (;;) {
      await this.#look();
      const now = performance.now();
      const stillInMs = this.#touched ? this.#changedAt + settleMs - now : 0;
      const leftMs = start + limitMs - now;
      this.settled = stillInMs <= 0;
      if (this.settled || leftMs <= 0) {
        const found = this.#netChange();
        if (found || leftMs <= 0 || now >= start + firstMs) return found;
      }
      const pauseMs = Math.min(leftMs, this.settled ? start + firstMs - now : stillInMs);
      await this.damage.wait(pauseMs, signal);
      // A video would otherwise be captured as fast as it plays.
      const breathMs = now + Math.min(pauseMs, settleMs / 4, POLL_MS) - performance.now();
      if (breathMs >= 1) await sleep(breathMs, signal);
    }
  }

  [Symbol.dispose](): void {
    this.damage[Symbol.dispose]();
  }
}

/** Gathers where a box was drawn on. On a desktop that does not say, that is always all of it. */
class DamageLog implements Disposable {
  readonly #wakeup = new Wakeup();
  #drawn: Box | null = null;
  #subscription: Disposable | undefined;

  constructor(private readonly box: Box) {}

  readonly add = (damaged: Box): void => {
    const inside = intersect(damaged, this.box);
    if (!inside) return;
    this.#drawn = union(this.#drawn ?? inside, inside);
    this.#wakeup.notify();
  };

  async start(desk: Desk): Promise<void> {
    try {
      this.#subscription = await desk.watchDamage(this.add);
    } catch (error) {
      // An X server may lack the extension. One that has gone fails the first capture instead.
      if (!isDeskError(error, "unavailable")) throw error;
    }
  }

  take(): Box | null {
    const drawn = this.#subscription ? this.#drawn : this.box;
    this.#drawn = null;
    return drawn;
  }

  async wait(ms: number, signal: AbortSignal): Promise<void> {
    await this.#wakeup.wait(this.#subscription ? ms : Math.min(ms, POLL_MS), signal);
  }

  [Symbol.dispose](): void {
    this.#subscription?.[Symbol.dispose]();
  }
}

/** Starts watching a box that lies inside the screen. */
export async function watchScreen(
  desk: Desk,
  box: Box,
  { since, minArea = 0 }: WatchOptions = {},
): Promise<ScreenWatch> {
  using stack = new DisposableStack();
  const damage = stack.use(new DamageLog(box));
  // Listening comes first, so that nothing is drawn unseen between the two.
  await damage.start(desk);
  if (since) damage.add(box);
  const watch = new ScreenWatch(desk, damage, { box, pixels: since ?? await desk.capture(box) }, minArea);
  stack.move();
  return watch;
}

export const CHANGE_MARGIN = 40;
export const CHANGE_TOKENS = 600;

/** A small picture of what changed, with enough around it to tell where that is. The caller attaches or saves it. */
export async function changePicture(context: Context, area: Box): Promise<Shot> {
  const { takePicture } = await import("../pictures/shots.ts");
  return await takePicture(context, { box: pad(area, CHANGE_MARGIN), maxTokens: CHANGE_TOKENS });
}
