// Has a file dialog act on the path that it holds.
import { DeskError } from "../../../backends/errors.ts";
import { stretched } from "../../../backends/os/crowding.ts";
import { sleep } from "../../../backends/os/wait.ts";
import type { Box } from "../../../backends/types.ts";
import { isBrowser } from "../../../backends/window_state.ts";
import type { Context } from "../../kit/define.ts";
import { clickWords } from "../pictures/targets.ts";
import { see } from "../text/sight.ts";
import { describeWindow } from "../windows/find.ts";
import type { FileDialog } from "./dialog.ts";
import { press } from "./location.ts";

/** GTK looks at a new path only after a pause, and ignores an Enter that comes sooner. */
const DIGEST_MS = 250;
export const BUTTON_STRIP_PX = 60;
export const ACCEPTS = /^(open|select|upload|save|ok)$/i;

/** Chromium's takes Enter for Cancel, and closes at a folder's path instead of going there. */
export function takesNoEnter({ tree, window }: FileDialog): boolean {
  return tree.length === 0 && isBrowser(window);
}

/** GTK has the button that accepts last, at the bottom or in its title bar. */
export async function clickAccept({ window }: FileDialog, context: Context): Promise<void> {
  const { x, y, width, height } = window.geometry;
  const strips = [y + height - BUTTON_STRIP_PX, y].map((top): Box => ({
    x: x + (width >> 1),
    y: top,
    width: width >> 1,
    height: BUTTON_STRIP_PX,
  }));
  for (const within of strips) {
    const lines = (await see({ windows: [window], within }, context)).lines.get(window.id) ?? [];
    const [last, before] = lines.toSorted((a, b) => b.box.x - a.box.x);
    const button = lines.find(({ text }) => ACCEPTS.test(text.trim())) ??
      (before && within === strips[0] ? last : undefined);
    if (button) return await clickWords({ window, within, text: button.text }, context);
  }
  throw new DeskError("not_found", `The path is in ${describeWindow(window)}, but OCR does not see its button`, {
    hint: "Press it with `ccdesk click-text`. Enter would cancel.",
  });
}

export async function accept(dialog: FileDialog, context: Context): Promise<void> {
  await sleep(stretched(DIGEST_MS), context.signal);
  await (takesNoEnter(dialog) ? clickAccept(dialog, context) : press(dialog, context, "Return"));
}
