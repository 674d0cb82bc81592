import { DeskError } from "../../errors.ts";
import { type Box, formatBox } from "../../geometry.ts";
import type { Capture, Pixels } from "../../types.ts";
import { cursorLister } from "./agents/cursor_registry.ts";
import type { Connection } from "./connection.ts";
import { toBgrx } from "./pixel_format.ts";
import { getImage } from "./requests.ts";
import { XError } from "./wire.ts";

async function grabAsShown(x11: Connection, box: Box, signal: AbortSignal): Promise<Pixels> {
  const image = await x11.ask(getImage(x11.root, box), signal);
  return { width: box.width, height: box.height, bgrx: toBgrx(image, box, x11.setup.format) };
}

export function createCapture(x11: Connection): Capture {
  /** Then a first, quick capture would most likely be thrown away. */
  let hadCursors = false;

  async function grabWithoutCursors(box: Box, signal: AbortSignal): Promise<Pixels> {
    const listCursors = await cursorLister(x11, signal);
    const grab = (): Promise<Pixels> => grabAsShown(x11, box, signal);
    if (!hadCursors) {
      const [before, pixels, after] = await Promise.all([listCursors(), grab(), listCursors()]);
      if (before.length + after.length === 0) return pixels;
      hadCursors = true;
    }
    return await (await import("./agents/beneath.ts")).grabBeneathCursors(x11, box, grab, listCursors, signal);
  }

  return {
    async grab(box, signal) {
      if (x11.setup.format.masks.includes(0)) {
        throw new DeskError("unavailable", `Cannot take a picture of ${x11.name}: it has a palette of colours`, {
          hint: "Run its X server at depth 16, 24 or 30.",
        });
      }
      try {
        return await grabWithoutCursors(box, signal);
      } catch (error) {
        if (!(error instanceof XError)) throw error;
        throw new DeskError("unavailable", `The X display ${x11.name} gives no picture of ${formatBox(box)}`, {
          hint: "Try again if the screen has just changed size. Xwayland, and ssh -X without -Y, never give one.",
          cause: error,
        });
      }
    },
  };
}
