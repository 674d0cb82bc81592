// The route for text that a desktop's keys cannot type.
import { SECRET_HINT } from "../../clipboard.ts";
import { DeskError, isDeskError } from "../../errors.ts";
import { parseCombo } from "../../keys.ts";
import { waitUntilAsleep } from "../../os/asleep.ts";
import { stretched } from "../../os/crowding.ts";
import { NEVER_ABORTED, until } from "../../os/wait.ts";
import type { KeyCombo, Offer, Selection, WindowInfo } from "../../types.ts";
import { type SelectionStore, textTypeAmong, UTF8_TEXT } from "./clipboard.ts";
import type { Seat } from "./seat.ts";

/** For the focus to come back: without a protocol for clipboard managers, wl-copy takes it for a moment. */
const FOCUS_RETURN_MS = 1000;
const [XWAYLAND_MS, FETCH_MS] = [3000, 3000];

/** wl-copy offers one form, so formatted text comes back as plain text. */
async function save(selections: SelectionStore, selection: Selection, signal: AbortSignal): Promise<Offer | null> {
  const types = await selections.types(selection, signal);
  if (types.includes(SECRET_HINT)) {
    throw new DeskError("unavailable", "This text has to be pasted, and the clipboard holds a password", {
      hint: "It could not be put back as a secret. Try again when it has been cleared, or use `ccdesk set-value`.",
    });
  }
  const files = types.find((type) => type === "text/uri-list");
  const type = files ?? textTypeAmong(types) ?? types.find((each) => each === "image/png") ??
    types.find((each) => each.includes("/"));
  return type === undefined ? null : { type, bytes: await selections.read(selection, type, signal) };
}

/** For just before a paste's chord: borrowing the clipboard takes time, and the guards looked before that. */
export async function requireFocusStayed(seat: Seat, receiver: WindowInfo | null, signal: AbortSignal): Promise<void> {
  const isStillThere = async () => (await seat.receiver(null, signal))?.id === receiver?.id || undefined;
  if (await until(isStillThere, { limitMs: FOCUS_RETURN_MS, signal })) return;
  throw new DeskError("wrong_window", "Another window took the focus before the text could be pasted", {
    hint: "Look at what is in front with `ccdesk windows`.",
  });
}

/** An X11 app sleeps while its keys and its selections go to and fro between Xwayland and the compositor. */
async function settleXwayland(receiver: WindowInfo | null, signal: AbortSignal): Promise<void> {
  if (!receiver?.instance || !receiver.pid) return;
  await waitUntilAsleep(receiver.pid, stretched(XWAYLAND_MS), signal, "Xwayland");
}

/** Put back too soon, the person's own clipboard is what would be pasted. An app may also have fetched the text ahead. */
async function requireFetched(requests: () => number, earlier: number): Promise<void> {
  await until(() => requests() > earlier || undefined, { limitMs: stretched(FETCH_MS), signal: NEVER_ABORTED });
  if (requests() > 0) return;
  throw new DeskError("no_effect", "This text has to be pasted, and the app did not ask for it", {
    hint: "It may be frozen, or have no field in focus. Look at what it holds before you go on.",
  });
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
  receiver: WindowInfo | null,
  press: (chord: KeyCombo) => Promise<void>,
  signal: AbortSignal,
): Promise<void> {
  await using undo = new AsyncDisposableStack();
  const offer = { type: UTF8_TEXT, bytes: new TextEncoder().encode(text) };
  const counters: (() => number)[] = [];
  const borrow = async (selection: Selection): Promise<void> => {
    const before = await save(selections, selection, signal);
    undo.defer(() => selections.write(selection, before, NEVER_ABORTED));
    // An app whose process is not known cannot be seen to come to rest.
    if (selections.lend && !receiver?.pid) counters.push(await selections.lend(selection, offer, signal));
    else await selections.write(selection, offer, signal);
  };
  await borrow("clipboard");
  await borrow("primary").catch((error: unknown) => {
    if (!isDeskError(error, "unavailable") || !/not supported/i.test(error.message)) throw error;
  });
  await settleXwayland(receiver, signal);
  const requests = (): number => counters.reduce((sum, count) => sum + count(), 0);
  const earlier = requests();
  await press(parseCombo("shift+Insert"));
  if (counters.length > 0) await requireFetched(requests, earlier);
  await settleXwayland(receiver, NEVER_ABORTED);
}
