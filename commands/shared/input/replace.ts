// Types in place of all that a field holds.
import { isDeskError } from "../../../backends/errors.ts";
import { parseCombo } from "../../../backends/keys.ts";
import { isBrowser, isTerminal } from "../../../backends/window_state.ts";
import type { Action, Desk, Outcome } from "../../../safety/types.ts";

/** The caller holds the seat. `selecting` are the keys that are tried first. */
export async function typeOver(
  action: Extract<Action, { kind: "text" }>,
  desk: Desk,
  selecting = ["ctrl+a"],
): Promise<Outcome> {
  const { window, confirm } = action;
  const press = (...names: string[]): Promise<Outcome> =>
    desk.act({ kind: "keys", combos: names.map(parseCombo), repeat: 1, holdMs: 0, replaces: true, window, confirm });
  const receiver = window ?? await desk.focused();
  if (isTerminal(receiver)) return await press("ctrl+e", "ctrl+u").then(() => desk.act(action));
  // Enter and Tab do not replace a selection in every field. Erasing may move the focus on, so the check comes first.
  const isErased = !/^[^\n\t]/.test(action.text);
  const first = isErased ? { ...action, text: "", readsBack: false } : action;
  let isEmptied = false;
  await press(...selecting);
  const outcome = await desk.act({ ...first, replaces: true }).catch(async (error: unknown) => {
    if (!isDeskError(error, "no_effect") || !("selected" in error.details)) throw error;
    const isSeen = isEmptied = error.details.selected !== null;
    // In Tk, and with Emacs keys, ctrl+a goes to the start of the line. In a page it never does.
    if (isSeen || !isBrowser(receiver)) await press("ctrl+End", "ctrl+shift+Home", ...isSeen ? ["BackSpace"] : []);
    return await desk.act({ ...first, replaces: isSeen });
  });
  if (!isErased) return outcome;
  if (!isEmptied) await press("BackSpace");
  return await desk.act({ ...action, confirm: action.text === "" ? undefined : confirm });
}
