import { DeskError, usageError } from "../backends/errors.ts";
import { intersect, sameBox } from "../backends/geometry.ts";
import { plural, quote } from "../backends/text.ts";
import type { WindowInfo, WindowRequest, WorkspaceRequest } from "../backends/types.ts";
import { isMet } from "../backends/window_state.ts";
import type { Desk } from "../safety/types.ts";
import * as arg from "./kit/args.ts";
import { type ArgsOf, defineCommand } from "./kit/define.ts";
import { outcomeOf } from "./shared/input/options.ts";
import { describePlace, type WindowRow, windowRow } from "./shared/windows/rows.ts";
import { contentBox, type Layout, LAYOUTS, planTiles } from "./shared/windows/tiles.ts";
import { describeWindow } from "./shared/windows/find.ts";
import { MAX_WORKSPACES, requireWorkspaces } from "./shared/windows/workspaces.ts";

const args = {
  action: arg.withDefault(arg.choice("What to do", ["list", "view", "count", "tile"]), "list"),
  value: arg.optional(arg.text("A number from 1 for view and count; columns, rows or grid for tile", "N|LAYOUT")),
};

type Job = { type: "list" } | { type: "tile"; layout: Layout } | WorkspaceRequest;

function toJob({ action, value }: ArgsOf<typeof args>): Job {
  const misuse = (needs: string, example: string): DeskError =>
    usageError(
      `workspace ${action} takes ${needs}${value === undefined ? "" : `, not ${quote(value)}`}`,
      `Such as \`ccdesk workspace ${action}${example}\`.`,
    );
  if (action === "list") {
    if (value !== undefined) throw misuse("nothing more", "");
    return { type: "list" };
  }
  if (action === "tile") {
    const layout = LAYOUTS.find((each) => each === value?.toLowerCase());
    if (!layout) throw misuse("columns, rows or grid", " columns");
    return { type: "tile", layout };
  }
  const number = /^\s*\d+\s*$/.test(value ?? "") ? Number(value) : 0;
  if (number < 1 || number > MAX_WORKSPACES) throw misuse(`a whole number from 1 to ${MAX_WORKSPACES}`, " 2");
  return action === "view" ? { type: "view", workspace: number } : { type: "count", count: number };
}

interface Listing {
  outcome?: string;
  current_workspace: number;
  count: number;
  workspaces: { number: number; name: string; current: boolean; windows: number }[];
  changed?: boolean;
}

interface Tiling {
  tiled: WindowRow[];
  changed: boolean;
}

async function list(desk: Desk): Promise<Listing> {
  const [{ current, count, names }, windows] = await Promise.all([requireWorkspaces(desk), desk.windows()]);
  const workspaces = names.map((name, index) => ({
    number: index + 1,
    name,
    current: index + 1 === current,
    windows: windows.filter(({ workspace }) => workspace === index + 1).length,
  }));
  return { current_workspace: current, count, workspaces };
}

async function change(request: WorkspaceRequest, desk: Desk): Promise<Listing> {
  const before = await requireWorkspaces(desk, request.type === "view" ? request.workspace : 1);
  const isDone = (current: number, count: number): boolean =>
    request.type === "view" ? current === request.workspace : count === request.count;
  const changed = !isDone(before.current, before.count);
  // Asked for the workspace that it is on, i3 may go back to the previous one.
  if (changed) await desk.act({ kind: "workspace", request });
  const after = await list(desk);
  if (isDone(after.current_workspace, after.count)) return { ...after, changed, outcome: outcomeOf(true) };
  const state = `workspace ${after.current_workspace} of ${after.count} is on show`;
  throw new DeskError("no_effect", `The window manager declined: ${state}`, {
    hint: "Some, such as i3 and bspwm, keep the number of workspaces in their own hands.",
    details: { ...after, changed: false },
  });
}

async function tile(layout: Layout, desk: Desk): Promise<Tiling> {
  using _seat = await desk.holdSeat();
  const [state, monitors, all] = await Promise.all([desk.workspaces(), desk.monitors(), desk.windows()]);
  const spaces = monitors.map((monitor) => (state && intersect(monitor, state.workArea)) ?? monitor);
  const windows = all.filter((window) => window.shown && window.kind === "normal" && !desk.isForbidden(window));
  const ask = async (window: WindowInfo, request: WindowRequest): Promise<WindowInfo | null> =>
    (await desk.act({ kind: "window", window, request })).window;

  const result: Tiling = { tiled: [], changed: false };
  const declined: WindowInfo[] = [];
  for (const [window, box] of planTiles(windows, spaces, layout)) {
    // A maximized window has a thinner frame, or none.
    const restored = isMet({ type: "restore" }, window) ? window : await ask(window, { type: "restore" });
    if (!restored) continue;
    const request = { type: "place", box: contentBox(restored, box) } as const;
    const after = await ask(restored, request);
    if (!after) continue;
    result.tiled.push(windowRow(after));
    result.changed ||= !sameBox(window.geometry, after.geometry);
    if (!isMet(request, after)) declined.push(after);
  }
  if (declined.length === 0) return result;
  const named = declined.map((window) => `${describeWindow(window)} is at ${describePlace(windowRow(window))}`);
  const message = `${declined.length} of ${plural(windows.length, "window")} did not fit: ${named.join("; ")}`;
  throw new DeskError("no_effect", message, {
    hint: "A window may have a fixed or a least size, and a tiling window manager places windows itself.",
    details: { ...result },
  });
}

export default defineCommand({
  name: "workspace",
  summary: "List the workspaces, view one, set how many there are, or tile the windows on show",
  details: "Workspaces count from 1. `tile` shares each monitor, less its panels, among the windows on it; dialogs " +
    "and minimized windows stay as they are. What the window manager declines is exit 17.",
  args,
  positional: ["action", "value"],
  examples: [["list"], ["view", "2"], ["count", "4"], ["tile", "columns"]],
  touches: { desktop: true },
  tool: {
    name: "workspace",
    standard: false,
    listed: { action: "", value: "view, count: N. tile: columns|rows|grid" },
  },
  check: (given) => void toJob(given),
  async run(given, context): Promise<Listing | Tiling> {
    const job = toJob(given);
    const desk = await context.desk();
    return await (job.type === "list" ? list(desk) : job.type === "tile" ? tile(job.layout, desk) : change(job, desk));
  },
  text(result, { action }) {
    if ("tiled" in result) {
      return result.tiled.map((row) => `${describeWindow(row)} ${describePlace(row)}`).join("\n") ||
        "No window to tile";
    }
    if (action !== "list") return `Workspace ${result.current_workspace} of ${result.count} is on show`;
    return result.workspaces.map(({ number, name, current, windows }) => {
      return `${number} ${quote(name)} ${plural(windows, "window")}${current ? " [current]" : ""}`;
    }).join("\n");
  },
});
