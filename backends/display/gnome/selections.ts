// GNOME lets only the focused app use a selection, so wl-clipboard takes the focus for a moment. The extension need not.
import { Selections, type SelectionStore } from "../wayland/clipboard.ts";
import type { Gnome } from "./desktop.ts";

export function selectionsOf({ env, extension }: Gnome): SelectionStore {
  if (!extension) return new Selections(env);
  return {
    types: (name, signal) => extension.ask("SelectionTypes", name, signal),
    read: (name, type, signal) => extension.askForBytes("ReadSelection", { name, type }, signal),
    write: (name, offer, signal) =>
      extension.ask("WriteSelection", { name, type: offer?.type ?? null }, signal, offer?.bytes),
  };
}
