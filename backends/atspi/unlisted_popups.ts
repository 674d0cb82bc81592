// Some popups have no place in their app's tree: all of Qt's but a menu bar's, and in GTK 3 a menu that belongs to a button.
// They do have objects, and those are numbered.
import type { Box } from "../geometry.ts";
import type { Remote } from "./application.ts";
import { numbered } from "./objects.ts";
import { has, POPUP_MENU, roleOf, roleSet } from "./roles.ts";

/** Objects that have gone leave gaps. One as long as this is taken for the end. */
const BATCH = 256;
const MOST_BATCHES = 200;
/** A popup's window may have a shadow around it. */
const SLACK_PX = 32;
const POPUPS = roleSet("menu", "list", "(box)", "(window)", "group");

/** Of the objects searched so far, those that are shown and have the size of one of the app's popup windows. Where the desktop lists no popups, every menu that is shown. */
export async function knownPopups(remote: Remote, popups: Box[] | "unlisted", scale: number): Promise<string[]> {
  const { paths } = remote.app.popupCandidates;
  const fitting = await Promise.all([...popups === "unlisted" || popups.length > 0 ? paths : []].map(async (path) => {
    const [states, box] = await Promise.all([remote.states(path), remote.extents(path, 0)]);
    if (!states) paths.delete(path);
    if (!states || !has(states, "showing")) return [];
    if (popups === "unlisted") return await remote.role(path) === POPUP_MENU ? [path] : [];
    const fits = ({ width, height }: Box): boolean =>
      !!box && Math.abs(width - box.width * scale) + Math.abs(height - box.height * scale) <= SLACK_PX * scale;
    return popups.some(fits) ? [path] : [];
  }));
  return fitting.flat();
}

/** Goes on through the app's objects. True when that has brought up any that could be a popup. */
export async function searchForPopups(remote: Remote): Promise<boolean> {
  const { toolkit: { firstObjectNumber: first }, popupCandidates: candidates } = remote.app;
  if (first === undefined) return false;
  const known = candidates.paths.size;
  for (let batch = 0, from = first + candidates.searched; batch < MOST_BATCHES; batch++, from += BATCH) {
    const paths = Array.from({ length: BATCH }, (_, at) => numbered(from + at));
    const roles = await Promise.all(paths.map((path) => remote.role(path)));
    roles.forEach((role, at) => role !== undefined && POPUPS.has(roleOf(role)) && candidates.paths.add(paths[at]));
    const last = roles.findLastIndex((role) => role !== undefined);
    if (last < 0) break;
    candidates.searched = from + last + 1 - first;
  }
  return candidates.paths.size > known;
}
