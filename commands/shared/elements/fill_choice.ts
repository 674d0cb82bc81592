// Chooses from a combo box.
import { DeskError, isDeskError, passOver } from "../../../backends/errors.ts";
import { NEVER_ABORTED } from "../../../backends/os/wait.ts";
import { encloses } from "../../../backends/subtree.ts";
import { fold, quote } from "../../../backends/text.ts";
import type { Element } from "../../../backends/types.ts";
import { isBrowser } from "../../../backends/window_state.ts";
import { hidesValue, readableText } from "../text/tree_text.ts";
import { actOn } from "./act_on.ts";
import { closeMenus } from "./close_menus.ts";
import { DIRECT_WRITE_MS, fillText, focusFirst } from "./fill_text.ts";
import { takeFocus } from "./focusing.ts";
import { withName } from "./names.ts";
import { type Filled, notTaken, offeredTwice } from "./filled.ts";
import { Handle } from "./handle.ts";
import { newSince } from "./opened.ts";
import { searchFor } from "./search_choices.ts";
import { press } from "./press.ts";

const CHOICE_ROLES = ["menu item", "list item", "cell", "tree item"];
const MOST_LISTED = 20;
const MOST_STEPS = 200;
const SUGGESTION_MS = 300;

/** A long list often has its likeliest choices at its top too. */
function isRepeated(choices: string[], name: string): boolean {
  return choices.indexOf(name) !== choices.lastIndexOf(name);
}

/** For a choice that the open list does not show. Nothing is chosen until it is seen to be the highlighted one. */
async function pickByKeys(
  combo: Handle,
  name: string,
  choices: string[],
  among: (tree: Element[]) => Element[],
): Promise<boolean> {
  const shown = async (): Promise<Element[]> => {
    await combo.lookAround();
    return among(combo.tree).filter(({ role }) => CHOICE_ROLES.includes(role));
  };
  const index = choices.indexOf(name);
  if (index < 0 || !await combo.comesTo(async () => (await shown()).length > 0)) return false;
  if (among(combo.tree).some((each) => each.name === name)) return false;
  const isNearEnd = index > choices.length / 2;
  const repeat = isNearEnd ? choices.length - 1 - index : index;
  await combo.keys([isNearEnd ? "End" : "Home"]);
  if (repeat > 0) await combo.keys([isNearEnd ? "Up" : "Down"], { repeat });
  const isHighlighted = ({ states, ...each }: Element): boolean =>
    each.name === name && (states.includes("selected") || states.includes("focused"));
  if (!await combo.comesTo(async () => (await shown()).some(isHighlighted))) return false;
  await combo.beside(combo.tree.find(isHighlighted)!).keys(["Return"], { presses: true });
  return true;
}

/** For a list whose choices have no place to click, as GTK 4's on Wayland. False when it has no such choice. */
async function stepTo(combo: Handle, name: string, among: (tree: Element[]) => Element[]): Promise<boolean> {
  const shown = (): Element[] => among(combo.tree).filter(({ role }) => CHOICE_ROLES.includes(role));
  const highlighted = (): Element | undefined => shown().find(({ states }) => states.includes("focused"));
  const moves = async (key: string, repeat = 1): Promise<boolean> => {
    const before = highlighted()?.name;
    await combo.keys([key], { repeat });
    const hasMoved = async (): Promise<
      boolean
    > => (await combo.lookAround(), (highlighted()?.name ?? before) !== before);
    return await combo.comesTo(hasMoved, DIRECT_WRITE_MS);
  };
  const wanted = (): Element | undefined => withName(shown(), name, (each) => each.name)[0];
  if (!wanted()) await moves("Home");
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const [from, to] = [highlighted(), wanted()];
    if (to && to === from) return await combo.beside(to).keys(["Return"], { presses: true }).then(() => true);
    const distance = to && from ? shown().indexOf(to) - shown().indexOf(from) : 0;
    if (!await (distance === 0 ? moves("Page_Down") : moves(distance > 0 ? "Down" : "Up", Math.abs(distance)))) break;
  }
  return false;
}

/** Whether its list comes to show, and the tree has none of its choices. */
async function opensUnlisted(combo: Handle, among: (tree: Element[]) => Element[]): Promise<boolean> {
  let hasPopup = false;
  const isListed = await combo.comesTo(async () => {
    await combo.lookAround();
    hasPopup = !!(await combo.desk.focused())?.popup;
    return among(combo.tree).some(({ role }) => CHOICE_ROLES.includes(role));
  }, DIRECT_WRITE_MS);
  return hasPopup && !isListed;
}

function isTextInList(element: Element, tree: Element[]): boolean {
  return element.role === "label" && tree.some((list) => list.role === "list" && encloses(tree, list, element));
}

/**
 * Opens it and presses the choice, as a person would. False when it is not among what opens. `path` has the submenus,
 * and then the choice; `choices` are those of the first level, where the closed list tells them.
 */
async function pick(combo: Handle, path: string[], choices: string[]): Promise<boolean> {
  const [among, name, isTold] = [newSince(combo.tree), path.at(-1)!, choices.length > 0];
  const pressNamed = (element: string, roles: string[]): Promise<unknown> =>
    actOn({ element, window: combo.window.id, nth: isRepeated(choices, element) ? 1 : undefined }, combo.context, {
      roles,
      among,
      literal: true,
      // Chromium calls a choice that is wrapped in something a mere text.
      otherwise: (shown) => shown.filter((each) => each.name === element && isTextInList(each, shown)),
    }, press);
  const listed = (): Element[] => among(combo.tree).filter(({ role }) => CHOICE_ROLES.includes(role));
  using _seat = await combo.desk.holdSeat();
  if (combo.is("editable")) await takeFocus(combo).then(() => combo.keys(["alt+Down"]));
  else await press(combo);
  try {
    for (const submenu of path.slice(0, -1)) await pressNamed(submenu, ["menu"]);
    if (!isTold && await opensUnlisted(combo, among)) {
      await (await import("./drawn_choices.ts")).pickDrawn(combo, name);
    } else if (!isTold && listed().length > 0 && listed().every(({ box }) => box === null)) {
      if (!await stepTo(combo, name, among)) throw new DeskError("not_found", `It has no choice ${quote(name)}`);
    } else if (!await pickByKeys(combo, name, choices, among)) {
      if (!isTold) await searchFor(combo, name, among);
      await pressNamed(name, CHOICE_ROLES);
    }
    return true;
  } catch (error) {
    const isOpen = (tree: Element[]): boolean =>
      among(tree).some(({ role, floating }) => CHOICE_ROLES.includes(role) || role === "menu" && floating) ||
      isBrowser(combo.window) && tree.some(({ id, states }) => id === combo.element.id && states.includes("expanded"));
    await closeMenus(combo.forCleanUp(), isOpen).catch(passOver(NEVER_ABORTED));
    if (!isDeskError(error, "not_found")) throw error;
    return false;
  }
}

async function chooseOption(combo: Handle, text: string): Promise<Filled> {
  const { options: top, nestedOptions, chosen } = await combo.handling();
  const options = [...top, ...nestedOptions.map((path) => path.at(-1)!)];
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
  const [nested, twin] = top.includes(name) ? [] : nestedOptions.filter((path) => path.at(-1) === name);
  if (twin) throw offeredTwice(combo, name, [nested.at(-2)!, twin.at(-2)!], "click-element");
  if (isRepeated(top, name)) {
    combo.context.note(`It offers ${quote(name)} more than once, and the first was taken.`);
  }
  const holdsIt = async (): Promise<boolean> => {
    if (!await combo.refresh()) await combo.lookAround();
    if (chosen) return !!(await combo.handling()).chosen?.some((each) => fold(each) === fold(name));
    const value = hidesValue(combo.element)
      ? await readableText(combo.element, combo.window, combo.context)
      : combo.element.value;
    return value === name || options.length === 0 && withName([value ?? ""], name, (each) => each).length > 0;
  };
  // One that can be typed in may show the words without their choice being made.
  const isChosen = !combo.is("editable") && await holdsIt() ||
    await combo.request({ type: "write", text: name, isChoice: true }) && await combo.comesTo(holdsIt);
  const isPicked = !isChosen && await pick(combo, nested ?? [name], top);
  if (isChosen || isPicked && await combo.comesTo(holdsIt)) {
    const others = chosen?.filter((each) => fold(each) !== fold(name)).map((each) => quote(each)) ?? [];
    if (others.length > 0) combo.context.note(`It takes several choices, and keeps ${others.join(", ")}.`);
    return { verified: true, typed: false };
  }
  // OCR takes A5 for AS, so what it reads is no proof against a choice.
  if (isPicked && hidesValue(combo.element)) return { verified: false, typed: false };
  await combo.lookAround();
  const hint = combo.tree.includes(combo.element)
    ? "Open it with `ccdesk click-element` to see what it offers."
    : "What it opened is no list, and is still shown. Choose there with `ccdesk click-text`, or go back.";
  throw notTaken(combo, text, combo.element.value, hint);
}

/**
 * A page's choices come up only as it is typed in. Pressing one may start a search, so that is done only where the page
 * is seen to drop the bare text.
 */
async function confirmSuggestion(combo: Handle, text: string, among: (tree: Element[]) => Element[]): Promise<void> {
  const isOffered = async (): Promise<boolean> => {
    await combo.lookAround();
    return among(combo.tree).some(({ role, name }) => CHOICE_ROLES.includes(role) && name === text);
  };
  const isInPage = combo.tree.some((each) => each.role === "document" && encloses(combo.tree, each, combo.element));
  if (!isInPage || !await combo.comesTo(isOffered, SUGGESTION_MS)) return;
  using _seat = await combo.desk.holdSeat();
  await combo.keys(["Tab"]);
  const isDropped = await combo.comesTo(async () => await combo.text() !== text, SUGGESTION_MS);
  if (!isDropped) return await focusFirst(combo);
  await combo.lookAround();
  const options = { roles: CHOICE_ROLES, among: newSince(combo.tree), literal: true };
  await fillText(combo, text);
  await actOn({ element: text, window: combo.window.id }, combo.context, options, press);
  if (!await combo.comesTo(async () => await combo.text() === text)) throw notTaken(combo, text, await combo.text());
}

/** One that can be typed in takes any text, but one of its choices is chosen, since its app may go by that alone. */
export async function fillCombo(combo: Handle, text: string): Promise<Filled> {
  if (!combo.is("editable")) return await chooseOption(combo, text);
  const { options } = await combo.handling();
  if (!options.includes(text)) {
    const among = newSince(combo.tree);
    const filled = await fillText(combo, text);
    await confirmSuggestion(combo, text, among);
    return { ...filled, isUnlisted: options.length > 0 };
  }
  const filled = await chooseOption(combo, text);
  await focusFirst(combo);
  return filled;
}
