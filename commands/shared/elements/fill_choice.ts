// Chooses from a combo box that cannot be typed in.
import { isDeskError, passOver } from "../../../backends/errors.ts";
import { NEVER_ABORTED } from "../../../backends/os/wait.ts";
import { quote } from "../../../backends/text.ts";
import type { Element } from "../../../backends/types.ts";
import { actOn } from "./act_on.ts";
import { closeMenus } from "./close_menus.ts";
import { withName } from "./names.ts";
import { type Filled, notTaken } from "./filled.ts";
import { Handle } from "./handle.ts";
import { newSince } from "./opened.ts";
import { press } from "./press.ts";

const CHOICE_ROLES = ["menu item", "list item", "cell", "tree item"];
const MOST_LISTED = 20;

/** Opens it and presses the choice, as a person would. False when it is not among what opens. */
async function pickFromList(combo: Handle, name: string): Promise<boolean> {
  const { context, window } = combo;
  const among = newSince(combo.tree);
  using _seat = await combo.desk.holdSeat();
  await press(combo);
  try {
    const options = { roles: CHOICE_ROLES, among, waitMs: combo.reactionMs, literal: true };
    await actOn({ element: name, window: window.id }, context, options, press);
    return true;
  } catch (error) {
    const isOpen = (tree: Element[]): boolean => among(tree).some(({ role }) => CHOICE_ROLES.includes(role));
    await closeMenus(combo.forCleanUp(), isOpen).catch(passOver(NEVER_ABORTED));
    if (!isDeskError(error, "not_found")) throw error;
    return false;
  }
}

export async function chooseOption(combo: Handle, text: string): Promise<Filled> {
  const { options } = await combo.handling();
  const [name = options.length === 0 ? text : undefined] = withName(options, text, (option) => option);
  if (name === undefined) {
    const listed = options.slice(0, MOST_LISTED).map((option) => quote(option, 60)).join(", ");
    throw notTaken(
      combo,
      text,
      combo.element.value,
      `It offers ${listed}${options.length > MOST_LISTED ? ", …" : "."}`,
    );
  }
  const holdsIt = async (): Promise<boolean> => {
    await combo.refresh();
    const { value } = combo.element;
    return value === name || options.length === 0 && withName([value ?? ""], name, (each) => each).length > 0;
  };
  const isChosen = await holdsIt() ||
    await combo.request({ type: "write", text: name }) && await combo.comesTo(holdsIt) ||
    await pickFromList(combo, name) && await combo.comesTo(holdsIt);
  if (isChosen) return { verified: true, typed: false };
  throw notTaken(combo, text, combo.element.value, "Open it with `ccdesk click-element` to see what it offers.");
}
