import { quote } from "../backends/text.ts";
import { defineCommand } from "./kit/define.ts";
import { windowArg } from "./shared/options.ts";
import { describePlace, type WindowRow, windowRow } from "./shared/windows/rows.ts";
import { describeWindow, matchWindows } from "./shared/windows/find.ts";

/** About what fits in one result that a model is sent. */
const MAX_FOR_MODEL = 50;

function describeRow(row: WindowRow): string {
  const more = [row.pid && `pid ${row.pid}`, row.owner && `dialog of ${row.owner}`];
  return [describeWindow(row), describePlace(row), ...more].filter(Boolean).join(" ");
}

export default defineCommand({
  name: "windows",
  summary: "List the open windows, topmost first",
  details: "Minimized windows and those on other workspaces are listed too; menus and panels are not. `geometry` is " +
    "the content, without frame or shadow. With W it lists all that match, which may be none, and does not wait.",
  args: { window: windowArg },
  positional: ["window"],
  examples: [[], ["class:firefox", "--json"]],
  touches: { looks: true },
  tool: { name: "list_windows", standard: true, listed: { window: "filter" } },
  async run({ window }, context) {
    const desk = await context.desk();
    const [all, workspaces] = await Promise.all([desk.windows(), desk.workspaces()]);
    const windows = window === undefined ? all : await matchWindows(window, all);
    if (context.caller.via === "mcp" && windows.length > MAX_FOR_MODEL) {
      context.note(`These are the topmost ${MAX_FOR_MODEL} of ${windows.length}. Narrow the list with \`window\`.`);
      windows.length = MAX_FOR_MODEL;
    }
    return { windows: windows.map(windowRow), current_workspace: workspaces?.current ?? null };
  },
  text({ windows, current_workspace }, { window }) {
    if (windows.length === 0) return window === undefined ? "No window is open" : `No window matches ${quote(window)}`;
    // The workspace is worth a mention only where it is another.
    return windows.map((row) => describeRow(row.workspace === current_workspace ? { ...row, workspace: null } : row))
      .join("\n");
  },
});
