// Chooses several files as a person does: in their folder, by a click on each.
import { basename, dirname } from "@std/path/posix";
import { DeskError } from "../../../backends/errors.ts";
import { stretched } from "../../../backends/os/crowding.ts";
import { until } from "../../../backends/os/wait.ts";
import { holdsFolded, quote } from "../../../backends/text.ts";
import type { Box } from "../../../backends/types.ts";
import type { Context } from "../../kit/define.ts";
import { actOn } from "../elements/act_on.ts";
import { Handle } from "../elements/handle.ts";
import { ITEM_ROLES } from "../elements/names.ts";
import { clickOn, press as pressElement } from "../elements/press.ts";
import { type How, PLAIN_CLICK } from "../input/watched_click.ts";
import { see } from "../text/sight.ts";
import { describeWindow } from "../windows/find.ts";
import type { FileDialog } from "./dialog.ts";
import { clickEntry, placeOfEntry } from "./listed_entry.ts";
import { press, putPath, settle } from "./location.ts";

import { accept, ACCEPTS, BUTTON_STRIP_PX, clickAccept, takesNoEnter } from "./accept.ts";

const HOVER_TINT = 24;
/** As deep as a home folder lies. */
const MOST_UPS = 8;
const [LISTING_MS, ENTERING_MS] = [400, 2500];

/** From the root, by a double click on each folder. */
async function walkTo(dialog: FileDialog, folder: string, context: Context): Promise<void> {
  const { window } = dialog;
  await press(dialog, context, "alt+Home");
  for (let ups = 0; ups < MOST_UPS; ups++) await settle(dialog, context).then(() => press(dialog, context, "alt+Up"));
  const parts = folder.split("/");
  for (let depth = 2; depth <= parts.length && folder !== "/"; depth++) {
    await settle(dialog, context, LISTING_MS);
    await clickEntry(window, parts.slice(0, depth).join("/"), { ...PLAIN_CLICK, count: 2 }, context);
  }
}

/** Files of the same names may lie in the folder that it shows now. */
async function enterFolder(dialog: FileDialog, folder: string, context: Context): Promise<void> {
  const { window, elements } = dialog;
  if (takesNoEnter(dialog)) {
    return await walkTo(dialog, folder, context).then(() => settle(dialog, context, LISTING_MS));
  }
  await putPath(dialog, `${folder}/`.replace("//", "/"), context).then(() => accept(dialog, context));
  await settle(dialog, context, LISTING_MS);
  const isThere = async (): Promise<true | undefined> => {
    if (dialog.tree.length === 0) {
      const within = { ...window.geometry, height: 2 * BUTTON_STRIP_PX };
      const lines = (await see({ windows: [window], within }, context)).lines.get(window.id) ?? [];
      return lines.some(({ text }) => !text.includes("/") && holdsFolded(text, basename(folder))) || undefined;
    }
    dialog.tree = (await elements.tree({}, context.signal)).elements;
    return dialog.tree.some(({ role, name, value }) =>
      value === folder || role.endsWith("button") && name === basename(folder)
    ) || undefined;
  };
  if (
    folder === "/" || folder === Deno.env.get("HOME") ||
    await until(isThere, { limitMs: stretched(ENTERING_MS), signal: context.signal })
  ) return;
  throw new DeskError("no_effect", `${describeWindow(window)} did not go to ${quote(folder)}`, {
    hint: "Look with `ccdesk screenshot`.",
  });
}

/** Gives whether they all came to be selected. */
async function pickInTree({ window, elements }: FileDialog, names: string[], context: Context): Promise<boolean> {
  for (const [index, name] of names.entries()) {
    const options = { literal: true, roles: ITEM_ROLES };
    await actOn({ element: name, window: window.id }, context, options, (row) => clickOn(row, adding(index)));
  }
  const now = (await elements.tree({ offscreen: true }, context.signal)).elements;
  return names.every((wanted) => now.some(({ name, states }) => name === wanted && states.includes("selected")));
}

/** The rows that are selected have the colour of the last behind their words. */
async function pickInPixels(dialog: FileDialog, paths: string[], context: Context): Promise<boolean> {
  const [{ window }, desk] = [dialog, await context.desk()];
  const rows: Box[] = [];
  for (const [index, path] of paths.entries()) rows.push(await clickEntry(window, path, adding(index), context));
  await settle(dialog, context);
  // A row that has been scrolled away is not where it was.
  const inView = (await Promise.all(paths.map((path) => placeOfEntry(window, path, context)))).flatMap((place) =>
    place?.box ?? []
  );
  const grounds = await Promise.all(
    [...inView, rows.at(-1)!].map(async ({ x, y }) => (await desk.capture({ x: x - 2, y, width: 1, height: 1 })).bgrx),
  );
  return grounds.every((ground) =>
    [0, 1, 2].every((channel) => Math.abs(ground[channel] - grounds.at(-1)![channel]) < HOVER_TINT)
  );
}

function adding(index: number): How {
  return { ...PLAIN_CLICK, hold: index === 0 ? [] : ["ctrl"] };
}

export async function chooseSeveral(dialog: FileDialog, paths: string[], context: Context): Promise<void> {
  await enterFolder(dialog, dirname(paths[0]), context);
  const { window, elements, tree } = dialog;
  const names = paths.map((path) => basename(path));
  const isListed = tree.some(({ role, name }) => role === "cell" || ITEM_ROLES.includes(role) && names.includes(name));
  if (!await (isListed ? pickInTree(dialog, names, context) : pickInPixels(dialog, paths, context))) {
    throw new DeskError("no_effect", `${describeWindow(window)} does not let several files be selected`, {
      hint: "Choose one.",
    });
  }
  // Where the list has the keyboard, Enter may take only the row that was clicked last.
  const buttons = (await elements.tree({}, context.signal)).elements.filter(({ role }) => role === "button");
  const element = buttons.find(({ name }) => ACCEPTS.test(name)) ?? (isListed ? undefined : buttons.at(-1));
  if (element) await pressElement(await Handle.of({ window, elements, element, tree }, context));
  else await (tree.length === 0 ? clickAccept(dialog, context) : press(dialog, context, "Return"));
}
