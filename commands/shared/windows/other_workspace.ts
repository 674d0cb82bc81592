import { cleanUpSignal } from "../../../backends/os/clean_up.ts";
import { DeskError } from "../../../backends/errors.ts";
import type { Desk } from "../../../safety/types.ts";
import type { Context } from "../../kit/define.ts";
import { watchScreen } from "../changes/screen_change.ts";
import { requireWorkspaces } from "./workspaces.ts";

const PAINT_LIMIT_MS = 2000;

async function viewPainted(context: Context, desk: Desk, workspace: number): Promise<void> {
  using watch = await watchScreen(desk, { x: 0, y: 0, ...await desk.size() });
  await desk.act({ kind: "workspace", request: { type: "view", workspace } });
  if ((await desk.workspaces())?.current !== workspace) {
    throw new DeskError("no_effect", `The window manager did not switch to workspace ${workspace}`, {
      hint: "See `ccdesk workspace list`.",
    });
  }
  // An app that answers has seen the request to paint; stillness then shows that it has done so.
  await Promise.all((await desk.stack()).map((window) => desk.caughtUp(window, PAINT_LIMIT_MS)));
  await watch.wait({ firstMs: 150, settleMs: 150, limitMs: PAINT_LIMIT_MS }, context.signal);
}

/** Looks at a workspace. A hidden one has no pixels, so it is shown for a moment where nobody is watching. */
export async function onWorkspace<Seen>(context: Context, workspace: number, look: () => Promise<Seen>): Promise<Seen> {
  const desk = await context.desk();
  if ((await requireWorkspaces(desk, workspace)).current === workspace) return await look();
  if (desk.address.screen === null) {
    const message = `Workspace ${workspace} is hidden, and showing it would disturb the person here`;
    throw new DeskError("unavailable", message, {
      hint: `Switch to it with \`ccdesk workspace view ${workspace}\`, or work on a private screen.`,
    });
  }
  using _seat = await desk.holdSeat();
  const { current } = await requireWorkspaces(desk, workspace);
  await using cleanUp = new AsyncDisposableStack();
  cleanUp.defer(async () => {
    try {
      await viewPainted(context, desk, current);
    } catch (error) {
      if (!context.signal.aborted) throw error;
      await desk.forCleanUp(cleanUpSignal()).act({ kind: "workspace", request: { type: "view", workspace: current } });
    }
  });
  await viewPainted(context, desk, workspace);
  return await look();
}
