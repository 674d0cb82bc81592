// A page's list may have its choices only once they are searched for, in a field that opens with it.
import { stretched } from "../../../backends/os/crowding.ts";
import type { Element } from "../../../backends/types.ts";
import { isBrowser } from "../../../backends/window_state.ts";
import type { Handle } from "./handle.ts";

const AT_REST_MS = 300;

/** `among` narrows a tree to what the combo box has opened. Does nothing where that has the name, or no field. */
export async function searchFor(combo: Handle, name: string, among: (tree: Element[]) => Element[]): Promise<void> {
  const shown = among(combo.tree);
  const field = shown.find(({ role, value, states }) =>
    role === "text field" && !value && !states.includes("readonly")
  );
  if (!field || !isBrowser(combo.window) || shown.some((each) => each.name === name)) return;
  const search = combo.beside(field);
  // The highlighted choice is said to have the focus. So no Space goes out until the field has shown a word.
  const [word, rest] = name.split(/(?= )(.*)/s);
  await search.request({ type: "focus" });
  await search.typeOverFocus(word, search.stillAt(field.box));
  if (rest && await search.comesTo(async () => await search.text() === word)) {
    await search.typeOverFocus(name, search.stillAt(search.element.box));
  }
  // The answers to its first letters come first, and a choice of theirs would go as it is pressed.
  let [choices, since] = ["", performance.now()];
  await combo.comesTo(async () => {
    await combo.lookAround();
    const now = among(combo.tree).map(({ id }) => id).join();
    if (now !== choices) [choices, since] = [now, performance.now()];
    return among(combo.tree).some((each) => each.name === name) && performance.now() - since > stretched(AT_REST_MS);
  });
}
