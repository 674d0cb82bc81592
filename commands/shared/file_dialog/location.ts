// Puts a path into a file dialog, and makes sure of it.
import { DeskError, passOver } from "../../../backends/errors.ts";
import { centre } from "../../../backends/geometry.ts";
import { parseCombo } from "../../../backends/keys.ts";
import { stretched } from "../../../backends/os/crowding.ts";
import { until } from "../../../backends/os/wait.ts";
import { focusedIn } from "../../../backends/subtree.ts";
import { quote } from "../../../backends/text.ts";
import type { Element } from "../../../backends/types.ts";
import { isPopupOf } from "../../../safety/windows/family.ts";
import type { Context } from "../../kit/define.ts";
import { watchScreen } from "../changes/screen_change.ts";
import { fill } from "../elements/fill.ts";
import { takeFocus } from "../elements/focusing.ts";
import { Handle } from "../elements/handle.ts";
import { describeWindow } from "../windows/find.ts";
import { VIEW_ROLES } from "../elements/names.ts";
import type { FileDialog } from "./dialog.ts";

const [FIELD_MS, CATCH_UP_MS, STILL_MS] = [2000, 1000, 150];
const [ATTEMPTS, INTO_FIELD_PX] = [3, 10];

export async function press({ window }: FileDialog, context: Context, ...keys: string[]): Promise<void> {
  const desk = await context.desk();
  await desk.act({ kind: "keys", combos: keys.map(parseCombo), repeat: 1, holdMs: 0, window });
  await desk.caughtUp(window, stretched(CATCH_UP_MS));
}

function isField({ role, states }: Element): boolean {
  return role === "text field" && !states.includes("readonly") || role === "combo box" && states.includes("editable");
}

/** The first one below the files, as Qt, KDE and Java have it; or the one that has the keyboard above them, as GTK. */
function nameFieldIn(tree: Element[]): Element | undefined {
  const top = Math.max(...tree.flatMap(({ role, box }) => box && VIEW_ROLES.includes(role) ? [centre(box).y] : []));
  const fields = tree.filter((each) => isField(each) && each.box && !/search|filter/i.test(each.name));
  return fields.find(({ box }) => box!.y > top) ?? fields.find((each) => each === focusedIn(tree));
}

/** While GTK shows its recent files, it goes to no folder that is typed. */
async function openLocation(dialog: FileDialog, context: Context): Promise<void> {
  await press(dialog, context, "alt+Home");
  await settle(dialog, context);
  await press(dialog, context, "ctrl+l");
}

/** Until it has listed a folder. */
export async function settle({ window }: FileDialog, context: Context, firstMs = 0): Promise<void> {
  using watch = await watchScreen(await context.desk(), window.geometry);
  const settleMs = stretched(STILL_MS);
  await watch.wait(
    { firstMs: Math.max(stretched(firstMs), settleMs), settleMs, limitMs: stretched(FIELD_MS) },
    context.signal,
  );
}

/** By a click on the field that they hang from. Escape would also take back what was typed. */
async function closeSuggestions(dialog: FileDialog, context: Context): Promise<void> {
  const [desk, { window }] = [await context.desk(), dialog];
  await press(dialog, context, "End");
  await settle(dialog, context);
  const popup = (await desk.stack()).find((each) => isPopupOf(each, window));
  const point = popup && { x: centre(popup.frame).x, y: popup.frame.y - INTO_FIELD_PX };
  if (point) await desk.act({ kind: "click", point, button: "left", count: 1, hold: [], window });
}

export function noField({ window }: FileDialog): DeskError {
  return new DeskError("no_effect", `No field for a path was found in ${describeWindow(window)}`, {
    hint: "Look with `ccdesk screenshot`. Fill such a field with `ccdesk set-value`, or go by `ccdesk click-text`.",
  });
}

async function putInTree(dialog: FileDialog, path: string, context: Context): Promise<void> {
  const { window, elements } = dialog;
  const look = async (): Promise<Element | undefined> =>
    nameFieldIn(dialog.tree = (await elements.tree({}, context.signal)).elements);
  const element = await look() ??
    await openLocation(dialog, context).then(() =>
      until(look, { limitMs: stretched(FIELD_MS), signal: context.signal })
    );
  if (!element) throw noField(dialog);
  const field = await Handle.of({ window, elements, element, tree: dialog.tree }, context);
  await takeFocus(field);
  if (
    !await field.request({ type: "write", text: path }) ||
    !await field.comesTo(async () => await field.text() === path, 300)
  ) await fill(field, path);
}

/** The keys that select all of a field, and those that follow a text. */
export interface FieldKeys {
  all: string[];
  after: string[];
}

/** Delete drops what the dialog offers to complete a text with. */
const GTK_KEYS: FieldKeys = { all: ["ctrl+a"], after: ["Delete"] };

/** Into the field that has the keyboard. What is selected there is offered for a middle click, which is all that it tells. */
export async function putInField(dialog: FileDialog, wanted: string, keys: FieldKeys, context: Context): Promise<void> {
  const [desk, { window }, { signal }] = [await context.desk(), dialog, context];
  const takes = async (text: string): Promise<boolean> => {
    await press(dialog, context, ...keys.all);
    await desk.act({ kind: "text", text, window });
    await press(dialog, context, ...keys.after, ...keys.all);
    const holdsIt = async (): Promise<true | undefined> => {
      const content = await desk.clipboard("primary").catch(passOver(signal, "timeout"));
      return content?.kind === "text" && content.text === text || undefined;
    };
    return await until(holdsIt, { limitMs: stretched(FIELD_MS / 2), signal, everyMs: 40 }) ?? false;
  };
  // It has no space, which would press a button if the keyboard were not in a field.
  if (!await takes(`/${Date.now()}`)) throw noField(dialog);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) if (await takes(wanted)) return;
  throw new DeskError("no_effect", `${describeWindow(window)} did not take ${quote(wanted)}`, {
    hint: "Look with `ccdesk screenshot`.",
  });
}

async function putInPixels(dialog: FileDialog, path: string, context: Context): Promise<void> {
  await openLocation(dialog, context);
  await putInField(dialog, path, GTK_KEYS, context);
  await closeSuggestions(dialog, context);
}

export function putPath(dialog: FileDialog, path: string, context: Context): Promise<void> {
  return (dialog.tree.length > 0 ? putInTree : putInPixels)(dialog, path, context);
}
