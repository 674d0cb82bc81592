import { fold, quote } from "../../backends/text.ts";
import type { Element } from "../../backends/types.ts";
import { type Facts, pointsOf } from "../facts/facts.ts";
import type { Action } from "../types.ts";
import { ALLOW, deny, type Guard } from "./guard.ts";
import { keyTarget, openMenuItems, showsUnlistedMenu } from "../facts/menus.ts";

function isPasteItem(name: string | undefined): boolean {
  return /^[_&]?paste( (as|and|special|without|plain|ctrl)\b.*)?\W*$|\byapistir\W*$/.test(fold(name ?? ""));
}

/** Whether the action chooses Paste: by name, by its place, as the highlighted item, or perhaps by its mnemonic. */
async function choosesPaste(action: Action, facts: Facts): Promise<boolean> {
  if (action.kind === "element") return action.request.type === "invoke" && isPasteItem(action.element.name);
  if ("label" in action && isPasteItem(action.label)) return true;
  if (action.kind === "click" || action.kind === "drag") {
    const under = await facts.elementsUnder(pointsOf(action).length - 1) ?? [];
    return under.some(({ role, name }) => /^(menu item|button)$/.test(role) && isPasteItem(name));
  }
  const stretch = facts.keystrokes.next(facts.sent);
  if (!stretch || !stretch.writes && !stretch.enters) return false;
  if (await showsUnlistedMenu(facts)) return true;
  if (stretch.writes) {
    if ((await openMenuItems(facts)).some(({ name }) => isPasteItem(name))) return true;
    if (!stretch.enters) return false;
  }
  const target = await keyTarget(facts);
  return target !== undefined && !target.role.endsWith("field") && isPasteItem(target.name);
}

/** While a menu is open its field may not have the focus, and then any password field of the window may be the one. */
async function pasteDestination(facts: Facts): Promise<Element | null | undefined> {
  const focused = await facts.focusedElement();
  if (focused?.role.endsWith("field")) return focused;
  const tree = await facts.tree();
  if (!tree) return undefined;
  return tree.findLast(({ role, states }) => role.endsWith("field") && states.includes("focused")) ??
    tree.find(({ role }) => role === "password field") ?? null;
}

/** The element that the action puts text into: null for none, undefined when that cannot be told. */
async function destinationOf(action: Action, facts: Facts): Promise<Element | null | undefined> {
  if (action.kind === "element" && action.request.type === "write") return action.element;
  if (facts.isAgent && "button" in action && action.button === "middle") {
    const under = await facts.elementsUnder() ?? [];
    return under.find(({ role }) => role === "password field") ?? under[0] ?? null;
  }
  // A script's keys are followed only for the log's sake, and one character after another stays in its field.
  if (!facts.isAgent && facts.keystrokes.followsCharacter(facts.sent)) return null;
  const stretch = facts.keystrokes.next(facts.sent);
  // A form can move the focus on by itself when a field is full, so an agent's text is followed chunk by chunk.
  return (stretch?.writes ?? facts.isAgent) ? facts.focusedElement() : null;
}

/** Keeps an agent out of password fields, and what a script puts into one out of the log. */
export const secrets: Guard = {
  unknown: "report",
  stages: ["aim", "midway"],
  async judge(action, facts) {
    const { audit } = facts.call;
    const isMarked = action.kind === "text" && action.secret === true;
    if (isMarked) audit.textGoesTo("secret");
    if (isMarked && facts.isAgent) return deny("denied", "An agent cannot type a secret", "Ask the person to type it.");
    const isByMenu = facts.isAgent && await choosesPaste(action, facts);
    const destination = isMarked ? null : await (isByMenu ? pasteDestination(facts) : destinationOf(action, facts));
    if (destination === null) return ALLOW;
    const isPassword = destination?.role === "password field";
    audit.textGoesTo(isPassword ? "secret" : "ordinary");
    if (!facts.isAgent) return ALLOW;
    if (!destination) return { is: "unknown", what: "whether the text went into a password field" };
    if (!isPassword) return ALLOW;
    if (isByMenu && !destination.states.includes("focused")) {
      const message = `Paste may go into the password field ${quote(destination.name)}, which an agent cannot fill`;
      return deny("denied", message, "To paste into another field, close the menu and press ctrl+v there.");
    }
    const message = `${quote(destination.name)} is a password field, and an agent cannot put text into one`;
    return deny("denied", message, "Ask the person to fill it in.");
  },
};
