// The editor that a click or a key may open in a row, wanted or not.
import { sleep } from "../../../backends/os/wait.ts";
import { focusedIn } from "../../../backends/subtree.ts";
import type { Element } from "../../../backends/types.ts";
import { lastActionAt } from "../changes/last_action.ts";
import { DOUBLE_CLICK_MS } from "../input/watched_click.ts";
import type { Handle } from "./handle.ts";
import { FIELD_ROLES } from "./names.ts";
import { clickOn } from "./press.ts";

export function hasNewEditor({ tree }: Handle, earlier: Element[]): boolean {
  const focused = focusedIn(tree);
  return !!focused && FIELD_ROLES.includes(focused.role) && !earlier.some(({ id }) => id === focused.id);
}

/** The last action may have been the click that selected it, and another so soon would make that a double click. */
export async function clickAlone(row: Handle): Promise<void> {
  const leftMs = row.is("selected") ? (lastActionAt(row.desk) ?? 0) + DOUBLE_CLICK_MS - Date.now() : 0;
  if (leftMs > 0) await sleep(leftMs, row.context.signal);
  await clickOn(row);
}
