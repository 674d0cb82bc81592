// What an action changed, as lines for an agent and as `--json` fields.
import { formatBox } from "../../../backends/geometry.ts";
import { plural, quote } from "../../../backends/text.ts";
import type { Box, Element, WindowInfo } from "../../../backends/types.ts";
import type { Desk } from "../../../safety/types.ts";
import type { Report } from "../../kit/listener.ts";
import { changedLine, withoutDialogsWake } from "./brief.ts";
import type { TreeDiff, WindowsDiff } from "./diff.ts";
import { elementSummary } from "../elements/describe.ts";
import { knownRefs, withRefs } from "../elements/refs.ts";
import { describeWindow, windowSummary } from "../windows/find.ts";

/** With these a result stays well under what clients pass on whole. */
const MAX_LINES = 60;
const MAX_REMOVED_LINES = 8;

export interface Changes {
  windows: WindowsDiff;
  trees: { window: WindowInfo; diff: TreeDiff }[];
  /** Undefined where the pixels were not compared, and null where they are the same. */
  area: Box | null | undefined;
  notifications: string[];
  waitedMs: number;
}

const MARKS = { changed: "~", added: "+", removed: "-" } as const;

/** Rows give way first: a file chooser's buttons come after its files, and are what the next step needs. */
function fitting(elements: Element[], room: number): Element[] {
  const isRow = ({ role }: Element): boolean => /^(cell|row|list item|tree item)$/.test(role);
  let rowRoom = room - elements.filter((element) => !isRow(element)).length;
  return elements.filter((element) => !isRow(element) || rowRoom-- > 0).slice(0, room);
}

/** `said` is the action's own result, whose lines are not said again. */
export async function reportChanges(desk: Desk, changes: Changes, said: string, isAgent: boolean): Promise<Report> {
  const { windows, trees, area, notifications } = changes;
  const lines = [
    ...windows.closed.map((window) => `Closed: ${describeWindow(window)}`),
    ...windows.renamed.map((window) => `Renamed: ${describeWindow(window)}`),
    ...windows.opened.filter(({ id }) => !trees.some(({ window }) => window.id === id))
      .map((window) => `Opened: ${describeWindow(window)}`),
    ...notifications.map((text) => `Notification: ${quote(text)}`),
  ];
  const elements: Record<keyof typeof MARKS, unknown[]> = { changed: [], added: [], removed: [] };
  let room = MAX_LINES;
  for (const { window, diff: whole } of trees) {
    const refOf = knownRefs(desk, window);
    const isAroundDialog = windows.closed.length + windows.opened.length > 0 ||
      whole.removed.some(({ role }) => role === "dialog" || role === "alert");
    const diff = isAgent && isAroundDialog && !windows.opened.includes(window)
      ? withoutDialogsWake(whole, (each) => refOf(each) !== undefined)
      : whole;
    const isNew = windows.opened.some(({ id }) => id === window.id);
    const own: string[] = [];
    let leftOut = 0;
    for (const kind of ["changed", "added", "removed"] as const) {
      const shown: Element[] = fitting(diff[kind], kind === "removed" ? Math.min(room, MAX_REMOVED_LINES) : room);
      room -= shown.length;
      leftOut += diff[kind].length - shown.length;
      const named = isAgent && kind === "removed"
        ? shown.map((each) => ({ ...each, ref: refOf(each) ?? "" }))
        : await withRefs(desk, window, shown);
      for (const [at, element] of named.entries()) {
        elements[kind].push({ ...elementSummary(element), ref: element.ref || null });
        const was = isAgent ? diff.earlier.get(shown[at]) : undefined;
        const line = changedLine(kind === "removed" ? { ...element, box: null } : element, was).trim();
        if (!isNew || !said.includes(line)) own.push(`${MARKS[kind]} ${line}`);
      }
    }
    if (leftOut > 0) own.push(`${leftOut} more came, changed or went; \`ccdesk tree\` shows what is there.`);
    if (diff.moved > 0) own.push(`${plural(diff.moved, "element")} moved.`);
    if (isNew || own.length > 0) {
      lines.push(isNew ? `Opened: ${describeWindow(window)}` : `Changed in ${quote(window.title, 60)}:`, ...own);
    }
  }
  if (area) lines.push(`screen_changed: true, changed_area: ${formatBox(area)}`);
  if (lines.length === 0) {
    const within = `within ${changes.waitedMs} ms`;
    lines.push(
      area === null
        ? `screen_changed: false. Nothing changed ${within}.`
        : `No window or element changed ${within}. The pixels were not compared.`,
    );
  }
  const summaries = Object.entries(windows).map(([kind, list]) => [kind, list.map(windowSummary)]);
  return {
    text: lines.join("\n"),
    data: {
      changes: { ...elements, ...Object.fromEntries(summaries), notifications, truncated: room === 0 },
      ...area === undefined ? {} : { screen_changed: area !== null, changed_area: area },
    },
  };
}
