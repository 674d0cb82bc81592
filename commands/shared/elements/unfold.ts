// Expands or collapses a row of a tree. Few toolkits have an action for that.
import { DeskError } from "../../../backends/errors.ts";
import type { Handle } from "./handle.ts";
import { ITEM_ROLES } from "./names.ts";
import { clickOn, type Pressed } from "./press.ts";

/** GTK 3's. Its key may start the app's own search instead. */
const TOGGLE = "expand or contract";
/** The second is GTK's, where an arrow only goes to the next column. */
const KEYS = { expand: ["Right", "plus"], collapse: ["Left", "minus"] };
const KEY_MS = 400;

export function unfolds(row: Handle, action: string): action is keyof typeof KEYS {
  return Object.hasOwn(KEYS, action) && ITEM_ROLES.includes(row.element.role) &&
    (row.is("expanded") || row.is("collapsed"));
}

export async function unfold(row: Handle, action: keyof typeof KEYS): Promise<Pressed> {
  const isDone = async (): Promise<
    boolean
  > => (await row.lookAround(), row.is(action === "expand" ? "expanded" : "collapsed"));
  if (await isDone()) return { route: "action", activated: true, action, outcome: "confirmed" };
  using _seat = await row.desk.holdSeat();
  await clickOn(row);
  if (!await isDone() && (await row.handling()).actions.includes(TOGGLE)) {
    await row.request({ type: "invoke", action: TOGGLE });
    if (await row.comesTo(isDone)) return { route: "action", activated: true, action, outcome: "confirmed" };
  }
  for (const key of KEYS[action]) {
    if (!await isDone()) await row.keys([key]);
    if (await row.comesTo(isDone, KEY_MS)) return { route: "key", activated: true, key, outcome: "confirmed" };
  }
  throw new DeskError("no_effect", `${row.described} did not ${action}`, {
    hint: "Click its arrow: see `ccdesk screenshot`.",
  });
}
