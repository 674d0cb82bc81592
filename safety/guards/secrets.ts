import { fold, quote } from "../../backends/text.ts";
import type { Element } from "../../backends/types.ts";
import type { Facts } from "../facts.ts";
import type { Action } from "../types.ts";
import { ALLOW, deny, type Guard } from "./guard.ts";
import { nextStretch } from "./keystrokes.ts";

function isPasteItem(name: string): boolean {
  return /^_?(paste|yapistir)\b/.test(fold(name));
}

/** The element that the action puts text into: null for none, undefined when that cannot be told. */
async function destinationOf(action: Action, facts: Facts): Promise<Element | null | undefined> {
  if (action.kind === "element") {
    if (action.request.type === "write") return action.element;
    return facts.isAgent && isPasteItem(action.element.name) ? await facts.focusedElement() ?? null : null;
  }
  if (action.kind === "click" || action.kind === "drag") {
    if (!facts.isAgent || action.button !== "middle" && !isPasteItem(action.kind === "click" && action.label || "")) {
      return null;
    }
    return (action.button === "middle" ? (await facts.elementsUnder())?.[0] : await facts.focusedElement()) ?? null;
  }
  return nextStretch(action, facts.sent)?.writes ? facts.focusedElement() : null;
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
    const destination = isMarked ? null : await destinationOf(action, facts);
    if (destination === null) return ALLOW;
    const isPassword = destination?.role === "password field";
    audit.textGoesTo(isPassword ? "secret" : "ordinary");
    if (!facts.isAgent) return ALLOW;
    if (!destination) return { is: "unknown", what: "whether the text went into a password field" };
    if (!isPassword) return ALLOW;
    const message = `${quote(destination.name)} is a password field, and an agent cannot put text into one`;
    return deny("denied", message, "Ask the person to fill it in.");
  },
};
