// The screen as it was before an action. Where the desktop can keep a copy, its pixels are fetched only when needed:
// most actions are told by a tree, and fetching would add a third to their time.
import type { Box } from "../../../backends/types.ts";
import type { Desk } from "../../../safety/types.ts";
import type { Frame } from "./screen_change.ts";

export class ScreenBefore {
  private constructor(
    private readonly desk: Desk,
    readonly box: Box,
    /** Of the desktop's copy, which the next action of any caller replaces. */
    readonly stamp: number | undefined,
    /** Once it has been fetched. */
    public frame: Frame | undefined,
  ) {}

  static async take(desk: Desk, { isNeeded = false } = {}): Promise<ScreenBefore> {
    const [size, stamp] = await Promise.all([desk.size(), isNeeded ? undefined : desk.copyScreen()]);
    const box = { x: 0, y: 0, ...size };
    const frame = stamp === undefined ? { box, pixels: await desk.capture(box) } : undefined;
    return new ScreenBefore(desk, box, stamp, frame);
  }

  /** Undefined when the copy has been replaced. */
  async fetch(): Promise<Frame | undefined> {
    if (this.frame || this.stamp === undefined) return this.frame;
    const pixels = await this.desk.readScreenCopy(this.stamp, this.box);
    return this.frame = pixels && { box: this.box, pixels };
  }
}
