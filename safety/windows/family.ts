// Which windows count as one: a window with its dialogs, menus and popups.
import { quote } from "../../backends/text.ts";
import type { WindowInfo } from "../../backends/types.ts";

/** What is enough to know a window again. */
export type WindowKey = Pick<WindowInfo, "id" | "pid" | "client" | "owner" | "kind">;

/** The window that an agent's input is held to. */
export type Pin = WindowKey & Pick<WindowInfo, "title" | "class">;

export function sameApp(a: WindowKey, b: WindowKey): boolean {
  if (a.owner === b.id || b.owner === a.id) return true;
  // A later app inherits both the ids and the `client` of one that has ended.
  if (a.pid !== null && b.pid !== null) return a.pid === b.pid;
  return a.id === b.id || a.client !== "" && a.client === b.client;
}

/** A menu, a list or a tooltip of that window's app. */
export function isPopupOf(popup: WindowKey, window: WindowKey): boolean {
  return popup.kind === "popup" && sameApp(popup, window);
}

/** The window, its owner, that one's owner and so on, as far as they are known. */
export function lineage<Window extends WindowKey>(window: Window, known: Window[]): Window[] {
  const line = [window];
  for (;;) {
    const owner = known.find(({ id }) => id === line[line.length - 1].owner);
    if (!owner || line.includes(owner)) return line;
    line.push(owner);
  }
}

/**
 * Whether input to `receiver` is input to `target`. Another main window of the same program is not: a person's terminal
 * and an agent's are often one process. A portal's file chooser is another program's, and is known by its owner.
 */
export function belongsTo(receiver: WindowKey, target: WindowKey, known: WindowKey[]): boolean {
  if (known.some(({ id, pid }) => id === target.id && pid !== target.pid)) return false;
  const line = lineage(receiver, known);
  if (line.some(({ id, owner }) => id === target.id || owner === target.id)) return true;
  // Toolkits give a dialog's menus to the main window, or to nobody.
  if (receiver.kind === "popup") return sameApp(receiver, target);
  const root = line[line.length - 1];
  return root.kind === "dialog" && sameApp(root, target) && !lineage(target, known).some(({ id }) => id === root.id);
}

/** The window that a menu or a tooltip was opened from, whose tree has it too. Undefined for any other window. */
export function openerOf(popup: WindowInfo | null | undefined, windows: WindowInfo[]): WindowInfo | undefined {
  if (popup?.kind !== "popup") return undefined;
  const own = windows.filter((each) => each.kind !== "popup" && belongsTo(popup, each, windows));
  return own.find(({ active }) => active) ?? own.find(({ id }) => id === popup.owner) ?? own[0];
}

export function nameOf(window: Pick<WindowInfo, "id" | "title" | "class"> | null): string {
  if (!window) return "no window";
  return `${quote(window.title, 80)} (${window.class ? `${quote(window.class, 40)}, ` : ""}${window.id})`;
}
