// A window request as the script's steps.
import { until } from "../../os/wait.ts";
import type { WindowInfo, WindowRequest } from "../../types.ts";
import { isMet, RESTORED_STATES } from "../../window_state.ts";
import { killApp } from "../wayland/kill.ts";
import { toCompositor } from "../wayland/outputs.ts";
import { hasCaughtUp } from "../wayland/settle.ts";
import type { Session } from "./session.ts";

/** A Wayland window changes only once its app has drawn it anew. */
const REDRAW_MS = 2000;

export async function arrange(
  session: Session,
  id: string,
  request: WindowRequest,
  signal: AbortSignal,
): Promise<WindowInfo | null> {
  const scene = await session.scene(signal);
  const first = scene.windows.find((each) => each.id === id);
  const reported = first && scene.reportOf(first);
  if (!first || !reported) return null;
  const look = async (): Promise<WindowInfo | null> =>
    (await session.scene(signal)).windows.find((each) => each.id === id) ?? null;
  const waitFor = async (isSo: (window: WindowInfo | null) => boolean): Promise<WindowInfo | null> => {
    await until(async () => isSo(await look()) || undefined, { limitMs: REDRAW_MS, signal, everyMs: 20 });
    return await look();
  };
  const step = (name: string, value?: unknown): Promise<void> =>
    session.script.ask(["step", reported.id, name, value], signal);
  /** One after the other: a window that leaves the full screen may turn out to be maximized. */
  const leave = async (states: string[]): Promise<WindowInfo | null> => {
    let window: WindowInfo | null = first;
    for (const state of ["minimized", "shaded", "fullscreen", "maximized"].filter((each) => states.includes(each))) {
      if (!window?.states.includes(state)) continue;
      await step(state, false);
      window = await waitFor((now) => !now?.states.includes(state));
    }
    return window;
  };

  switch (request.type) {
    case "activate":
      await session.script.ask(["activate", reported.id], signal);
      break;
    case "close":
      await step("close");
      break;
    case "kill":
      if (reported.isX11) await session.xwayland.kill(first, reported.x11Id, signal);
      else killApp(first);
      break;
    case "minimize":
      await step("minimized", true);
      break;
    case "maximize":
      await leave(["minimized", "shaded", "fullscreen"]);
      await step("maximized", true);
      break;
    case "fullscreen":
      await leave(["minimized", "shaded"]);
      await step("fullscreen", true);
      break;
    case "restore":
      await leave(RESTORED_STATES);
      break;
    case "send": {
      await step("desktop", request.workspace);
      // KWin would leave the keyboard with a window that nobody sees.
      const { windows, reportOf } = await session.scene(signal);
      const heir = windows.find(({ shown, kind }) => shown && (kind === "normal" || kind === "dialog"));
      if (windows.some(({ active, shown }) => active && !shown)) {
        await session.script.ask(["activate", heir && reportOf(heir)?.id], signal);
      }
      break;
    }
    case "place": {
      const { geometry, frame } = await leave(RESTORED_STATES) ?? first;
      const wanted = toCompositor({ ...geometry, ...request.box }, scene.layout);
      await step("frame", {
        x: wanted.x + frame.x - geometry.x,
        y: wanted.y + frame.y - geometry.y,
        width: wanted.width + frame.width - geometry.width,
        height: wanted.height + frame.height - geometry.height,
      });
    }
  }
  const window = await waitFor((now) => now === null || isMet(request, now));
  // An app that has just got the focus has yet to hear of it.
  if (window && request.type === "activate") await hasCaughtUp(window, REDRAW_MS, signal);
  return window;
}
