import { formatBox, formatPoint } from "../../backends/geometry.ts";
import { quote } from "../../backends/text.ts";
import type { Element } from "../../backends/types.ts";
import { type Facts, pointsOf } from "../facts.ts";
import { nameOf } from "../family.ts";
import { isBrowser } from "../page_focus.ts";
import type { Action } from "../types.ts";
import { ALLOW, deny, type Guard, type Verdict } from "./guard.ts";
import { nextStretch } from "./keystrokes.ts";

/** A click or a Space in one of these only places the caret, whatever its label says. */
const FIELD = /field$|^(spin button|terminal|document.*)$/;
/** These take the click on whatever is inside them. */
const CONTROL = /button$|^(link|check box|radio|switch|tab)|menu item$/;
/** Longer text under a click is prose, which may well speak of paying. */
const LABEL_WORDS = 8;

/** The labels of what the action presses: none when it presses nothing, undefined when that cannot be told. */
interface Press {
  labels: string[] | undefined;
  /** Tells this target from another with the same label. */
  place: string;
  /** A click or an Enter, which on a checkout page may buy whatever it is on. */
  submits: boolean;
}

function pressOn(element: Element, submits: boolean): Press {
  const labels = FIELD.test(element.role) ? [] : [element.name];
  return { labels, place: `${element.id} ${element.box && formatBox(element.box)}`, submits };
}

function isLabel(text: string): boolean {
  return text.trim().split(/\s+/).length <= LABEL_WORDS;
}

async function pressOf(action: Action, facts: Facts): Promise<Press | undefined> {
  if (action.kind === "element") {
    const { type } = action.request;
    // Writing to a check box or a switch presses it.
    const presses = type === "invoke" || type === "write" && CONTROL.test(action.element.role);
    return presses ? pressOn(action.element, true) : undefined;
  }
  const named = "label" in action && action.label !== undefined && facts.sent === 0 ? [action.label] : [];
  if (!facts.isAgent) return named.length > 0 ? { labels: named, place: "", submits: false } : undefined;
  if (action.kind === "click" || action.kind === "drag") {
    const [point] = pointsOf(action);
    const under = await facts.elementsUnder() ?? [];
    const place = `${formatPoint(point)} ${under[0]?.id}`;
    if (under.length > 0 && /field$/.test(under[0].role)) {
      return { labels: named.filter((label) => label !== under[0].name), place, submits: true };
    }
    const control = under.find(({ role }) => CONTROL.test(role) && role !== "table");
    const known = control?.name ??
      (under[0] && /^(label|text|image|list item|cell)$/.test(under[0].role) ? under[0].name : "");
    if (known || named.length > 0) {
      return { labels: [...named, ...control || isLabel(known) ? [known] : []], place, submits: true };
    }
    const read = await (await import("./text_under.ts")).textUnder(point, facts);
    return { labels: read?.filter(isLabel), place, submits: true };
  }
  const stretch = nextStretch(action, facts.sent);
  if (!stretch || !stretch.enters && !stretch.spaces) return undefined;
  const focused = await facts.focusedElement();
  const press = focused
    ? pressOn(focused, stretch.enters || CONTROL.test(focused.role))
    : { labels: undefined, place: "", submits: stretch.enters };
  return named.length > 0 ? { ...press, labels: [...named, ...press.labels ?? []] } : press;
}

/** Buying, granting access and deleting an account need a person. */
export const sensitive: Guard = {
  unknown: "report",
  stages: ["aim", "midway"],
  async judge(action, facts): Promise<Verdict> {
    // CI must be able to click Allow.
    if (!facts.isAgent && (facts.connection.address.screen !== null || facts.call.caller.approved)) return ALLOW;
    const press = await pressOf(action, facts);
    if (!press) return ALLOW;
    const { isCheckoutTitle, isSensitiveLabel } = await import("./sensitive_words.ts");
    const { words, checkoutTitles } = facts.config.sensitive;
    const [window = null] = await facts.receivers() ?? [];
    const ask = (what: string, label: string | null, isCheckout: boolean): Verdict => {
      const target = JSON.stringify([what, window?.id, window?.title, press.place, press.labels]);
      return { is: "ask", what, target, press: { label, isCheckout } };
    };
    const label = press.labels?.find((each) => isSensitiveLabel(each, words));
    if (label !== undefined && action.kind === "click" && action.count > 1) {
      return deny("denied", `An approval covers one press of ${quote(label)}, not ${action.count}`, "Click it once.");
    }
    if (label !== undefined) return ask(`press ${quote(label)} in ${nameOf(window)}`, label, false);
    if (
      facts.isAgent && press.submits && window && isBrowser(window.class) &&
      isCheckoutTitle(window.title, checkoutTitles)
    ) {
      const on = press.labels?.find(Boolean);
      return ask(
        `click or press Enter${on ? ` on ${quote(on)}` : ""} in what looks like a checkout: ${nameOf(window)}`,
        on ?? null,
        true,
      );
    }
    return press.labels ? ALLOW : { is: "unknown", what: "whether it pressed a sensitive button" };
  },
};
