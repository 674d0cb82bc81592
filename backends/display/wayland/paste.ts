// The route for text that a desktop's keys cannot type.
import { DeskError, isDeskError } from "../../errors.ts";
import { parseCombo } from "../../keys.ts";
import { NEVER_ABORTED } from "../../os/wait.ts";
import type { KeyCombo, Selection } from "../../types.ts";
import { type Offer, type SelectionStore, textTypeAmong, UTF8_TEXT } from "./clipboard.ts";

/** Asks clipboard managers not to keep what is offered beside it. */
const SECRET_MARK = "x-kde-passwordManagerHint";

/** wl-copy offers one form, so formatted text comes back as plain text. */
async function save(selections: SelectionStore, selection: Selection, signal: AbortSignal): Promise<Offer | null> {
  const types = await selections.types(selection, signal);
  if (types.includes(SECRET_MARK)) {
    throw new DeskError("unavailable", "This text has to be pasted, and the clipboard holds a password", {
      hint: "It could not be put back as a secret. Try again when it has been cleared, or use `ccdesk set-value`.",
    });
  }
  const files = types.find((type) => type === "text/uri-list");
  const type = files ?? textTypeAmong(types) ?? types.find((each) => each === "image/png") ??
    types.find((each) => each.includes("/"));
  return type === undefined ? null : { type, bytes: await selections.read(selection, type, signal) };
}

/**
 * Pastes the text, then puts both selections back, also after a failure. `press` sends the chord, and must not return
 * before the app has acted on it.
 *
 * The chord is Shift+Insert: it is the same key on every layout, and terminals take it too, some from the primary
 * selection.
 */
export async function pasteText(
  selections: SelectionStore,
  text: string,
  press: (chord: KeyCombo) => Promise<void>,
  signal: AbortSignal,
): Promise<void> {
  await using undo = new AsyncDisposableStack();
  const borrow = async (selection: Selection): Promise<void> => {
    const before = await save(selections, selection, signal);
    undo.defer(() => selections.write(selection, before, NEVER_ABORTED));
    await selections.write(selection, { type: UTF8_TEXT, bytes: new TextEncoder().encode(text) }, signal);
  };
  await borrow("clipboard");
  await borrow("primary").catch((error: unknown) => {
    if (!isDeskError(error, "unavailable") || !/not supported/i.test(error.message)) throw error;
  });
  await press(parseCombo("shift+Insert"));
}
