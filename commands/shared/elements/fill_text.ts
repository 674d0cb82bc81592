// Puts a text into a field, by a direct write where its app hears that, and else by typing.
import { isDeskError, passOver } from "../../../backends/errors.ts";
import { parseCombo, typeableText } from "../../../backends/keys.ts";
import { focusedIn } from "../../../backends/subtree.ts";
import { fold } from "../../../backends/text.ts";
import { isBrowser, sameWindow } from "../../../backends/window_state.ts";
import { Missed } from "../input/missed.ts";
import { hidesValue, readableText } from "../text/tree_text.ts";
import { describeElement } from "./describe.ts";
import { type Filled, notTaken } from "./filled.ts";
import { takeFocus } from "./focusing.ts";
import type { Handle } from "./handle.ts";

/** A page that ignores a direct write says nothing, so this is spent before typing instead. */
export const DIRECT_WRITE_MS = 500;

/** So that the next key goes where a person's would. A value is set all the same in a field that will not have it. */
export async function focusFirst(handle: Handle): Promise<void> {
  await takeFocus(handle).catch((error: unknown) => {
    if (error instanceof Missed || !isDeskError(error, "no_effect", "wrong_window", "unavailable", "outside")) {
      throw error;
    }
    handle.context.note(`The keyboard is not in ${handle.described}: ${error.message}.`);
  });
}

export async function typeOver(handle: Handle, text: string): Promise<void> {
  // Either would send the rest of the text elsewhere, or submit the form.
  const leaves = text.includes("\t") || text.includes("\n") && !(await handle.handling()).multiline;
  if (leaves) throw notTaken(handle, text, await handle.text(), "A tab or a line break cannot be typed into it.");
  const typeable = typeableText(text);
  using _seat = await handle.desk.holdSeat();
  await takeFocus(handle);
  // A page's box for a message sends that on Enter.
  const [first, ...others] = isBrowser(handle.window) ? typeable.split("\n") : [typeable];
  await handle.type(first, { replaces: true });
  for (const line of others) {
    await handle.keys(["shift+Return"], { isForIt: true });
    if (line !== "") await handle.type(line);
  }
}

/** A page's code editor draws its own text, and its field holds only what is selected. */
async function selectedInEditor(handle: Handle): Promise<string | null> {
  await handle.keys(["ctrl+a"], { isForIt: true });
  let selected: string | null = null;
  await handle.comesTo(async () => !!(selected = await handle.text()), DIRECT_WRITE_MS);
  await handle.keys(["Right"], { isForIt: true });
  await handle.comesTo(async () => !await handle.text(), DIRECT_WRITE_MS);
  return selected;
}

/** Some apps look at a field only when a key comes up in it. The caret is at the end already. */
async function followWithKey(handle: Handle): Promise<void> {
  if (!handle.is("focused") || !sameWindow(await handle.desk.focused(), handle.window)) return;
  await handle.keys(["End"], { isForIt: true }).catch(
    passOver(handle.context.signal, "stale", "wrong_window", "unavailable", "user_active"),
  );
}

/** Any other key, such as one that selects all, would become its value. */
async function recordKeys(handle: Handle, text: string): Promise<Filled> {
  const combos = text.split(/, +/);
  combos.forEach(parseCombo);
  using _seat = await handle.desk.holdSeat();
  await takeFocus(handle);
  // To a recorder, a capital letter is one with Shift.
  await handle.keys(combos.map((combo) => combo.replace(/\b[A-Z]$/, (letter) => letter.toLowerCase())), {
    isForIt: true,
  });
  const partsOf = (written: string | null): string => String(fold(written ?? "").split(/[+,]\s*/).sort());
  if (await handle.comesTo(async () => partsOf(await handle.text()) === partsOf(text))) {
    return { verified: true, typed: true };
  }
  throw notTaken(handle, text, await handle.text());
}

export async function fillText(handle: Handle, text: string): Promise<Filled> {
  if (handle.is("readonly")) throw notTaken(handle, text, await handle.text(), "It is read-only.");
  const { multiline, recordsKeys } = await handle.handling();
  if (recordsKeys) return await recordKeys(handle, text);
  if (text.includes("\n") && !multiline) {
    throw notTaken(handle, text, await handle.text(), "It holds one line, and the text has more.");
  }
  await focusFirst(handle);
  const written = await handle.request({ type: "write", text });
  if (written) await followWithKey(handle);
  if (handle.element.role === "password field") {
    if (!written) await typeOver(handle, text);
    return { verified: false, typed: !written };
  }
  if (hidesValue(handle.element)) {
    await typeOver(handle, text);
    // OCR misreads, and sees only what fits, so it can speak for the text but not against it.
    const isSeen = async (): Promise<boolean> =>
      await readableText(handle.element, handle.window, handle.context) === text;
    return { verified: await handle.comesTo(isSeen), typed: true };
  }
  let held: string | null = null;
  // A browser's editor keeps a run of spaces by making some of them no-break ones.
  const holdsIt = async (): Promise<boolean> => {
    held = await handle.text();
    return held?.replaceAll("\u00a0", " ") === text.replaceAll("\u00a0", " ");
  };
  if (written && await handle.comesTo(holdsIt, DIRECT_WRITE_MS)) return { verified: true, typed: false };
  await typeOver(handle, text);
  const isCompleted = (): boolean => text !== "" && held !== null && held !== text && held.startsWith(text);
  await handle.comesTo(async () => await holdsIt() || isCompleted());
  if (held === "" && text !== "" && isBrowser(handle.window) && multiline) {
    held = await selectedInEditor(handle);
    if (held === text) return { verified: true, typed: true };
    throw notTaken(handle, text, held);
  }
  // A field that completes what is typed leaves its suggestion selected.
  if (isCompleted()) await handle.keys(["Delete"]);
  if (await handle.comesTo(holdsIt, DIRECT_WRITE_MS)) return { verified: true, typed: true };
  await handle.lookAgain();
  const other = handle.is("focused") ? undefined : focusedIn(handle.tree);
  const why = other && `The app moved the focus to ${describeElement(other)}, and the rest may have gone there.`;
  throw notTaken(handle, text, held, why);
}
