// A window request as a tiling compositor's steps.
import { until } from "../../os/wait.ts";
import type { Box, WindowInfo, WindowRequest } from "../../types.ts";
import { isMet } from "../../window_state.ts";
import { killApp } from "../wayland/kill.ts";
import { hasCaughtUp } from "../wayland/settle.ts";
import type { Arrangements, Earlier } from "./arrangements.ts";
import type { Step, Tiler } from "./tiler.ts";

/** For the compositor to do what it has accepted, and for an app to close. */
const GRACE_MS = 500;
const CLOSING_MS = 2000;

/** The box of the content when the frame fills the work area. */
function maximizedBox({ geometry, frame }: WindowInfo, area: Box): Box {
  return {
    x: area.x + geometry.x - frame.x,
    y: area.y + geometry.y - frame.y,
    width: area.width + geometry.width - frame.width,
    height: area.height + geometry.height - frame.height,
  };
}

export async function arrange(
  tiler: Tiler,
  arrangements: Arrangements,
  id: string,
  request: WindowRequest,
  signal: AbortSignal,
): Promise<WindowInfo | null> {
  const scene = await tiler.scene(signal);
  const first = scene.windows.find((each) => each.id === id);
  if (!first) return null;
  const look = async (): Promise<WindowInfo | null> =>
    (await tiler.scene(signal)).windows.find((each) => each.id === id) ?? null;
  let window = first;
  let earlier = arrangements.read()(first) ?? {};
  const is = (state: string): boolean => window.states.includes(state);
  const remember = (more: Earlier): void => arrangements.write(first, earlier = { ...earlier, ...more }, scene.windows);
  const apply = async (step: Step): Promise<void> => {
    await tiler.apply(window, step, signal);
    // The app has its say on a new size, and draws a frame of its own or not.
    if (step.type !== "close") await hasCaughtUp(window, GRACE_MS, signal);
    window = await look() ?? window;
  };
  const unhide = async (workspace = earlier.workspace ?? scene.workspace): Promise<void> => {
    if (!is("minimized")) return;
    await apply({ type: "send", workspace });
    if (earlier.hiddenTiled) await apply({ type: "float", on: false });
    remember({ workspace: undefined, hiddenTiled: undefined });
  };
  const leaveFullscreen = async (): Promise<void> => {
    if (is("fullscreen") || is("maximized") && !earlier.box) await apply({ type: "fullscreen", on: false });
  };
  const place = async (boxOf: () => Box): Promise<void> => {
    await leaveFullscreen();
    if (!is("floating")) {
      remember({ wasTiled: true });
      await apply({ type: "float", on: true });
    }
    await apply({ type: "place", box: boxOf() });
  };

  if (request.type !== "restore" && isMet(request, first) && request.type !== "activate") return first;
  switch (request.type) {
    case "activate":
      await unhide();
      await apply({ type: "focus" });
      break;
    case "close":
      await apply({ type: "close" });
      break;
    case "kill":
      killApp(first);
      break;
    case "minimize":
      remember({ workspace: first.workspace ?? undefined, hiddenTiled: !is("floating") });
      await apply({ type: "hide" });
      break;
    case "send":
      await (is("minimized") ? unhide(request.workspace) : apply(request));
      break;
    case "place":
      await unhide();
      await place(() => ({ ...first.geometry, ...request.box }));
      remember({ box: undefined });
      break;
    case "maximize":
      await unhide();
      await leaveFullscreen();
      remember({ box: is("maximized") ? earlier.box : window.geometry });
      await place(() => maximizedBox(window, scene.workAreaOf(window)));
      break;
    case "fullscreen":
      await unhide();
      await apply({ type: "fullscreen", on: true });
      break;
    case "restore":
      await unhide();
      await leaveFullscreen();
      if (earlier.wasTiled) await apply({ type: "float", on: false });
      else if (earlier.box && is("maximized")) await apply({ type: "place", box: earlier.box });
      remember({ wasTiled: undefined, box: undefined });
      break;
  }
  const limitMs = request.type === "close" || request.type === "kill" ? CLOSING_MS : GRACE_MS;
  await until(async () => isMet(request, await look()) || undefined, { limitMs, signal });
  return await look();
}
